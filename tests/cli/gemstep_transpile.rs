//! `dslc gemstep FILE` and `dslc gemstep tokens`.

use serde_json::json;

use crate::sandbox::{Sandbox, corpus};

const WIKI: &str =
    "# PROGRAM UPDATE\nwhen Bee touches Flower 10 [[\n  prop Bee.collectedPollen add 1\n]]\n";

#[test]
fn the_example_transpiles_without_a_word() {
    let run = Sandbox::new().with_example("bees.gemscript").run("gemstep bees.gemscript");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert_eq!(run.json()["blueprints"][2]["features"], json!(["Movement", "Population"]));
}

#[test]
fn the_wikis_example_transpiles_from_stdin() {
    let run = Sandbox::new().pipe("gemstep -", WIKI);
    assert_eq!(run.code, 0, "{run}");
    assert_eq!(run.json()["conditions"][0]["args"], json!([10]));
}

#[test]
fn a_project_is_known_on_stdin() {
    let project = r#"{"blueprints": [{"name": "Bee", "scriptText": `# BLUEPRINT Bee`}]}"#;
    assert_eq!(Sandbox::new().pipe("gemstep -", project).json()["blueprints"][0]["name"], "Bee");
}

#[test]
fn faults_of_syntax_and_of_meaning_come_together_and_leave_the_old_output() {
    let script = "# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 1,5\npopProp x\n";
    let sandbox = Sandbox::new().with("bee.gemscript", script).with("out.json", "old");
    insta::assert_snapshot!(format!(
        "{script}---\n{}",
        sandbox.run("gemstep bee.gemscript -o out.json")
    ));
    assert_eq!(sandbox.read("out.json"), "old");
}

#[test]
fn unknown_words_transpile_only_on_request() {
    let sandbox = Sandbox::new().with("sketch.gemscript", "hatch Egg 3");
    sandbox.run("gemstep sketch.gemscript").failure(1);
    let bundle = sandbox.run("gemstep sketch.gemscript --syntax-only").json();
    assert_eq!(
        bundle["script"]["programs"]["INIT"],
        json!([{"keyword": "hatch", "line": 1, "args": ["Egg", 3]}])
    );
}

#[test]
fn tokens_needs_only_the_syntax() {
    let tokens = Sandbox::new().pipe("gemstep tokens -", "frob {{ 1 + }} 2.0").success();
    assert_eq!(tokens, "[[{\"identifier\":\"frob\"},{\"expr\":\"1 +\"},{\"value\":2}]]\n");
}

#[test]
fn tokens_fails_on_an_open_block() {
    assert!(Sandbox::new().pipe("gemstep tokens -", "a [[").failure(1).contains("never closed"));
}

#[test]
fn the_examples_are_in_the_standard_layout() {
    let sandbox = Sandbox::new().with_example("bees.gemscript").with_example("pond.gemprj");
    sandbox.run("fmt --check .").success();
}

#[test]
#[ignore = "needs the corpus"]
fn projects_of_every_dialect_transpile() {
    for name in ["aquatic-2021-02-17", "moths-one-2021-09-28", "db-aquatic-2022-10-12-backtick"] {
        let project = std::fs::read(corpus(&format!("gemstep/projects/{name}.gemprj"))).unwrap();
        let run = Sandbox::new().with("p.gemprj", project).run("gemstep p.gemprj");
        assert_eq!(run.code, 0, "{name}: {}", run.stderr);
        assert_ne!(run.json()["conditions"], json!([]), "{name}");
    }
}
