//! Reading project files.

use dslc_diagnostics::Source;
use dslc_gemstep::Arena;
use dslc_gemstep::document::{self, Document, Form, Stage};
use insta::assert_snapshot;

use crate::{faults, gallery, project, tokens};

/// A project with one blueprint, whose `scriptText` is `value`.
pub fn with_script(value: &str) -> Source {
    project(&format!("{{\"blueprints\": [{{\"scriptText\": {value},\n\"name\": \"A\"}}]}}"))
}

#[track_caller]
fn read<'a>(source: &'a Source, arena: &'a Arena) -> Document<'a> {
    let (document, faults) = document::read(source, arena);
    assert!(!faults.has_errors(), "{faults}");
    document
}

#[test]
fn backticks_and_plain_json_give_the_same_scripts() {
    let backticks = with_script("`# BLUEPRINT A\r\n\tdbgOut \\\"a\\\\'b\\\" // \\ud83d\\udc1d`");
    let plain = with_script(r##""# BLUEPRINT A\ndbgOut \"a\\'b\" // 🐝""##);
    assert_eq!(faults(&backticks), [""; 0]);
    assert_eq!(tokens(&backticks), tokens(&plain));
    assert_eq!(tokens(&plain)["blueprints"][0]["scriptText"][1][1]["string"], "a'b");
}

#[test]
fn a_script_may_hold_bare_quotes_and_backticks() {
    let source = with_script("`# BLUEPRINT A\ndbgOut \"it\\'s\" // `x`, `y`\n`");
    let line = &tokens(&source)["blueprints"][0]["scriptText"][1];
    assert_eq!((&line[1]["string"], &line[2]["comment"]), (&"it's".into(), &"`x`, `y`".into()));
    assert!(faults(&source).iter().all(|fault| fault.ends_with("app_cannot_load")));
}

#[test]
fn a_fault_in_a_script_is_at_its_place_in_the_project() {
    assert_eq!(faults(&with_script("`# BLUEPRINT A\n  a \\\"é\\\" 5px`")), ["2:11 bad_number"]);
    assert_eq!(
        faults(&with_script(r##""# BLUEPRINT A\n\u00e9 {{ 1 2 }}""##)),
        ["1:60 bad_expression"]
    );
}

#[test]
fn a_project_may_end_its_lines_in_carriage_returns() {
    let clean = with_script("`# BLUEPRINT A\nevery 1 [[\n// why\n]]`");
    assert_eq!(tokens(&project(&clean.text.replace('\n', "\r"))), tokens(&clean));
}

#[test]
fn an_edit_is_escaped_for_where_it_lands() {
    for (written, mended) in [
        ("`# BLUEPRINT A\ndbgOut “a`", "`# BLUEPRINT A\ndbgOut \\\"a`"),
        (r##""# BLUEPRINT A\ndbgOut {{ “a }}""##, r##""# BLUEPRINT A\ndbgOut {{ \"a }}""##),
        ("`# BLUEPRINT A // \"`", "`# BLUEPRINT A // \\\"`"),
    ] {
        let mut source = with_script(written);
        let faults = document::read(&source, &Arena::new()).1;
        let fix = faults.iter().next().unwrap().fix.as_ref().unwrap();
        source.text.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(source, with_script(mended));
    }
}

#[test]
fn every_odd_space_is_named_as_one() {
    for space in ['\u{85}', '\u{2003}', '\u{2028}', '\u{205f}', '\u{3000}'] {
        assert_eq!(faults(&project(&format!("{{{space}}}"))), ["1:2 lookalike"]);
    }
}

#[test]
fn a_project_is_known_by_its_text_too() {
    let source = Source::new("<stdin>", "\u{feff}\n{\"blueprints\": []}");
    assert_eq!(document::read(&source, &Arena::new()).0.form, Form::Project);
}

#[test]
fn numbers_and_booleans_may_be_text() {
    let (arena, source) = (
        Arena::new(),
        project(
            r#"{"blueprints": [], "ecaTypes": {"x": [null]}, "rounds": [{"id": 1, "time": "2.5"}, {"time": 0}],
            "metadata": {"top": "-50", "wrap": ["false", true], "bgcolor": "0x006600", "bounce": "true"}}"#,
        ),
    );
    let document = read(&source, &arena);
    let wrap = [false, true, false, true];
    assert_eq!(
        document.stage,
        Stage { top: -50.0, wrap, bgcolor: Some(0x6600), bounce: true, ..Stage::default() }
    );
    assert_eq!(document.rounds[0].id.as_ref().unwrap().text, "1");
    assert_eq!((document.rounds[0].time, document.rounds[1].time), (Some(2.5), None));
}

#[test]
fn older_projects_have_ids_and_flags_for_names_and_tags() {
    let (arena, source) = (
        Arena::new(),
        project(
            r#"{"blueprints": [{"id": "A", "isCharControllable": true, "scriptText": `# BLUEPRINT A`}]}"#,
        ),
    );
    let document = read(&source, &arena);
    let tag = &document.blueprints[0].tags[0];
    assert_eq!((tag.name.as_str(), tag.value), ("isCharControllable", true));
}

#[test]
fn broken_json() {
    assert_snapshot!(gallery(
        project,
        &[
            "",
            "# BLUEPRINT A",
            "[]",
            "{",
            r#"{"blueprints": [],}"#,
            r#"{"blueprints": [] "id": "a"}"#,
            r#"{"blueprints" []}"#,
            r#"{"blueprints": }"#,
            r#"{blueprints: []}"#,
            r#"{'blueprints': []}"#,
            r#"{“blueprints”: []}"#,
            r#"{"blueprints": []}}"#,
            r#"{"blueprints": [}"#,
            r#"{"blueprints": [], "a": [1 2]}"#,
            r#"{"a": 1 2}"#,
            r#"{"time": 1,5}"#,
            r#"{"blueprints": [], "a": True}"#,
            r#"{"blueprints": [], "a": "C:\dir"}"#,
            "{\"a\": \"b\nc\"}",
            "{\"a\": `b}",
            "{\n<<<<<<< HEAD\n}",
            "{ // note\n}",
            "```json\n{\"blueprints\": []}\n```",
        ]
    ));
}

#[test]
fn wrong_keys() {
    assert_snapshot!(gallery(
        project,
        &[
            r#"{"blueprint": []}"#,
            r#"{"blueprints": {}}"#,
            r#"{"blueprints": [], "blueprints": []}"#,
            r#"{"blueprints": [5, {"name": "A"}, {"scriptText": null}]}"#,
            r#"{"blueprints": [{"name": "A", "scriptText": `prop x add 1`}]}"#,
            r#"{"blueprints": [{"name": "a", "scriptText": `# BLUEPRINT A`}]}"#,
            "{\"blueprints\": [{\"scriptText\": `# BLUEPRINT A\n# BLUEPRINT B`}]}",
            r#"{"blueprints": [], "instances": [{"initscript": ``}, {"bpid": "A", "initScript": `# PROGRAM INIT`}]}"#,
            r#"{"blueprints": [], "rounds": [{"time": -1}], "metadata": {"left": 200, "wrap": [1]}}"#,
        ]
    ));
}
