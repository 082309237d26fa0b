//! What reports show, on ordinary sources and awkward ones.

use dslc_diagnostics::{
    Diagnostics, Example, Severity, Source, Span, codes, decode, encode_like, report,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

codes! {
    /// A fault.
    FAULT: Error "test::fault" { wrong: Example::check("a", "x"), right: Example::check("a", "") }
    /// A doubt.
    DOUBT: Warning "test::doubt" { wrong: Example::check("a", "x"), right: Example::check("a", "") }
}

#[test]
fn a_full_report_has_the_code_the_evidence_and_the_hint() {
    let source = Source::new("wall.paint", "paint red\npaint gren\n");
    let fault = FAULT.at(16..20, "`gren` is not a colour").label("here").also(6..9, "like this");
    let found = fault.suggest("gren", ["red", "green"]).into();
    insta::assert_snapshot!(format!(
        "{}---\n{}",
        source.text,
        report::full(&source, &found, false)
    ));
}

#[test]
fn columns_count_characters_from_one() {
    let source = Source::new("a", "\r\n🐝é x");
    let found = FAULT.at(9..10, "no").help("yes").into();
    assert_eq!(report::concise(&source, &found), "a:2:4: error[test::fault]: no (yes)\n");
    assert!(report::full(&source, &found, false).contains("[a:2:4]"));
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let drawn = |text| report::full(&Source::new("a", text), &FAULT.at(4..5, "no").into(), false);
    assert_eq!(drawn("a\rb\nc\rd"), drawn("a\nb\nc\nd"));
    assert!(drawn("a\rb\nc\rd").contains("[a:3:1]"));
}

#[test]
fn a_new_text_is_saved_as_the_old_one_was() {
    let saved = |text: &str| -> [Vec<u8>; 5] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        [
            text.into(),
            text.replace('\n', "\r").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ]
    };
    for (old, new) in saved("a\n🐝\n").into_iter().zip(saved("b\nc\n🐝\n")) {
        let text = decode("a", old.clone()).0.text.replace('a', "b\nc");
        assert_eq!(encode_like(&old, &text), new);
    }
    assert_eq!(encode_like(b"a\r\nb\n", "c\r\nb\n"), b"c\r\nb\n");
}

#[test]
fn a_huge_line_is_shown_only_near_the_fault() {
    let source = Source::new("a", format!("{0}BAD{0}", "x".repeat(100_000)));
    let shown =
        report::full(&source, &FAULT.at(100_000..100_003, "no").also(0..1, "far").into(), false);
    assert!(
        shown.contains("xBADx") && shown.contains("[a:1:100001]") && shown.len() < 600,
        "{shown}"
    );
}

#[test]
fn a_flood_of_warnings_is_counted_and_hides_no_error() {
    let source = Source::new("a", "x\n".repeat(100_001));
    let mut found: Diagnostics =
        (0..100_000).map(|line| DOUBT.at(2 * line..2 * line + 1, "hm")).collect();
    found.push(FAULT.at(200_000..200_001, "the error"));
    let shown = report::full(&source, &found, false);
    assert!(shown.contains("the error") && shown.ends_with("a: 99976 more not shown\n"), "{shown}");
    assert_eq!(report::records(&source, &found).last().unwrap().omitted, Some(99_801));

    let mut twice = found.clone();
    twice.append(found);
    assert_eq!((twice.count(Severity::Warning), twice.count(Severity::Error)), (200_000, 2));
    assert_eq!(CODES.len(), 2);
}

#[test]
fn bytes_that_are_not_text_are_reported_at_their_place() {
    let (source, fault) = decode("a", b"ok\ncaf\xe9".to_vec());
    assert!(
        report::concise(&source, &fault.unwrap().into())
            .starts_with("a:2:4: error[file::not_text]")
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn any_span_of_any_text_is_drawn_without_control_codes(
        text in "([a é🐝\t\r\n\u{1b}\u{9b}\u{202e}]|x{250}){0,12}",
        offsets in [0usize..1200, 0usize..12, 0usize..40, 0usize..300],
    ) {
        let span = |start: usize, length: usize| {
            let start = start % (text.len() + 1);
            Span::new(start, start + length)
        };
        let fault = FAULT.at(span(offsets[0], offsets[1]), text.as_str()).also(span(offsets[2], offsets[3]), text.as_str());
        let (source, found) = (Source::new("\u{1b}name", text.as_str()), fault.into());
        for shown in [report::full(&source, &found, false), report::concise(&source, &found)] {
            prop_assert!(shown.contains("name:") && !shown.contains("Failed to read"), "{shown}");
            prop_assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{shown:?}");
        }
    }
}
