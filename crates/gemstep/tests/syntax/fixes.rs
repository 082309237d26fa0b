//! The fixes that cannot change a run.

use std::collections::HashMap;
use std::sync::Arc;

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::Gemstep;
use dslc_gemstep::runtime::{Setup, Size};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::formatting::loaded_by_the_app;
use crate::running_bundles::{trace, trace_with};
use crate::{project, script, seeded};

pub const OUTDATED: [&str; 3] =
    ["gemstep::older_spelling", "gemstep::nested_when", "gemstep::missing_tag"];

/// Fixes `source`, and checks that it runs as it did, if it did, and that a second pass changes nothing.
#[track_caller]
pub fn fixed(source: &Source) -> Source {
    let fixed = Gemstep.fix(source);
    assert_eq!(Gemstep.fix(&fixed.source).count, 0, "{}", fixed.source.text);
    if !Gemstep.check(source).has_errors() {
        assert!(
            trace(&fixed.source, 70) == trace(source, 70),
            "{}\n{}",
            source.name,
            fixed.source.text
        );
    }
    fixed.source
}

const FEATURES: &str = "# BLUEPRINT A\n# PROGRAM INIT\naddProp n Number 1\naddFeature Movement\n\
                        addFeature Costume\naddFeature Physics\naddFeature Graphing\n";

/// Each piece of a blueprint's script above what it becomes.
fn gallery(pieces: &[&str]) -> String {
    let case = |piece: &&str| {
        let after = fixed(&script(&format!("{FEATURES}{piece}"))).text;
        let after = after.strip_prefix(FEATURES).unwrap_or(&after);
        format!("{piece}\n  ==>\n{}\n\n", if after == *piece { "(no change)" } else { after })
    };
    pieces.iter().map(case).collect()
}

#[test]
fn retired_words_and_calls() {
    assert_snapshot!(gallery(&[
        "propCall n add 1 // why",
        "setProp n   5",
        "featureCall AgentWidgets bindGraphTo n 30",
        "addFeature AgentWidgets\nprop n add 1",
        "every 1 [[\n\tfeatCall A.Movement setMovementType 'edgeToEdge' 1 0 180 // to and fro\n]]",
        "featCall Movement setMovementType edgeToEdge 2 0 90 'rand'",
        "featCall Movement setMovementType 'wander' 2 45",
        "featCall Movement wanderUntilInside A",
        "featCall Costume setCostume 'a.json' 0\nfeatCall Costume setPose 2",
        "featCall Costume setPose 2\nfeatProp Costume currentFrame add 1",
        "featCall Costume setScale 2",
        "featCall Physics setSize 10\nfeatProp Physics scale setTo 2\npropPush n\nfeatPropPop Physics scale",
        "dbgOut {{ agent.getFeatProp('Physics', 'scaleY').value }}",
    ]));
}

#[test]
fn older_sizes_run_as_their_fixes_do_whatever_the_sprites() {
    let folder = Arc::new(HashMap::from([("a1.png".to_owned(), vec![Size::DEFAULT])]));
    let setups = || {
        [
            Setup::default(),
            Setup { sprites: Some(folder.clone()), ..Setup::default() },
            Setup { sprite_size: Some(8.0), ..Setup::default() },
        ]
    };
    let sizes = [
        "featCall Physics setSize 90 70",
        "featCall Physics setSize 0 -70",
        "featProp Physics width setTo 90\nfeatProp Physics height setTo 70",
        "featProp Physics scale setTo 3",
    ];
    for costume in [
        "",
        "featProp Costume costumeName setTo 'a1.png'",
        "featProp Costume costumeName setTo 'missing.png'",
        "featProp Costume costumeName setTo {{ agent.getProp('skin').value }}",
    ] {
        for size in sizes {
            let text = format!(
                "{FEATURES}addFeature Touches\nfeatCall Touches monitor A b2b\n{costume}\n{size}\n\
                 # PROGRAM UPDATE\nwhen A touches A [[\nprop A.n add 1\n]]"
            );
            let instances =
                [0, 50].map(|x| json!({"bpid": "A", "initScript": format!("prop x setTo {x}")}));
            let json =
                json!({"blueprints": [{"name": "A", "scriptText": text}], "instances": instances});
            let before = project(&json.to_string());
            let after = fixed(&before);
            assert!(!after.text.contains(size.lines().next().unwrap()), "{}", after.text);
            for (old, new) in setups().into_iter().zip(setups()) {
                assert_eq!(trace_with(&before, 4, old), trace_with(&after, 4, new), "{text}");
            }
        }
    }
}

