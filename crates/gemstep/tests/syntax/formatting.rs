//! The standard layout.

use dslc_diagnostics::Source;
use dslc_gemstep::format;
use insta::assert_snapshot;

use crate::projects::with_script;
use crate::{project, script, tokens};

/// Formats `source`, and checks that no token is lost and that a second pass changes nothing.
#[track_caller]
pub fn formatted(source: &Source) -> String {
    let again = Source::new(&source.name, format(source).unwrap().value);
    assert_eq!(tokens(&again), tokens(source), "{}", source.name);
    assert_eq!(format(&again).unwrap().value, again.text, "{}", source.name);
    again.text
}

/// Loads a project by the GEM-STEP app's rule: each pair of backticks becomes a JSON string.
pub fn loaded_by_the_app(text: &str) -> Option<serde_json::Value> {
    let parts = text.split('`').enumerate();
    let parts: Vec<_> = parts
        .map(|(n, part)| if n % 2 == 1 { part.replace('\n', "\\n") } else { part.into() })
        .collect();
    serde_json::from_str(&parts.join("\"")).ok()
}

#[test]
fn a_script_gets_one_space_between_tokens_and_two_a_level() {
    let text = "\n#PROGRAM  UPDATE\nif {{a>1}}[[ //why\n\t\tb  \"c\" .50 1e21\n   \n//    d\n////\n]][[\ne]]//end\n";
    assert_snapshot!(format!("{text}\n---\n{}", formatted(&script(text))));
}

#[test]
fn strings_are_escaped_or_change_their_quotes() {
    assert_eq!(
        formatted(&script(r#"a "it's" 'a\\b\n' "'\"" "\q""#)),
        "a \"it's\" 'a\\\\b\\n' '\\'\"' 'q'\n"
    );
}

#[test]
fn null_and_minus_zero_survive() {
    assert_eq!(formatted(&script("a null -0.0")), "a null -0\n");
}

#[test]
fn an_expression_that_does_not_parse_stays_as_typed() {
    assert_eq!(formatted(&script("a {{prop  time <0}} {{}}")), "a {{ prop  time <0 }} {{ }}\n");
}

#[test]
fn an_empty_file_stays_empty() {
    assert_eq!(formatted(&script("\n")), "");
}

#[test]
fn a_file_with_a_syntax_error_has_no_layout() {
    for source in [script("a 1e999"), script("a [["), with_script("`a 'b`"), project("{\"a\": 1,}")]
    {
        assert!(format(&source).unwrap_err().has_errors());
    }
}

#[test]
fn a_project_keeps_its_form_its_order_and_its_unknown_keys() {
    let text = r#"{"z": 1.50, "rounds": [{"initScript": `every 1[[
dbgOut "a\\b" // `tab`	"here"
]]`, "intro": "one\ntwo", "endScript": "a  1\nb"}], "ecaTypes": {"scriptText": "a  b", "x": [[], {}]}}"#;
    let tidy = formatted(&project(text));
    assert_eq!(loaded_by_the_app(&tidy).unwrap()["rounds"][0]["intro"], "one\ntwo");
    assert_snapshot!(format!("{text}\n---\n{tidy}"));
}
