//! Rounds and their events.

use crate::{Project, lone, number, value};

fn logging() -> Project {
    let handlers = ["RoundInit", "Start", "RoundStop"]
        .map(|event| format!("onEvent {event} [[ | prop log add '{event} ' | ]]"));
    lone(
        &format!("addProp log String '' | addFeature Timer | {}", handlers.join(" | ")),
        "prop x add 1",
    )
}

#[test]
fn the_last_round_stop_comes_after_the_last_tick() {
    let mut run = logging().round(Some(0.1), "", "").run(2);
    assert!(run.step().unwrap());
    assert!(run.is_over());
    assert_eq!(value(&run, "a.log"), "RoundInit Start ".into());
    assert!(!run.step().unwrap() && !run.step().unwrap());
    assert_eq!((value(&run, "a.log"), run.tick()), ("RoundInit Start RoundStop ".into(), 3));
}

#[test]
fn a_round_without_a_time_has_no_limit() {
    let run = logging().round(Some(1.0), "", "").round(None, "", "").run(200);
    assert_eq!((run.tick(), run.round(), run.is_over()), (200, Some(1), false));
}

#[test]
fn rounds_can_loop() {
    let project = Project::new().blueprint("global", "addProp rounds Number 0", "");
    let run = project
        .round(Some(1.0), "prop global.rounds add 1", "")
        .stage("roundsCanLoop", true.into())
        .run(95);
    assert_eq!((number(&run, "global.rounds"), run.is_over()), (4.0, false));
}

#[test]
fn a_script_can_stop_a_project_that_has_no_rounds() {
    let run = lone(
        "addFeature Timer",
        "prop x add 1 | ifProp x equal 4 [[ | featCall Timer stopRound | ]]",
    )
    .run(99);
    assert_eq!((run.tick(), run.is_over()), (4, true));
}

#[test]
fn the_older_global_feature_reaches_the_global_agent() {
    let init =
        "useFeature Global | addProp seen Number 0 | featCall Global addGlobalProp score Number 5";
    let update = "featCall Global globalProp score add 1
                  exprPush {{ agent.callFeatMethod('Global', 'getGlobalProp', 'roundTime').value }} | propPop seen";
    let run = lone(init, update).round(Some(9.0), "prop score mul 2", "").run(61);
    assert_eq!([number(&run, "global.score"), number(&run, "a.seen")], [71.0, 2.0]);
}
