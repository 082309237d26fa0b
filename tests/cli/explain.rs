//! `dslc explain`, and the examples that it shows.

use dslc_diagnostics::{Code, Example, Severity};
use dslc_languages::codes;
use rayon::prelude::*;

use crate::sandbox::{Run, Sandbox, repo};

/// Writes out each `«text»×N`.
fn expand(text: &str) -> String {
    let mut parts = text.split('«');
    let mut whole = parts.next().unwrap().to_owned();
    for part in parts {
        let (unit, rest) = part.split_once("»×").unwrap();
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let copies: usize = rest[..rest.len() - after.len()].parse().unwrap();
        if unit.contains('№') {
            whole.extend((1..=copies).map(|number| unit.replace('№', &number.to_string())));
        } else {
            whole += &unit.repeat(copies);
        }
        whole += after;
    }
    whole
}

fn run(example: &Example) -> Run {
    let sandbox = example
        .files()
        .fold(Sandbox::new(), |sandbox, (name, text)| sandbox.with(name, expand(text)));
    sandbox.run(&example.command())
}

#[test]
fn every_wrong_example_has_its_fault_and_every_right_one_has_none() {
    let untrue = |code: &&Code| {
        let (wrong, right) = (run(&code.wrong), run(&code.right));
        if !wrong.stderr.contains(&format!("[{}]", code.name))
            || (wrong.code != 0) != (code.severity == Severity::Error)
        {
            return Some(format!(
                "{}, wrong example: exit {}\n{:.500}",
                code.name, wrong.code, wrong.stderr
            ));
        }
        (right.code != 0 || right.stderr.contains("warning["))
            .then(|| format!("{}, right example: {}", code.name, right.stderr))
    };
    let untrue: Vec<_> = codes().par_iter().filter_map(untrue).collect();
    assert!(untrue.is_empty(), "{}", untrue.join("\n"));
}

#[test]
fn every_code_is_explained_under_a_name_of_its_own() {
    let sandbox = Sandbox::new();
    for code in codes() {
        let text = sandbox.run(&format!("explain {}", code.name)).success();
        assert!(
            text.starts_with(&format!("# {} ", code.name)) && text.contains("## Right"),
            "{text}"
        );
    }
}

#[test]
fn an_explanation_has_the_reason_and_both_examples() {
    insta::assert_snapshot!(Sandbox::new().run("explain NOT-TEXT"));
}

#[test]
fn a_mistyped_code_gets_a_suggestion() {
    assert!(
        Sandbox::new()
            .run("explain file::not_txet")
            .failure(2)
            .contains("did you mean `file::not_text`?")
    );
}

#[test]
fn the_docs_list_the_codes_that_the_command_does() {
    let page = std::fs::read_to_string(repo().join("docs/codes.md")).unwrap();
    let table = Sandbox::new().run("explain").success();
    assert!(
        page.ends_with(&table),
        "replace the table in docs/codes.md with the output of `dslc explain`"
    );
}
