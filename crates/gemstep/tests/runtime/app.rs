//! The warnings where the GEM-STEP app would do something else.

use dslc_diagnostics::Source;

use crate::{Project, faults, gallery, lone};

#[test]
fn differences() {
    let init =
        "addProp n Number 0 | addProp foodLevel Number 1 | addFeature Movement | addFeature Vision
                addFeature Costume | addFeature Population | featCall Vision monitor B";
    let pair = |update| {
        Project::new().blueprint("A", init, update).blueprint(
            "B",
            "addFeature Costume | addFeature Vision",
            "",
        )
    };
    let statements = [
        "featCall Costume setCostume 'a.png' | featCall Population removeAgent | featCall Costume setCostume 'b.png'",
        "every 1 [[ | when A isCloseTo B [[ | ]] | ]]",
        "featCall Population spawnChild | onEvent Tick [[ | ]]",
        "prop n setTo {{ 1 + 2 }} | prop n add agent.x",
        "prop n setMin 0",
        "prop n setMin 0 | prop n setMax 5 | prop n addOption 'few' 5 | prop n addOption 'many' 9",
        "prop x add 1",
        "featProp Movement movementType setTo 'float'",
        "when A isCloseTo A [[ | ]]",
        "featCall Movement seekNearest A",
        "when A dies [[ | ]]",
        "when A touches B 10 [[ | ]]",
        "featCall Population oneCharacterReproduce B",
        "featProp Movement movementType setTo 'goLocation' | featPropPush Movement direction | propPop n",
        "when A seesCamouflaged B [[ | ]]",
        "when A isCloseTo B [[ | ]] // done",
        "propPush x | propPop n // why",
        "ifFeatProp Movement distance equal 1 [[ | ]]",
        "dbgOut {{ 1 << 2 }}",
        "# PROGRAM DEFINE | prop late add 1 | addProp late Number 0",
    ];
    let touching = "addFeature Physics | addFeature Touches | featCall Touches monitor B b2b";
    let projects = [
        ("a prop of one instance", lone("", "").instance("b", "A", "addProp own Number 1")),
        (
            "RoundStop with one round",
            lone("onEvent RoundStop [[ | ]]", "").round(Some(1.0), "", ""),
        ),
        ("a target with no body", lone(touching, "").blueprint("B", "", "")),
        (
            "a watcher and a target that lack features",
            lone("addFeature Vision | featCall Vision monitor B", "").blueprint("B", "", ""),
        ),
    ];
    let cases = statements.map(|update| (update, pair(update))).into_iter().chain(projects);
    insta::assert_snapshot!(gallery(cases.map(|(title, project)| (title, project.source()))));
}

#[test]
fn silent_mistakes() {
    let projects = [
        ("every 1 [[ | ]]", ""),
        ("every 1 runAtStart [[ | ]]", ""),
        ("addProp n Number", "prop n add 1"),
        ("", "every 2 seconds [[ | ]]"),
        ("", "every 2 runatstart [[ | ]]"),
    ];
    let cases =
        projects.map(|(init, update)| (format!("{init}{update}"), lone(init, update).source()));
    let script = "# BLUEPRINT A\n# PROGRAM UPDATE\nprop global.total add 1\nprop global.totl add 1
                  prop global.goalX add 1\nprop global.goalY add 1";
    let cases = cases.iter().map(|(title, source)| (title.as_str(), source.clone()));
    let lone_script = ("two spellings in a lone script", Source::new("a.gemscript", script));
    insta::assert_snapshot!(gallery(cases.chain([lone_script])));
}

#[test]
fn a_habit_does_not_make_a_wall_of_warnings() {
    let update = "when A isCloseTo B [[ | prop x add agent.y | ]] | ".repeat(40);
    let faults = faults(&lone("", &update).blueprint("B", "", "").source());
    let counted = faults.iter().filter(|fault| fault.message.ends_with("more places)"));
    assert_eq!((faults.len(), counted.count()), (1, 1));
}

#[test]
fn a_project_in_todays_dialect_is_quiet() {
    let init = "addProp n Number | prop n setTo 0 | prop n setMin 0 | prop n setMax 9 | useFeature Movement | prop x setTo 5
                onEvent Tick [[ | prop n add 1 // a note | ]]";
    let update = "ifProp n greaterThan agent.x [[ | featCall Movement queuePosition 0 0 | ]] | dbgOut {{ agent.x }}";
    assert!(faults(&lone(init, update).source()).is_empty());
}