#[test]
fn what_could_change_a_run_is_left() {
    for piece in [
        "featProp Costume scale setTo 2\nfeatProp Physics scale setTo 3",
        "addFeature Vision\nfeatCall Vision monitor A\nfeatCall Physics setSize 10",
        "featCall Costume setAnimatedCostume 'a1.png'\nfeatCall Physics setSize 10",
        "featProp Costume currentFrame setMax 5\nfeatProp Costume currentFrame add 1\nfeatCall Costume setPose 2",
        "featCall Movement setMovementType {{ 'edgeToEdge' }} 1 90",
        "every 1 [[\nwhen A isCloseTo A [[\naddProp m Number 1\n]]\n]]",
        "dbgOut it’s",
        "dbgOut 'it’s",
        "prop m add 1",
        "when A isCloseTo A [[\nprop n add 1\nwhen A isCloseTo A 5 [[\n]]",
        "featProp Physics scale setTo 2\nfeatProp Physics scale setTo 3px",
    ] {
        let source = script(&format!("{FEATURES}{piece}"));
        assert!(!Gemstep.check(&source).is_empty());
        assert_eq!(fixed(&source), source);
    }
}

#[test]
fn characters_and_lines_that_the_app_misreads() {
    assert_snapshot!(gallery(&[
        "dbgOut ‘it’s here’ “and ‘this’” 'mine’",
        "prop\u{a0}n add –5\u{200b}",
        "dbgOut {{ 1 – 2 == “it's” }}",
        "prop n add .5",
        "when A isCloseTo A [[\n  prop n addRnd 1 2 // more\n]] // end",
        "# PROGRAM UPDATE\n  every 2 seconds [[ prop n add 1\n    if {{ 1 }}[[\n      prop n add 2]]\n  ]]",
    ]));
}

#[test]
fn a_nested_when_moves_to_where_it_runs() {
    let (outer, inner) = ("when A isCloseTo A 500 [[", "when A isCloseTo A 400 [[");
    assert_snapshot!(gallery(&[
        &format!(
            "# PROGRAM EVENT\nif {{{{ 1 }}}} [[\n  prop n add 1\n  {inner}\n    // twice\n    prop n mul 2\n  ]]\n]]\nprop n sub 1"
        ),
        &format!(
            "{outer}\n  prop A.n add 1\n  every 1 [[\n    {inner}\n      prop A.n mul 2\n    ]]\n  ]]\n]]"
        ),
    ]));
}

const OLD_PROJECT: &str = r#"{
  "metadata": { "left": "-200", "bounce": "false", "mine": "1.0" },
  "rounds": [{ "time": 1, "initScript": `prop score add 5
dbgOut {{ agent.getProp('score').value }}` }],
  "blueprints": [
    {
      "id": "moth",
      "isCharControllable": true,
      "isPozyxControllable": false,
      "scriptText": `# BLUEPRINT Moth // a "pest"
# PROGRAM DEFINE
useFeature Global
featCall Global addGlobalProp score Number 3
addProp seen Number 0
# PROGRAM UPDATE
featCall Global globalProp score add 1
exprPush {{ agent.callFeatMethod(\"Global\", 'getGlobalProp', 'score').value }}
propPop seen`
    }
  ]
}
"#;

