//! Where the GEM-STEP app has a fault, and a run does what the script says.

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Setup, Simulation, Value};

use crate::{Project, agent, lines, lone, model, number, value};

const BODY: &str = "addFeature Costume | addFeature Physics | addFeature Touches";

#[test]
fn a_handler_runs_once_for_each_agent() {
    let run = lone("addProp n Number 0 | onEvent Tick [[ | prop n add 1 | ]]", "")
        .instance("b", "A", "")
        .run(31);
    assert_eq!([number(&run, "a.n"), number(&run, "b.n")], [2.0; 2]);
}

#[test]
fn a_nested_when_obeys_its_block_and_sees_its_names() {
    let update = "prop log setTo 'a'
        if {{ false }} [[ | when A isCloseTo B [[ | prop log add '!' | ]] | ]]
        if {{ true }} [[ | when A isCloseTo B [[ | when A isCloseTo C [[
            prop log add {{ B.name + C.name }} | ]] | ]] | ]]
        prop log add 'z'";
    let project =
        lone("addProp log String ''", update).blueprint("B", "", "").blueprint("C", "", "");
    assert_eq!(
        value(&project.instance("b", "B", "").instance("c", "C", "").run(2), "a.log"),
        "abcz".into()
    );
}

#[test]
fn bodies_that_start_in_contact_touch_first_once_and_never_part() {
    let init = format!(
        "addProp log String '' | addFeature Population | {BODY} | featCall Touches monitor B b2b"
    );
    let update = "when A firstTouches B [[ | prop log add 'F' | ]] | when A touches B [[ | prop log add 't' | ]]
                  when A lastTouches B [[ | prop log add 'L' | ]]";
    let project = lone(&init, update).blueprint("B", BODY, "");
    assert_eq!(value(&project.clone().at("b", "B", 5.0, 0.0).run(4), "a.log"), "Fttt".into());
    let born = project.instance(
        "maker",
        "A",
        "onEvent Start [[ | featCall Population createCharacter B | ]]",
    );
    assert_eq!(value(&born.run(4), "a.log"), "Ftt".into());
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
fn a_removed_agent_is_not_met_again() {
    let update =
        "when A isCloseTo B [[ | prop meals add 1 | featCall B.Population removeCharacter | ]]";
    let project =
        lone("addProp meals Number 0", update).blueprint("B", "addFeature Population", "");
    assert_eq!(number(&project.instance("b", "B", "").run(6), "a.meals"), 1.0);
}

#[test]
fn an_agent_is_not_its_own_partner_or_target() {
    let update = "when A isCloseTo A [[ | prop runs add 1 | prop A.second add 1 | ]]";
    let project = lone("addProp runs Number 0 | addProp second Number 0", update);
    let run = project.at("b", "A", 5.0, 0.0).at("far", "A", 300.0, 0.0).run(2);
    assert_eq!(["a.runs", "a.second", "far.runs"].map(|path| number(&run, path)), [2.0, 2.0, 0.0]);

    let seek =
        lone("addFeature Movement | addFeature Vision | featCall Movement seekNearest A", "");
    assert_eq!(number(&seek.at("b", "A", 100.0, 0.0).run(4), "a.x"), 2.0);
}

#[test]
fn random_choices_are_even() {
    let init = "addFeature Population | addProp picked Number 0 | addProp n Number 0 | addProp ends Number 0";
    let update = "exprPush {{ agent.callFeatMethod('Population', 'getRandomActiveCharacter', 'A').prop.picked.add(1) }}
                  prop n setTo 0 | prop n addRndInt -1 1 | ifProp n notEqual 0 [[ | prop ends add 1 | ]]";
    let run = lone(init, update)
        .instance("b", "A", "")
        .instance("inert", "A", "prop isInert setTo true")
        .run(1000);
    assert!((1400.0..1600.0).contains(&number(&run, "b.picked")));
    assert_eq!(number(&run, "inert.picked"), 0.0);
    assert!((620.0..710.0).contains(&number(&run, "a.ends")));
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
    assert_eq!([number(&run, "special.met"), number(&run, "special.x")], [2.0, 1.0]);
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

#[test]
fn a_missing_sprite_or_radius_still_gives_a_body() {
    let round = format!(
        "{BODY} | featProp Costume costumeName setTo 'lost.png' | featProp Physics bodyShape setTo 'circle'"
    );
    let init = format!("addProp n Number 0 | {round} | featCall Touches monitor B b2b");
    let project: Project =
        lone(&init, "when A touches B [[ | prop n add 1 | ]]").blueprint("B", &round, "");
    assert_eq!(
        number(&project.at("near", "B", 31.0, 0.0).at("far", "B", 33.0, 0.0).run(2), "a.n"),
        1.0
    );
}
