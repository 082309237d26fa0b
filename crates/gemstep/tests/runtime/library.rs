//! The runtime as a library's user sees it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Model, Setup, Simulation, Tests};

use crate::{Project, agent, lone, model, number};

#[test]
fn a_simulation_outlives_its_model_and_changes_threads() {
    let mut run = lone("", "prop x add 1").run(1);
    let run = std::thread::spawn(move || run.run(2).map(|()| run)).join().unwrap().unwrap();
    assert_eq!(number(&run, "a.x"), 3.0);
}

#[test]
fn a_run_that_ends_with_its_last_round_delivers_round_stop() {
    let project = lone("onEvent RoundStop [[ | prop x add 1 | ]]", "").round(Some(1.0), "", "");
    assert_eq!(number(&project.run(30), "a.x"), 1.0);
}

#[test]
fn a_shared_test_is_evaluated_once_a_tick() {
    let when = "when A isLeftOf B 5 [[ | prop n add 1 | ]]";
    let project = Project::new()
        .blueprint(
            "A",
            "addProp n Number 0",
            &format!("{when} | {}", when.replace("isLeftOf", "ISLEFTOF")),
        )
        .blueprint("B", "addProp n Number 0", when);
    let project = (0..10)
        .fold(project, |project, n| project.at("a", "A", n.into(), 0.0).at("b", "B", 10.0, 0.0));

    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let tests = Tests::new().paired("isLeftOf", move |a, b, arguments| {
        counter.fetch_add(1, Ordering::Relaxed);
        b.x() - a.x() > arguments[0].as_number().unwrap()
    });
    let model = Model::compile_with(&project.source(), tests).unwrap().value;
    let mut run = Simulation::new(&model, &Setup::default()).unwrap();
    run.run(3).unwrap();

    assert_eq!(calls.load(Ordering::Relaxed), 3 * 10 * 10);
    assert_eq!([number(&run, "a.n"), number(&run, "b.n")], [40.0, 10.0]);
    let results: Vec<_> =
        run.conditions().map(|it| (it.key(), it.passed().count(), it.failed().count())).collect();
    assert_eq!(results, [("A|isleftof|B|5", 50, 50)]);
}

#[test]
fn a_single_test_has_a_passed_and_a_failed_set() {
    let project = lone("", "when A isHigh [[ | prop x add 1 | ]]").at("b", "A", 0.0, -9.0);
    let tests = Tests::new().single("isHigh", |agent, _| agent.y() < 0.0);
    let model = Model::compile_with(&project.source(), tests).unwrap().value;
    let mut run = Simulation::new(&model, &Setup::default()).unwrap();
    assert_eq!(run.conditions().next().unwrap().failed().count(), 0);
    run.run(2).unwrap();
    let test = run.conditions().next().unwrap();
    assert_eq!(
        test.passed().map(|(a, b)| (a.name(), a.x(), b.is_none())).collect::<Vec<_>>(),
        [("b", 1.0, true)]
    );
    assert_eq!(test.failed().map(|(a, _)| a.name()).collect::<Vec<_>>(), ["a"]);
}

#[test]
fn a_bare_when_runs_for_spawned_agents() {
    let script = "// Paired Interaction\n# PROGRAM UPDATE\nwhen Bee touches Flower 10 [[\n  prop Bee.collectedPollen add 1\n]]\n";
    let model = model(&Source::new("bees.gemscript", script));
    let spawn = vec![("Bee".into(), 50), ("Flower".into(), 50)];
    let mut run = Simulation::new(&model, &Setup { spawn, ..Setup::default() }).unwrap();
    run.run(11).unwrap();
    let pairs = run.conditions().next().unwrap().passed().count();
    let pollen: f64 = run.agents().filter_map(|bee| bee.prop("collectedPollen")?.as_number()).sum();
    assert!(pairs > 0);
    assert_eq!(pollen, 10.0 * pairs as f64);
}

#[test]
fn props_are_set_within_their_limits() {
    let mut run = lone("addProp n Number 0 | prop n setMax 5 | addFeature Movement", "").run(0);
    let id = agent(&run, "a").id();
    run.set_prop(id, "n", 9.0).unwrap();
    run.set_prop(id, "Movement.movementType", "wander").unwrap();
    assert_eq!(
        run.set_prop(id, "m", 1.0).unwrap_err().to_string(),
        "`a` has no prop `m` (setup, tick 0)"
    );
    run.step().unwrap();
    assert_eq!([number(&run, "a.n"), number(&run, "a.x")], [5.0, 0.5]);
}

#[test]
fn an_error_has_its_line_agent_and_tick_and_ends_the_run() {
    let project = lone(
        "addProp n1 Number 0",
        "prop x add 1 | dbgOut {{ agent.getPropValue('n' + agent.x) }}",
    );
    let mut run = project.run(1);
    let error = run.step().unwrap_err();
    assert_eq!((error.agent(), error.tick()), (Some("a"), 2));
    assert_eq!(&project.source().text[error.diagnostic().span().unwrap().range()], "'n' + agent.x");
    assert!(error.to_string().starts_with("test.gemprj:1:"));
    let mut drawn = String::new();
    miette::NarratableReportHandler::new().render_report(&mut drawn, &error).unwrap();
    assert!(drawn.contains("test.gemprj") && drawn.contains("getPropValue"), "{drawn}");
    assert_eq!(run.step(), Err(error));
    let lines: Vec<_> = run.log().iter().map(|line| (line.tick, &line.value)).collect();
    assert_eq!(lines, [(1, &"0".into())]);
}
