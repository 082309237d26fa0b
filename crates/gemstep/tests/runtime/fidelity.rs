//! Surprises of the GEM-STEP app that a run follows, since lessons depend on them.

use std::collections::HashMap;
use std::sync::Arc;

use dslc_gemstep::runtime::{Action, CompileOptions, Model, Setup, Simulation, Size, Value};

use crate::{Project, agent, faults, lone, number, value};

const BODY: &str = "addFeature Costume | addFeature Physics | addFeature Touches";
const LOG_CONTACT: &str = "when A firstTouches B [[ | prop log add 'F' | ]]
    when A touches B [[ | prop log add 't' | ]] | when A lastTouches B [[ | prop log add 'L' | ]]";

/// `a` logs its contact with agents of B, and also runs `update`.
fn toucher(update: &str, b: &str) -> Project {
    let init = format!(
        "addProp log String '' | addProp age Number 0 | addFeature Population | {BODY} | featCall Touches monitor B b2b"
    );
    lone(&init, &format!("prop age add 1 | {LOG_CONTACT} | {update}")).blueprint(
        "B",
        &format!("{BODY} | {b}"),
        "",
    )
}

fn with_sprites() -> Setup {
    let square = |side| Size { width: side, height: side };
    let sprites =
        [("fish.png", vec![square(10.0)]), ("grow.json", vec![square(10.0), square(90.0)])]
            .into_iter()
            .chain(["flap1.png", "flap2.png"].map(|name| (name, vec![square(90.0)])));
    let sprites: HashMap<_, _> = sprites.map(|(name, frames)| (name.to_owned(), frames)).collect();
    Setup { sprites: Some(Arc::new(sprites)), ..Setup::default() }
}

fn log(project: &Project, setup: &Setup, ticks: u64) -> String {
    value(&project.run_with(setup, ticks).unwrap(), "a.log").to_string()
}

#[test]
fn a_nested_when_is_lifted_out_of_its_block() {
    let update = "prop log setTo 'a'
        if {{ false }} [[ | when A isCloseTo B [[ | prop log add 'o' | when A isCloseTo C [[
            prop log add 'i' | ]] | ]] | ]]
        prop log add 'z'";
    let project =
        lone("addProp log String ''", update).blueprint("B", "", "").blueprint("C", "", "");
    let project = project.instance("b", "B", "").instance("c", "C", "");
    assert_eq!(log(&project, &Setup::default(), 2), "azio");
}

#[test]
fn bodies_that_start_in_contact_part_and_then_first_touch() {
    assert_eq!(log(&toucher("", "").at("b", "B", 5.0, 0.0), &Setup::default(), 4), "LFtt");
}

#[test]
fn an_agent_that_is_born_in_contact_has_no_first_touch() {
    let project = toucher("ifProp age equal 2 [[ | featCall Population createCharacter B | ]]", "");
    assert_eq!(log(&project, &Setup::default(), 5), "tt");
}

#[test]
fn food_that_turns_inert_is_touched_once_more_and_then_parts() {
    let eat = "when A touches B [[ | prop B.isInert setTo true | ]]";
    assert_eq!(log(&toucher(eat, "").at("b", "B", 5.0, 0.0), &Setup::default(), 9), "LFttL");
}

#[test]
fn a_cleared_contact_comes_back_with_no_first_touch() {
    let clear = "ifProp age equal 4 [[ | featCall Touches clearTouches '2' | ]]";
    assert_eq!(log(&toucher(clear, "").at("b", "B", 5.0, 0.0), &Setup::default(), 6), "LFttt");
}

#[test]
fn removed_agents_are_met_once_more_however_many_they_are() {
    let update = "when A isCloseTo B [[ | prop letters add {{ B.name.length }}
                  featCall B.Population removeCharacter | ]]";
    let project =
        lone("addProp letters Number 0", update).blueprint("B", "addFeature Population", "");
    let run = (0..100).fold(project, |project, _| project.instance("b", "B", "")).run(6);
    assert_eq!((number(&run, "a.letters"), run.agents().count()), (200.0, 1));
}

#[test]
fn the_ends_of_a_range_of_whole_numbers_come_up_half_as_often() {
    let update =
        "prop n setTo 0 | prop n addRndInt -1 1 | ifProp n equal 0 [[ | prop zeros add 1 | ]]";
    let run = lone("addProp n Number 0 | addProp zeros Number 0", update).run(1000);
    assert!((450.0..550.0).contains(&number(&run, "a.zeros")));
}

