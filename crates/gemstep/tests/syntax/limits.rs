//! Files at and past the limits, on a test thread's small stack.

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::limits::{
    MAX_BLOCK_DEPTH, MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH, MAX_JSON_DEPTH, MAX_JSON_VALUES,
    MAX_LINE_BYTES,
};
use dslc_gemstep::{Arena, Bundle, Gemstep, document};

use crate::formatting::formatted;
use crate::{faults, project, script};

pub fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

fn expression(text: &str) -> String {
    format!("dbgOut {{{{ {text} }}}}\n")
}

fn codes(source: &Source) -> Vec<&'static str> {
    document::read(source, &Arena::new()).1.iter().map(|fault| fault.code.name).collect()
}

/// A file that is `limit` deep is read, and any deeper one gets one error.
#[track_caller]
fn is_limited(limit: usize, file: impl Fn(usize) -> Source) {
    assert_eq!(codes(&file(limit)), [""; 0]);
    for depth in [limit + 1, 20_000] {
        assert_eq!(codes(&file(depth)), ["gemstep::too_deep"]);
    }
}

#[test]
fn nesting_of_every_kind_is_limited() {
    is_limited(MAX_BLOCK_DEPTH, |depth| script(&nested("a [[\n", "", "]]\n", depth)));
    for (open, close) in [("(", ")"), ("[", "]"), ("f(", ")"), ("a ? b : ", "")] {
        is_limited(MAX_BRACKET_DEPTH, |depth| {
            script(&expression(&nested(open, "a", close, depth)))
        });
    }
    for (before, after) in [("", " + 1"), ("", ".b"), ("", "()"), ("!", "")] {
        is_limited(MAX_EXPRESSION_DEPTH, |depth| {
            script(&expression(&nested(before, "a", after, depth - 1)))
        });
    }
    is_limited(MAX_JSON_DEPTH, |depth| {
        project(&format!("{{\"blueprints\": [], \"x\": {}}}", nested("[", "", "]", depth - 1)))
    });
}

#[test]
fn too_many_brackets_are_reported_at_the_first_past_the_limit() {
    let brackets = "[".repeat(100_000);
    assert_eq!(faults(&script(&expression(&brackets))), ["1:75 too_deep"]);
    assert_eq!(faults(&project(&brackets)), ["1:65 too_deep"]);
}

#[test]
fn brackets_in_text_are_no_nesting() {
    let brackets = "[{(".repeat(100);
    assert_eq!(faults(&script(&expression(&format!("'{brackets}'")))), [""; 0]);
    let text = format!(r#"{{"blueprints": [], "a": "\"{brackets}", "b": `{brackets}`}}"#);
    assert_eq!(faults(&project(&text)), [""; 0]);
}

#[test]
fn every_tool_takes_a_file_that_is_at_the_limits() {
    let tall = expression(&nested("", "1", " + 1", MAX_EXPRESSION_DEPTH - 1));
    let source = script(&nested("every 1 [[\n", &tall, "]]\n", MAX_BLOCK_DEPTH));
    assert!(!Gemstep.check(&source).has_errors());
    assert!(serde_json::to_string(&Bundle::of(&document::read(&source, &Arena::new()).0)).is_ok());
    assert_eq!(formatted(&source).lines().count(), 2 * MAX_BLOCK_DEPTH + 1);
}

#[test]
fn a_huge_line_or_project_gets_one_error() {
    assert_eq!(codes(&script(&"a ".repeat(MAX_LINE_BYTES))), ["gemstep::too_large"]);
    assert_eq!(codes(&project(&",".repeat(MAX_JSON_VALUES + 1))), ["gemstep::too_large"]);
}