#[test]
fn an_old_project_keeps_its_layout_its_comments_and_its_unknown_keys() {
    let after = fixed(&project(OLD_PROJECT));
    assert!(Gemstep.check(&after).is_empty() && loaded_by_the_app(&after.text).is_some());
    assert_snapshot!(after.text);
    for end in ["\r\n", "\r"] {
        assert_eq!(
            fixed(&project(&OLD_PROJECT.replace('\n', end))).text,
            after.text.replace('\n', end)
        );
    }
}

#[test]
fn each_older_word_has_its_own_warning() {
    let source = script(&format!("{FEATURES}{}", "propCall n add 1\n".repeat(94)));
    assert_eq!(Gemstep.check(&source).len(), 94);
}

#[test]
fn edits_that_are_right_only_together_are_one_edit_at_each_word() {
    let text = format!("{FEATURES}featProp Physics scale setTo 2\nfeatProp Physics scale setTo 3");
    let fixes: Vec<_> =
        Gemstep.check(&script(&text)).iter().map(|it| it.fix.clone().unwrap()).collect();
    assert!(fixes[0].is_safe && fixes[0] == fixes[1]);
}

#[test]
fn a_file_with_more_faults_than_are_kept_is_fixed_whole() {
    let lines = "featureProp Physics scale setTo 2\n".repeat(1200);
    let after = Gemstep.fix(&script(&format!("{FEATURES}{lines}")));
    assert!(after.remaining.is_empty());
}

/// Lines of older dialects, and of today's, that make what they do show in a trace.
const LINES: &[&str] = &[
    "setProp n 2",
    "propCall n addRnd 1 3",
    "featureCall Movement setMovementType 'edgeToEdge' 3 10 90 'rand'",
    "featCall agent.Movement setMovementType \"wander\" 2 // a \"walk\"",
    "featCall Costume setPose 3",
    "featCall Costume setCostume 'a.json' 1",
    "featProp Costume currentFrame add 1",
    "featPropPush Costume currentFrame\npropPop n add",
    "featCall Physics setSize 90 70",
    "featProp Physics scale setTo 3",
    "featProp Costume scale setTo 2",
    "exprPush {{ 2 - agent.getProp('n').value }}\nfeatPropPop Physics scaleY",
    "featCall Global addGlobalProp total Number 1",
    "featCall Global addGlobalProp total Number 4\nfeatCall Global globalProp total add 1",
];

fn lines() -> impl Strategy<Value = String> {
    select(LINES).prop_map(str::to_owned).prop_recursive(3, 10, 3, |inner| {
        let heads = [
            "every 0.1",
            "when A touches A",
            "when A isCloseTo A 90",
            "onEvent Tick",
            "if {{ agent.x > 0 }}",
        ];
        (select(heads.to_vec()), prop::collection::vec(inner, 1..4), "\t|  |").prop_map(
            |(head, body, indent)| {
                format!(
                    "{head} [[\n{indent}{}\n]]",
                    body.join("\n").replace('\n', &format!("\n{indent}"))
                )
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_mix_of_dialects_runs_alike_after_its_fixes(
        pieces in prop::collection::vec(lines(), 1..4),
        section in "UPDATE|EVENT",
    ) {
        let text = format!(
            "{FEATURES}useFeature Global\nuseFeature Touches\nfeatCall Touches monitor A b2b\n\
             # PROGRAM {section}\n{}\nwhen A touches A [[\nprop A.n add 1\n]]",
            pieces.join("\n")
        );
        let instances = vec![json!({"bpid": "A"}); 3];
        let json = json!({"blueprints": [{"name": "A", "scriptText": text}], "instances": instances});
        let source = project(&json.to_string());
        prop_assert!(!Gemstep.check(&source).has_errors());
        prop_assert!(serde_json::from_str::<serde_json::Value>(&fixed(&source).text).is_ok());
    }
}