#[test]
fn a_missing_sprite_touches_nothing_and_is_warned_of() {
    let wearing = |name| {
        toucher("", &format!("featProp Costume costumeName setTo '{name}'")).at("b", "B", 5.0, 0.0)
    };
    let setup = with_sprites();
    assert_eq!(["fish.png", "fsh.png"].map(|name| log(&wearing(name), &setup, 3)), ["LFt", ""]);
    let sized = Setup { sprite_size: Some(8.0), ..setup.clone() };
    assert_eq!(log(&wearing("fsh.png"), &sized, 3), "LFt");

    let source = wearing("fsh.png").source();
    let warnings =
        |setup| Model::compile_for(&source, setup, CompileOptions::default()).unwrap().warnings;
    assert!(warnings(&sized).is_empty());
    let warnings = warnings(&setup);
    let hints: Vec<_> = warnings.iter().map(|warning| warning.help.as_deref()).collect();
    assert_eq!(hints, [Some("did you mean `fish.png`?")]);
}

#[test]
fn without_sprites_a_run_is_refused_only_if_a_size_decides_something() {
    let named = "featProp Costume costumeName setTo 'fish.png'";
    assert!(
        toucher("", named)
            .instance("b", "B", "")
            .failure(1)
            .to_string()
            .contains("the size of `fish.png` decides who touches, and there is no sprites folder")
    );
    let sized = "featProp Costume width setTo 9 | featProp Costume height setTo 9";
    assert_eq!(log(&toucher("", named).instance("b", "B", sized), &Setup::default(), 3), "LFt");
    assert_eq!(log(&toucher("", named), &Setup::default(), 3), "");

    let watcher = |update| {
        lone("addFeature Movement | addFeature Vision | featCall Vision monitor B", update)
            .blueprint("B", &format!("addFeature Costume | addFeature Vision | {named}"), "")
            .instance("b", "B", "")
    };
    assert!(watcher("when A sees B [[ | ]]").failure(1).to_string().contains("who is seen"));
    assert_eq!(watcher("").run(1).tick(), 1);
}

#[test]
fn neither_a_frame_nor_an_animation_changes_a_body() {
    let sheet =
        "featProp Costume costumeName setTo 'grow.json' | featProp Costume currentFrame setMax 1
                 onEvent Start [[ | featProp Costume currentFrame setTo 1 | ]]";
    let run = toucher("", sheet).at("b", "B", 40.0, 0.0).run_with(&with_sprites(), 5).unwrap();
    assert_eq!((value(&run, "a.log"), agent(&run, "b").appearance().width), ("".into(), 90.0));

    let animated = toucher("", "featCall Costume setAnimatedCostume 'flap1.png' 0.1");
    let after = |ticks| {
        let run =
            animated.clone().at("b", "B", 40.0, 0.0).run_with(&with_sprites(), ticks).unwrap();
        format!("{}{}", value(&run, "b.skin"), value(&run, "a.log"))
    };
    assert_eq!([3, 4, 7].map(after), ["flap2.png", "flap1.png", "flap2.png"]);
}

#[test]
fn a_position_that_init_queued_beats_the_instances_own() {
    let project = lone("addFeature Movement | featCall Movement queuePosition 100 100", "");
    assert_eq!(number(&project.at("b", "A", 20.0, 30.0).run(0), "b.x"), 100.0);
}

#[test]
fn force_next_skips_the_end_script_and_round_stop() {
    let init = "addFeature IU | addProp log String '' | onEvent Start [[ | prop log add 'S' | ]]
                onEvent RoundStop [[ | prop log add '!' | ]]";
    let end = "featCall Population charactersForEach A [[ | prop log add '?' | ]]";
    let run = lone(init, "featCall IU forceNext").round(None, "", end).round(None, "", end).run(9);
    assert_eq!((value(&run, "a.log"), run.tick()), ("SS".into(), 2));
}

#[test]
fn force_next_in_a_rounds_init_script_skips_that_round() {
    let skip = "featCall global.IU forceNext";
    let project = lone("", "").blueprint("global", "addFeature IU", "").round(None, skip, "");
    assert_eq!(project.clone().round(None, "", "").run(0).round(), Some(1));
    assert!(project.run(0).is_over());
    assert_eq!(project.stage("roundsCanLoop", true.into()).run(3).tick(), 3);
}

