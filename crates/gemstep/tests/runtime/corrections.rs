//! Where the GEM-STEP app has a fault, and a run does what the script says.

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Setup, Simulation, Value};

use crate::{agent, lines, lone, model, number, value};

#[test]
fn a_handler_runs_once_for_each_agent() {
    let run = lone("addProp n Number 0 | onEvent Tick [[ | prop n add 1 | ]]", "")
        .instance("b", "A", "")
        .run(31);
    assert_eq!([number(&run, "a.n"), number(&run, "b.n")], [2.0; 2]);
}

#[test]
fn arguments_are_computed() {
    let init = "addProp n Number {{ 2 * 3 }} | addProp m Number 0 | addFeature Movement";
    let update = "prop m setTo agent.n | featProp Movement distance setTo {{ 1 + 1 }}
        ifProp n equal {{ 12 / 2 }} [[ | featCall Movement queuePosition agent.Movement.distance {{ -7 }} | ]]";
    let run = lone(init, update).run(1);
    assert_eq!(["a.m", "a.x", "a.y"].map(|path| number(&run, path)), [6.0, 2.0, -7.0]);
}

#[test]
fn each_limit_applies_alone_and_to_options() {
    let init =
        "addProp low Number 0 | prop low setMin 0 | addProp high Number 0 | prop high setMax 5
                addProp picked Number 0 | prop picked setMax 5 | prop picked addOption 'huge' 99";
    let run =
        lone(init, "prop low sub 3 | prop high add 3 | prop picked setToOption 'huge'").run(3);
    assert_eq!(["a.low", "a.high", "a.picked"].map(|path| number(&run, path)), [0.0, 5.0, 5.0]);
}

#[test]
fn a_write_moves_an_agent_that_has_movement() {
    assert_eq!(number(&lone("addFeature Movement", "prop x add 10").run(3), "a.x"), 30.0);
    let wander = "addFeature Movement | featProp Movement movementType setTo 'wander'";
    assert_eq!(number(&lone(wander, "# PROGRAM EXEC | prop x setTo 0").run(3), "a.x"), 0.0);
    let float = lone("addFeature Movement | featProp Movement movementType setTo 'float'", "");
    assert_eq!([3, 200].map(|ticks| number(&float.run(ticks), "a.y")), [-6.0, -300.0]);
}

#[test]
fn an_agent_is_not_its_own_partner_or_target() {
    let update = "when A isCloseTo A [[ | prop runs add 1 | prop A.second add 10 | ]]";
    let project = lone("addProp runs Number 0 | addProp second Number 0", update);
    let run = project.at("b", "A", 5.0, 0.0).at("far", "A", 300.0, 0.0).run(2);
    assert_eq!(["a.runs", "a.second", "far.runs"].map(|path| number(&run, path)), [1.0, 10.0, 0.0]);

    let seek =
        lone("addFeature Movement | addFeature Vision | featCall Movement seekNearest A", "");
    assert_eq!(number(&seek.at("b", "A", 100.0, 0.0).run(4), "a.x"), 2.0);
}

#[test]
fn a_random_agent_is_any_active_one() {
    let init = "addFeature Population | addProp picked Number 0";
    let update = "exprPush {{ agent.callFeatMethod('Population', 'getRandomActiveCharacter', 'A').prop.picked.add(1) }}";
    let run = lone(init, update)
        .instance("b", "A", "")
        .instance("inert", "A", "prop isInert setTo true")
        .run(1000);
    assert!((1400.0..1600.0).contains(&number(&run, "b.picked")));
    assert_eq!(number(&run, "inert.picked"), 0.0);
}

#[test]
fn older_partners_do_not_come_first_more_often() {
    let update = "prop fed setTo false | when A isCloseTo B [[ | ifProp fed equal false [[
                  prop fed setTo true | prop B.first add 1 | ]] | ]]";
    let project =
        lone("addProp fed Boolean false", update).blueprint("B", "addProp first Number 0", "");
    let run = project.instance("old", "B", "").instance("young", "B", "").run(1001);
    assert!((450.0..550.0).contains(&number(&run, "old.first")));
}

#[test]
fn going_to_a_place_sets_the_direction_in_degrees() {
    let init = "addFeature Movement | featProp Movement movementType setTo 'goLocation' | featProp Movement targetY setTo -50";
    assert_eq!(number(&lone(init, "").run(1), "a.Movement.direction"), 90.0);
}

#[test]
fn statements_before_any_section_are_init() {
    let script = "# BLUEPRINT A | # PROGRAM UPDATE | # BLUEPRINT B | prop x setTo 0 | prop x add 1";
    let model = model(&Source::new("test.gemscript", lines(script)));
    let mut run =
        Simulation::new(&model, &Setup { spawn: vec![("B".into(), 1)], ..Setup::default() })
            .unwrap();
    run.run(3).unwrap();
    assert_eq!(number(&run, "B0.x"), 1.0);
}

#[test]
fn what_an_instance_declares_is_its_own() {
    let own = "addProp met Number 0 | addFeature Movement | featCall Movement queuePosition 1 0
               when A isCloseTo A [[ | prop met add 1 | ]]";
    let run = lone("", "").instance("special", "A", own).run(2);
    assert_eq!([number(&run, "special.met"), number(&run, "special.x")], [1.0, 1.0]);
    assert_eq!(
        [agent(&run, "a").prop("met"), agent(&run, "a").prop("Movement.distance")],
        [None, None]
    );
}

#[test]
fn an_instance_can_have_any_id() {
    let mut project = lone("addProp own String ''", "prop own setTo {{ agent.id }}");
    project.0["instances"][0]["id"] = "157".into();
    assert_eq!(value(&project.run(1), "a.own"), Value::from("157"));
}

#[test]
fn spawning_from_nobody_stops_the_run() {
    let project = lone(
        "addFeature Population | prop isInert setTo true",
        "featCall Population populateBySpawning A",
    );
    assert_eq!(
        project.failure(1).diagnostic().message,
        "no active `A` is left to spawn from (agent `a`, tick 1)"
    );
}
