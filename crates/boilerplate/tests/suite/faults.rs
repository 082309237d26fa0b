//! What the author of a faulty world reads.

use dslc_boilerplate::{Form, World};
use dslc_diagnostics::Diagnostics;
use insta::assert_snapshot;

use crate::reading::image_save;
use crate::support::{source_and_report, world};

fn reports(texts: &[&str]) -> String {
    let report = |text: &&str| source_and_report(text, &Diagnostics::of(World::parse(text)));
    texts.iter().map(report).collect::<Vec<_>>().join("\n=====\n")
}

#[test]
fn every_fault_of_a_flat_file_is_reported() {
    assert_snapshot!(reports(&[r#"{
  "0,0": "shutle",
  "1;0": "nothing",
  "2,0": "lava",
  "–3,0": "nothing",
  "4.5,0": "nothing",
  "5,0": 7,
  "6,0": "solid",
  "6,0": "nothing",
  "9999999999,0": "nothing",
  "7,7": "buttonup",
  "7,8": "buttondown",
  "rules": "steam"
}"#]));
}

#[test]
fn every_fault_of_a_layered_file_is_reported() {
    assert_snapshot!(reports(&[r#"{
  "base": {"0,0": "nothing", "1,0": "nothing", "2,0": "shuttle", "4,0": "positive"},
  "shuttles": {"0,0": 66, "1,0": 64, "2,0": 3, "4,0": 64, "6,0": "thinshutle", "8,0": 128},
  "shutles": {},
  "rules": "clasic",
  "9,9": "nothing"
}"#]));
}

#[test]
fn broken_json_has_its_cause_named() {
    assert_snapshot!(reports(&[
        "",
        "[1, 2]",
        r#"{"0,0": "nothing""#,
        r#"{"0,0": "nothing",}"#,
        r#"{"0,0": “nothing”}"#,
        "{'0,0': 'nothing'}",
        "// A note\n{\"0,0\": \"nothing\"}",
        r#"{"0,0": "nothing"} {"1,0": "nothing"}"#,
        "{\n<<<<<<< ours\n\"0,0\": \"nothing\"\n}",
    ]));
}

#[test]
fn a_drawing_has_only_cells() {
    assert_snapshot!(reports(&["+S\t.\n#?!.\n–S."]));
}

#[test]
fn a_broken_image_says_how_it_is_broken() {
    let save = image_save(&[(1, 0)]);
    let cut = r#"{"v":2,"img":"data:image/png;base64,iVBORw0KGgo="}"#;
    let faulty = [
        &image_save(&[(1, 0), (9, 0)]),
        &image_save(&[(1, 17)]),
        &image_save(&[(3, 64)]),
        &save.replace(r#""v":2"#, r#""v":1"#),
        &save.replace("base64,", "base64,!"),
        &save.replace("image/png", "image/gif"),
        cut,
    ];
    let messages =
        faulty.map(|text| World::parse(text).unwrap_err().iter().next().unwrap().to_string());
    assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_conversion_names_what_it_would_lose() {
    let text = r#"{"base":{"0,0":"bridge","1,0":"nothing","9000000,0":"ins3"},"shuttles":{"0,0":64,"1,0":64}}"#;
    assert_snapshot!(source_and_report(text, &world(text).convert(Form::Drawing).unwrap_err()));
}