#[test]
fn each_name_of_a_when_stands_for_its_own_agent_whoever_runs_the_block() {
    let update = "when A isCloseTo B [[ | dbgContext | ]]";
    let run = lone("", update).blueprint("B", "", update).instance("b", "B", "").run(2);
    let lines: Vec<_> = run.log().iter().map(|line| line.value.to_string()).collect();
    assert_eq!(lines, ["agent = a | A = a | B = b", "agent = b | A = a | B = b"]);
}

#[test]
fn a_first_search_waits_a_tick_and_a_second_does_not() {
    let init = "addFeature Movement | addFeature Vision | featProp Movement distance setTo 1 | addProp age Number 0";
    let update = "prop age add 1 | ifExpr {{ agent.getPropValue('age') % 3 == 1 }} [[ | featCall Movement seekNearest B | ]]
                  ifProp age equal 3 [[ | featProp Movement movementType setTo 'stop' | ]]";
    let project = lone(init, update).blueprint("B", "", "").at("b", "B", 100.0, 0.0);
    assert_eq!([1, 2, 3, 4].map(|ticks| number(&project.run(ticks), "a.x")), [0.0, 1.0, 1.0, 2.0]);
}

#[test]
fn a_steered_agent_arrives_late_turns_and_stays() {
    let init = "addFeature Movement | featProp Movement movementType setTo 'wander' | addProp seen Number 9";
    let mut run = lone(init, "propPush y | propPop seen").run(0);
    run.act(&Action::Steer("a".into(), 0.0, 50.0)).unwrap();
    run.run(1).unwrap();
    assert_eq!([number(&run, "a.seen"), number(&run, "a.y")], [0.0, 50.0]);
    assert_eq!(agent(&run, "a").appearance().heading, std::f64::consts::FRAC_PI_8);
    assert_eq!(value(&run, "a.Movement.isMoving"), Value::Boolean(true));
    run.run(20).unwrap();
    assert_eq!([number(&run, "a.x"), number(&run, "a.y")], [0.0, 50.0]);
    assert_eq!(value(&run, "a.Movement.isMoving"), Value::Boolean(false));
}

#[test]
fn rare_words_do_what_they_do_in_the_app() {
    let init = "addFeature Costume | addFeature Population | addFeature AI | addProp log String ''
                featProp Costume glow setTo 0.19 | featCall Population clearCounts | featCall AI updateECAStatus";
    let run = lone(init, "prop log add {{ agent.isGlowing + ' ' }}").run(4);
    assert_eq!(value(&run, "a.log"), "true true true false ".into());
    assert_eq!(number(&run, "a.Population.sum"), 0.0);
}

#[test]
fn text_that_the_app_passes_over_is_a_warning() {
    let update = "every 0 runAfterStart [[ | prop n add 1 | ]] | prop n equal 7
                  featProp Movement movementType equal 'wander'";
    let project = lone("addProp n Number 0 | addFeature Movement", update);
    let codes: Vec<_> = faults(&project.source()).iter().map(|fault| fault.code.name).collect();
    assert_eq!(codes, ["gemstep::ignored"; 3]);
    assert_eq!(["a.n", "a.x"].map(|path| number(&project.run(3), path)), [2.0, 0.0]);
}

#[test]
fn despite_errors_a_slip_stops_the_run_only_when_it_is_reached() {
    let update =
        "porp n add 5 | prop n add 1 | ifProp n equal 3 [[ | prop n add 10 | prop enrgy add 1 | ]]";
    let source = lone("addProp n Number 0", update).source();
    let compile = |source: &_| {
        let options = CompileOptions { despite_errors: true, ..CompileOptions::default() };
        Model::compile_for(source, &Setup::default(), options)
    };
    let checked = compile(&source).unwrap();
    assert_eq!(checked.warnings.len(), 2);
    let mut run = Simulation::new(&checked.value, &Setup::default()).unwrap();
    let error = run.run(9).unwrap_err();
    assert_eq!((error.tick(), number(&run, "a.n")), (3, 13.0));
    assert_eq!(&source.text[error.diagnostic().span().unwrap().range()], "enrgy");

    for fatal in [lone("prop x setTo 'open", ""), lone("", "").instance("b", "Absent", "")] {
        assert!(compile(&fatal.source()).is_err());
    }
}
