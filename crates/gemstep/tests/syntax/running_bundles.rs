//! A bundle read back, and run.

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::limits::{MAX_BLOCK_DEPTH, MAX_EXPRESSION_DEPTH};
use dslc_gemstep::{Gemstep, Model, Setup, Simulation, transpile, transpile_syntax};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::limits::nested;
use crate::{faults, project, script, seeded};

pub fn bundle_of(source: &Source) -> Source {
    let bundle = transpile_syntax(source).unwrap().value;
    Source::new("bundle.json", serde_json::to_string(&bundle).unwrap())
}

/// The state after each of so many ticks, or the message of the error that ends the run.
pub fn trace(source: &Source, ticks: usize) -> Vec<Value> {
    trace_with(source, ticks, Setup { sprite_size: Some(32.0), ..Setup::default() })
}

/// The same, with the sprites of `setup`.
pub fn trace_with(source: &Source, ticks: usize, setup: Setup) -> Vec<Value> {
    let model = Model::compile(source).unwrap().value;
    let spawn = model.blueprints().skip(1).map(|name| (name.into(), 2)).collect();
    let setup = Setup { spawn, ..setup };
    let mut run = match Simulation::new(&model, &setup) {
        Ok(run) => run,
        Err(error) => return vec![json!(error.diagnostic().message)],
    };
    let mut states = vec![json!(run)];
    for _ in 0..ticks {
        match run.step() {
            Ok(_) => states.push(json!(run)),
            Err(error) => return [states, vec![json!(error.diagnostic().message)]].concat(),
        }
    }
    states
}

fn hive() -> Source {
    project(include_str!("hive.gemprj"))
}

#[test]
fn a_bundle_runs_as_its_project_does() {
    let expected = trace(&hive(), 60);
    assert!(expected[60]["global"]["visits"].as_f64().unwrap() > 0.0);
    assert_eq!(trace(&bundle_of(&hive()), 60), expected);
}

#[test]
fn a_bundle_of_version_1_runs_too() {
    let stored = Source::new("hive.json", include_str!("hive-version-1.json"));
    assert_eq!(trace(&stored, 60), trace(&hive(), 60));
}

#[test]
fn handlers_keep_their_order_whatever_their_sections() {
    let handler = |change| format!("onEvent Tick [[\nprop x {change} 2\n]]");
    let (add, mul, sub) = (handler("add"), handler("mul"), handler("sub"));
    let text = format!(
        "# BLUEPRINT A\n# PROGRAM EVENT\n{add}\n# PROGRAM INIT\n{mul}\n# PROGRAM EVENT\n{sub}"
    );
    let source = script(&format!("{text}\nprop y setTo {{{{ agent.x }}}}"));
    assert_eq!(trace(&bundle_of(&source), 2), trace(&source, 2));
}

#[test]
fn text_that_is_passed_to_a_test_is_not_taken_for_a_blueprint() {
    let again = transpile_syntax(&bundle_of(&script("when A t 'B' [[\n]]\nwhen A t B [[\n]]")));
    let conditions = &json!(again.unwrap().value)["conditions"];
    assert_eq!([&conditions[0]["key"], &conditions[1]["key"]], ["A|t|'B'", "A|t|B"]);
}

#[test]
fn an_error_in_a_bundle_is_at_its_place_there_and_has_no_fix() {
    let bundle = bundle_of(&script("# BLUEPRINT A\n# PROGRAM INIT\nprop x setTu 1"));
    let faults = transpile(&bundle).unwrap_err();
    let fault = faults.iter().next().unwrap();
    assert_eq!((&bundle.text[fault.span().unwrap().range()], &fault.fix), ("setTu", &None));
}

#[test]
fn a_damaged_bundle_is_not_taken_for_a_script() {
    let text = format!("// mine\n{}", bundle_of(&hive()).text);
    assert_eq!(faults(&Source::new("hive.json", text)), ["1:1 bad_json"]);
}

#[test]
fn a_project_may_have_a_key_called_conditions() {
    let text = r#"{"conditions": [], "blueprints": [{"scriptText": `# BLUEPRINT A`}]}"#;
    assert_eq!(faults(&project(text)), [""; 0]);
}

#[test]
fn a_bundle_has_the_limits_of_a_script() {
    let tall = format!("dbgOut {{{{ {} }}}}\n", nested("", "a", "()", MAX_EXPRESSION_DEPTH - 1));
    let deepest = bundle_of(&script(&nested("every 1 [[\n", &tall, "]]\n", MAX_BLOCK_DEPTH)));
    let codes = |text: String| {
        let source = Source::new("bundle.json", text);
        // An unoptimised build takes many times the stack.
        let reader =
            std::thread::Builder::new().stack_size(16 << 20).spawn(move || faults(&source));
        let places = reader.unwrap().join().unwrap();
        Vec::from_iter(places.iter().map(|place| place.split(' ').next_back().unwrap().to_owned()))
    };
    assert_eq!(codes(deepest.text.clone()), [""; 0]);
    let taller = r#"{"type":"ArrayExpression","elements":[{"type":"ThisExpression"}]}"#;
    assert_eq!(
        codes(deepest.text.replace(r#"{"type":"Identifier","name":"a"}"#, taller)),
        ["too_deep"]
    );
    let deeper = r#""args":[{"block":[]},{"expr""#;
    assert_eq!(codes(deepest.text.replace(r#""args":[{"expr""#, deeper)), ["too_deep"]);
    assert_eq!(codes(format!("{{\"conditions\": {}", "[".repeat(100_000))), ["too_deep"]);
}

fn without_lines(mut json: Value) -> Value {
    match &mut json {
        Value::Object(members) => {
            members.shift_remove("line");
            members.values_mut().for_each(|value| *value = without_lines(value.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = without_lines(item.take())),
        _ => {}
    }
    json
}

/// The JSON pointer of every value in `json`.
fn pointers(json: &Value, own: String, all: &mut Vec<String>) {
    match json {
        Value::Object(members) => {
            members.iter().for_each(|(key, value)| pointers(value, format!("{own}/{key}"), all));
        }
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(item, at)| pointers(item, format!("{own}/{at}"), all));
        }
        _ => {}
    }
    all.push(own);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_bundle_that_is_read_back_gives_the_same_bundle((block, _) in crate::properties::block()) {
        let text = block.replace('\r', "").replace('\n', "\nk ").replace("k ]]", "]]");
        let bundle = bundle_of(&script(&format!("k {text}")));
        let json = |bundle: &Source| without_lines(serde_json::from_str(&bundle.text).unwrap());
        prop_assert_eq!(json(&bundle_of(&bundle)), json(&bundle));
    }

    #[test]
    fn a_bundle_with_any_value_replaced_is_refused_or_runs(
        at: Index,
        value in select(vec![json!(null), json!(7), json!(""), json!("é"), json!([]), json!({}), json!({"block": []})]),
    ) {
        let (mut json, mut all) = (json!(transpile(&hive()).unwrap().value), Vec::new());
        pointers(&json, String::new(), &mut all);
        *json.pointer_mut(&all[at.index(all.len())]).unwrap() = value;
        let source = Source::new("bundle.json", json.to_string());
        let faults = Gemstep.check(&source);
        for label in faults.iter().flat_map(|fault| &fault.labels) {
            prop_assert!(source.text.get(label.span.range()).is_some());
        }
        prop_assert!(faults.has_errors() || !trace(&source, 2).is_empty());
    }
}
