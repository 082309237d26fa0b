//! What an author reads about a script that is wrong.

use dslc_diagnostics::report;
use dslc_gemstep::{Arena, document, syntax};
use insta::assert_snapshot;

use crate::{faults, gallery, script};

#[test]
fn words_and_values() {
    assert_snapshot!(gallery(
        script,
        &[
            "a -b",
            "a b-c",
            "a -'s'",
            "a.true",
            "true.a",
            "a Fish.",
            "a Fish..x",
            "a Fish.5",
            "a 5px",
            "a 0x10",
            "a 1.2.3",
            "a 1e999",
            "a 1,5",
            "a 1, 5",
            "a 5;",
            "a = 5",
            "a 1 * 2",
            "a (1 + 2)",
            "a -",
            "a #ff0000",
            "/* a */",
            "a [",
            "a { b }",
            "a `b`",
            "a @",
            "a \u{1b}[2J",
            "a 'b",
            "a {{ b",
            "a {{ it's }}",
        ]
    ));
}

#[test]
fn characters_that_got_in_by_accident() {
    assert_snapshot!(gallery(
        script,
        &[
            "a ‘hi there’",
            "a 'hi’",
            "a –5",
            "a\u{a0}b",
            "a 5\u{200b}",
            "a {{ b == “c d” }}",
            "a {{ b –c }}",
            "a {{ –c }}",
            "a {{ b\u{a0}+ c }}",
            "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> 1f3a (tidy up)",
        ]
    ));
}

#[test]
fn expressions() {
    assert_snapshot!(gallery(
        script,
        &[
            "{{}}",
            "{{ a and b }}",
            "{{ not a }}",
            "{{ 1 2 }}",
            "{{ a;b }}",
            "{{ * 2 }}",
            "{{ ! }}",
            "{{ ? 1 : 2 }}",
            "{{ a[] }}",
            "{{ f(1 2) }}",
            "{{ . }}",
            "{{ [1,,2] }}",
            "{{ 1 + }}",
            "{{ a = 1 }}",
            "{{ a => 1 }}",
            "{{ a ** 2 }}",
            "{{ (a + f(b) }}",
            "{{ a) }}",
            "{{ a ? b }}",
            "{{ a * 1,5 }}",
            "{{ 5px }}",
            "{{ a. }}",
            "{{ 'ab'.length }}",
            "{{ 1e999 }}",
            "{{ a // b }}",
        ]
    ));
}

#[test]
fn directives() {
    assert_snapshot!(gallery(
        script,
        &[
            "# PROGRAM UPDTE",
            "# PROGRAM",
            "# PROGRAM INIT UPDATE",
            "# BLUEPRINT",
            "# BLUEPRINT 'Big Fish'",
            "# BLUPRINT A\n# TAG isCharControllable true",
            "# make the fish swim",
            "#",
            "# BLUEPRINT A\n# TAG isCharControlable true",
            "# BLUEPRINT A\n# TAG isCharControllable",
            "# TAG isCharControllable true",
        ]
    ));
}

#[test]
fn an_unclosed_block_points_at_its_start_and_at_the_likely_cause() {
    let source =
        script("every 1 [[\n  ifProp x equal 1 [[\n    prop x add 1\n]]\n# PROGRAM INIT\n");
    assert_snapshot!(report::full(&source, &document::read(&source, &Arena::new()).1, false));
}

#[test]
fn places_count_blank_lines_and_indentation() {
    assert_eq!(faults(&script("\n\n\n  a 5px")), ["4:5 bad_number"]);
}

#[test]
fn reading_goes_on_at_the_next_line() {
    let text = "a 5px 6px [[\nb 'c [[\n]]\nd {{ 1 + }}\n]]\n]]\nlast";
    assert_eq!(
        faults(&script(text)),
        ["1:3 bad_number", "2:3 unclosed", "4:8 bad_expression", "6:1 stray_close"]
    );
    assert_eq!(
        syntax::parse(text, &Arena::new()).statements.last().unwrap().keyword(),
        Some("last")
    );
}

#[test]
fn statements_before_the_first_section_are_init() {
    let source = script("# BLUEPRINT A\n# PROGRAM UPDATE\na\n# blueprint B\nb");
    let arena = Arena::new();
    let (document, _) = document::read(&source, &arena);
    let [section] = &document.blueprints[1].sections[..] else { panic!("{document:?}") };
    assert_eq!((section.kind, section.heading), (document::SectionKind::Init, None));
}
