//! The shape of the bundle.

use dslc_diagnostics::Source;
use dslc_gemstep::{Arena, Bundle, document};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{faults, project, script};

#[track_caller]
fn bundle(source: &Source) -> Value {
    assert_eq!(faults(source), [""; 0]);
    serde_json::to_value(Bundle::of(&document::read(source, &Arena::new()).0)).unwrap()
}

fn keys(text: &str) -> Vec<Value> {
    let bundle = bundle(&script(text));
    bundle["conditions"].as_array().unwrap().iter().map(|entry| entry["key"].clone()).collect()
}

#[test]
fn the_wikis_example_keeps_its_distance() {
    let text = "// Paired Interaction\n# PROGRAM UPDATE\nwhen Bee touches Flower 10 [[\n  prop Bee.collectedPollen add 1\n]]";
    let key = "Bee|touches|Flower|10";
    let add = json!({"keyword": "prop", "line": 4, "args": [{"objref": ["Bee", "collectedPollen"]}, "add", 1]});
    let when = json!({"keyword": "when", "line": 3, "condition": key, "args": ["Bee", "touches", "Flower", 10, {"block": [add]}]});
    let expected = json!({
        "blueprints": [],
        "script": {"props": [], "features": [], "programs": {"UPDATE": [when]}},
        "conditions": [{"key": key, "a": "Bee", "test": "touches", "b": "Flower", "args": [10]}]
    });
    assert_eq!(bundle(&script(text)), expected);
}

#[test]
fn statements_with_one_key_share_one_entry() {
    let text = "# BLUEPRINT A\nwhen A isCloseTo B 10 [[\n]]\n# BLUEPRINT B\nevery 1 [[\nwhen A iscloseto B 1e1 [[\n]]\n]]";
    assert_eq!(keys(text), ["A|iscloseto|B|10"]);
}

#[test]
fn different_tests_never_share_a_key() {
    let tests = [
        "A t",
        "A t B",
        "B t A",
        "A t 'B'",
        "A t B 1",
        "A t B '1'",
        "A t B 1 2 true",
        "A t B 'x|y'",
        "A t B x y",
    ];
    assert_eq!(
        keys(&tests.map(|test| format!("when {test} [[\n]]\n")).concat()).len(),
        tests.len()
    );
}

#[test]
fn a_single_test_has_arguments_and_no_b() {
    let entry = &bundle(&script("when A hungry 3 'very' [[\n]]"))["conditions"][0];
    assert_eq!(
        *entry,
        json!({"key": "A|hungry|3|'very'", "a": "A", "test": "hungry", "args": [3, "very"]})
    );
}

#[test]
fn a_blueprint_lists_what_it_adds_and_joins_its_sections() {
    let text = "# BLUEPRINT A\n# PROGRAM UPDATE\na\n# PROGRAM DEFINE\nuseFeature AgentWidgets\n# PROGRAM UPDATE\n\
                b [[\naddProp n Number 1\n]]\n# PROGRAM THINK\n// nothing";
    let blueprint = &bundle(&script(text))["blueprints"][0];
    assert_eq!(blueprint["props"], json!([{"name": "n", "type": "number", "value": 1}]));
    assert_eq!(blueprint["features"], json!(["Graphing"]));
    assert_eq!(blueprint["programs"]["UPDATE"][1]["keyword"], "b");
    assert_eq!(blueprint["programs"].as_object().unwrap().len(), 2);
}

#[test]
fn a_project_with_every_kind_of_expression() {
    let source = project(
        r#"{"label": "Hive", "rounds": [{"time": 5, "endScript": `dbgOut 'end'`}],
 "instances": [{"id": 1, "bpid": "A", "initScript": `dbgOut {{ character.f(-1, [this])[a] + 'x' ? b && c : null }}`}],
 "blueprints": [{"name": "A", "scriptText": `# BLUEPRINT A Base
# TAG ISCHARCONTROLLABLE true`}]}"#,
    );
    let json = serde_json::to_string_pretty(&Bundle::of(&document::read(&source, &Arena::new()).0))
        .unwrap();
    assert_snapshot!(format!("{}\n---\n{json}", source.text));
}
