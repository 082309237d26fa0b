//! What the checker says of mistakes.

use dslc_diagnostics::Source;

use crate::{Project, faults, gallery, lines};

/// Each statement in the UPDATE of a fish, in a project that is otherwise right.
fn in_fish(statements: &[&str]) -> String {
    let init = "addProp energy Number 5 | addProp mood String 'calm' | addProp awake Boolean true
                addFeature Movement | addFeature Costume | addFeature Population | addFeature Touches";
    let pond = |update| {
        Project::new().blueprint("Fish", init, update).blueprint(
            "Algae",
            "addProp leaves Number 1",
            "",
        )
    };
    gallery(statements.iter().map(|&update| (update, pond(update).source())))
}

#[test]
fn statements() {
    insta::assert_snapshot!(in_fish(&[
        "popProp x",
        "Prop energy add 1",
        "ifTest hungry [[ | prop enrgy add 1 | ]]",
        "5 add 1",
        "Fish.energy add 1",
        "ifExpr {{ 1 }} [[ | ]] | [[ | prop x add | ]]",
        "ifExpr {{ 1 }} [[ prop x add 1 ]]",
        "ifExpr {{ 1 }}",
        "ifExpr awake [[ | ]]",
        "every 1",
        "every soon [[ | ]]",
        "every 1 runatstart [[ | ]]",
        "onEvent Tock [[ | ]]",
        "prop energy add 1 [[ | ]]",
        "addProp q float 1 | prop q add 1",
        "addProp energy String 'x'",
        "addProp x Number 1",
        "addProp n Number 'many'",
        "addFeature Costume",
        "addFeature Physic",
        "propPop energy",
        "exprPush {{ 1 }} | every 1 [[ | propPop energy | ]]",
        "propPush energy | stackAdd | propPop energy",
        "# PROGRAM CONDITION | prop x add 1",
    ]));
}

#[test]
fn props_and_methods() {
    insta::assert_snapshot!(in_fish(&[
        "prop enrgy add 1",
        "prop leaves add 1",
        "prop distance setTo 1",
        "prop Algae.leaves add 1",
        "prop Fsh.energy add 1",
        "prop Fish.energy.q.r add 1",
        "prop Fish.Costume.scale setTo 1",
        "prop energy ad 1",
        "prop mood mul 2",
        "prop energy equal 1",
        "ifProp energy add 1 [[ | ]]",
        "prop energy add",
        "prop energy add 1 2",
        "prop energy add 'lots'",
        "prop energy setTo '5'",
        "prop energy setTo x",
        "ifProp energy lessThan x [[ | ]]",
        "prop awake setTo 'false'",
        "prop awake setTo yes",
        "prop mood addOption 'happy' | prop mood setToOption 'hapy'",
    ]));
}

#[test]
fn features() {
    insta::assert_snapshot!(in_fish(&[
        "featProp Movement distnce setTo 1",
        "featProp Movement.distance setTo 1",
        "featProp Vision viewAngle setTo 1",
        "featProp Graphing text setTo 'x'",
        "featProp Costume setColorize 1 0 0",
        "featProp Costume costumeName setTo 'fish.png' 0",
        "featProp Movement movementType setTo 'wonder'",
        "featCall Movement distance 1",
        "featCall Movement queuePosition 1",
        "featCall Touches monitor Algae b2c",
        "featCall Touches monitor Algae b2b",
        "featCall Population createCharacter Heron [[ | prop x setTo 1 | ]]",
        "featCall Population charactersForEach Heron [[ | prop Heron.beak add 1 | ]]",
        "featCall Population charactersForEach Algae [[ | prop Fish.energy add 1 | ]]",
        "featCall Population countCharacterProp Algae 'leafs'",
        "featCall Population tellAllCharacters [[ | prop wings add 1 | ]]",
    ]));
}

#[test]
fn whens() {
    insta::assert_snapshot!(in_fish(&[
        "when Fish tuches Algae [[ | prop Algae.leaves sub 1 | ]]",
        "when Fish isCloseTo Alga [[ | prop Algae.leaves sub 1 | ]]",
        "when Fish isCloseTo Heron [[ | prop Heron.beak add 1 | ]]",
        "when Fish isCloseTo Algae",
        "when Fish isCloseTo [[ | ]]",
        "when Fish isCloseTo Algae {{ 1 + 2 }} [[ | ]]",
        "when Fish isCloseTo Algae 'near' [[ | ]]",
        "when Fish sees Algae 5 [[ | ]]",
        "when Fish sees Algae [[ | ]]",
        "when Fish touches Algae [[ | ]] | when Fish lastTouches Algae [[ | ]]",
        "when Algae isCloseTo Algae [[ | ]]",
        "when Fish dies [[ | ]]",
    ]));
}

#[test]
fn expressions() {
    insta::assert_snapshot!(in_fish(&[
        "dbgOut {{ energy + 1 }}",
        "dbgOut {{ agent.energy }}",
        "dbgOut {{ agent.x.value }}",
        "dbgOut {{ agent.getProp('energy') > 1 }}",
        "dbgOut {{ agent.getProp('enrgy').value + agent.prop.mod.value }}",
        "dbgOut {{ agent.getprop('energy').value }}",
        "dbgOut {{ agent.getProp('energy').valu }}",
        "dbgOut {{ agent.getProp().value }}",
        "dbgOut {{ agent.getFeatProp('Costume', 'sale').value }}",
        "dbgOut {{ agent.callFeatMethod('Population', 'getActiveCount', 'Fish') }}",
        "dbgOut {{ Algae.x }}",
        "dbgOut {{ Math.floor(1.5) + floor(1.5) }}",
        "dbgOut {{ agent.constructor }}",
        "dbgOut {{ agent.name['constructor'] }}",
    ]));
}

#[test]
fn projects() {
    let fish = Project::new().blueprint("Fish", "addProp energy Number 5", "");
    let mut twins = fish.clone().instance("a", "Fish", "").instance("b", "Fish", "");
    twins.0["instances"][1]["id"] = "1".into();
    let cases = [
        ("two blueprints of one name", fish.clone().blueprint("Fish", "", "")),
        ("two instances of one id", twins),
        ("an instance of no blueprint", fish.clone().instance("a", "fish", "prop energy add 1")),
        ("a slip in an instance's script", fish.clone().instance("a", "Fish", "prop enrgy add 1")),
        (
            "slips in a round's scripts",
            fish.round(None, "addProp n Number 0", "prop Fish.energy add 1"),
        ),
    ];
    insta::assert_snapshot!(gallery(
        cases.iter().map(|(title, project)| (*title, project.source()))
    ));
}

#[test]
fn a_lone_script_trusts_the_rest_of_its_project_but_not_itself() {
    let found = |script: &str| {
        let faults = faults(&Source::new("test.gemscript", lines(script)));
        faults.iter().map(|fault| fault.code.name).collect::<Vec<_>>()
    };
    let fish = |update| format!("# BLUEPRINT Fish | # PROGRAM UPDATE | {update}");
    assert_eq!(
        found(&fish(
            "when Fish isCloseTo Algae [[ | prop Algae.eaten invert | prop global.n add 1 | ]]"
        )),
        [""; 0]
    );
    assert_eq!(found("prop energy setTo 5 | featProp Fish.Costume.scale setTo 2"), [""; 0]);
    assert_eq!(found(&fish("prop energy add 1")), ["gemstep::unknown_prop"]);
    assert_eq!(found(&fish("when Fish isCloseTo Fsh [[ | ]]")), ["gemstep::doubtful_name"]);
}
