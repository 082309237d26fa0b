//! What text becomes which tokens.

use dslc_gemstep::Arena;
use dslc_gemstep::syntax::{self, When};
use serde_json::{Value, json};

use crate::{faults, script};

#[track_caller]
fn tokens(text: &str) -> Value {
    crate::tokens(&script(text))
}

#[track_caller]
fn reads_as(text: &str, plain: &str) {
    assert_eq!(tokens(text), tokens(plain));
}

/// dslc reads `text` as `plain`, and warns once that the GEM-STEP app does not.
#[track_caller]
fn only_we_read_as(text: &str, plain: &str) {
    reads_as(text, plain);
    let warnings = faults(&script(text));
    assert!(matches!(&warnings[..], [only] if only.ends_with("app_misreads")), "{warnings:?}");
    assert_eq!(faults(&script(plain)), [""; 0]);
}

#[test]
fn every_kind_of_token_has_its_json() {
    let text = "# TAG x\n\nenergy -1.5 true null \"a b\" Fish.x {{ a + 1 }} [[ name ]] [[\n]] ///x";
    let expected = json!([
        [{"directive": "#"}, {"identifier": "TAG"}, {"identifier": "x"}],
        [{"line": ""}],
        [
            {"identifier": "energy"}, {"value": -1.5}, {"value": true}, {"value": null},
            {"string": "a b"}, {"objref": ["Fish", "x"]}, {"expr": "a + 1"}, {"program": "name"},
            {"block": []}, {"comment": "/x"}
        ]
    ]);
    assert_eq!(tokens(text), expected);
}

#[test]
fn an_empty_text_is_one_blank_line() {
    assert_eq!(tokens(" \n\n"), json!([[{"line": ""}]]));
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = "a [[\nb 1 // é🐝\n\n]]";
    reads_as("\u{feff}\r\n\r\n  a\t[[ \r\n\tb  1 // é🐝 \r\n \r\n]]\r\n\r\n", clean);
    reads_as("\ra [[\rb 1 // é🐝\r\r]]\r", clean);
    reads_as("a [[\u{a0}\n\u{a0}\u{a0}b 1 // é🐝\n\u{a0}\n]]\u{a0}", clean);
}

#[test]
fn a_line_break_is_one_wherever_it_falls_in_a_long_script() {
    for length in 4090..4100 {
        let clean = format!("{}\n\nb", "a".repeat(length));
        reads_as(&clean.replace('\n', "\r\n"), &clean);
        reads_as(&clean.replace('\n', "\r"), &clean);
    }
}

#[test]
fn numbers_have_many_spellings() {
    reads_as("a 007 5. 0.5 1e3 1E-2 1.0", "a 7 5 0.5 1000 0.01 1");
}

#[test]
fn signs_and_parentheses_fold_into_the_value() {
    reads_as(
        "a - 5 ~5 !0 --2 +3 (5) -( 4 ) (b) 1-2 ~4294967297",
        "a -5 -6 true 2 3 5 -4 b 1 -2 -2",
    );
}

#[test]
fn spaces_are_optional_where_the_boundary_is_clear() {
    reads_as("#PROGRAM INIT\na'x'[[\n]][[\n]]//c", "# PROGRAM INIT\na 'x' [[\n]] [[\n]] // c");
}

#[test]
fn a_backslash_escapes_any_character() {
    assert_eq!(tokens(r"'\n\t\'\\\u0041'")[0][0]["string"], "\n\t'\\u0041");
}

#[test]
fn names_may_have_accents_and_emoji() {
    assert_eq!(
        tokens("énergie $🐝_2.x"),
        json!([[{"identifier": "énergie"}, {"objref": ["$🐝_2", "x"]}]])
    );
}

#[test]
fn brackets_in_strings_and_comments_close_nothing() {
    let inside = json!([[{"identifier": "b"}, {"string": "]]"}, {"comment": "]]"}]]);
    assert_eq!(tokens("a [[\nb ']]' // ]]\n]]")[0][1]["block"], inside);
}

#[test]
fn a_block_on_the_line_after_another_is_a_new_statement() {
    assert_eq!(tokens("a [[\n]]\n[[\n]]").as_array().unwrap().len(), 2);
}

#[test]
fn a_statement_may_end_in_its_blocks_brackets() {
    only_we_read_as("a [[\nb c]]", "a [[\nb c\n]]");
    only_we_read_as("a [[\nb 1 ]]", "a [[\nb 1\n]]");
}

#[test]
fn the_rest_of_an_opening_line_is_the_blocks_first_statement() {
    only_we_read_as("a [[ b\nc\n]]", "a [[\nb\nc\n]]");
    reads_as("a [[ // note\nc\n]]", "a [[\n// note\nc\n]]");
}

#[test]
fn a_comment_cannot_close_the_block_that_it_starts() {
    only_we_read_as("a [[ // x ]]\nc\n]]", "a [[\n// x ]]\nc\n]]");
}

#[test]
fn one_line_may_close_two_blocks() {
    only_we_read_as("a [[\nb [[\nc\n]]]]", "a [[\nb [[\nc\n]]\n]]");
    only_we_read_as("a [[\nb [[\nc\n]] ]]", "a [[\nb [[\nc\n]]\n]]");
}

#[test]
fn brackets_closed_on_their_own_line_name_a_program() {
    assert_eq!(tokens("a [[ prop A.x add 1 ]]")[0][1], json!({"program": "prop A.x add 1"}));
}

#[test]
fn a_space_ends_an_objref() {
    only_we_read_as("prop x add .5", "prop x add 0.5");
    assert_eq!(faults(&script("a .b")), ["1:3 bad_reference"]);
}

#[test]
fn what_follows_an_expression_is_kept() {
    only_we_read_as("a {{x}}5", "a {{ x }} 5");
    only_we_read_as("if {{x}}[[\n]]", "if {{ x }} [[\n]]");
}

#[test]
fn braces_in_a_string_do_not_end_an_expression() {
    assert_eq!(tokens("a {{ '}}' }}")[0][1]["expr"], "'}}'");
}

#[test]
fn negating_a_value_has_no_lasting_effect() {
    only_we_read_as("a !true\nb true", "a false\nb true");
    only_we_read_as("a -null\nb null", "a 0\nb null");
}

#[test]
fn a_word_or_a_gap_may_be_of_any_length() {
    for length in [1, 15, 16, 17, 32, 33] {
        let [word, gap] = ["w", " "].map(|text| text.repeat(length));
        let read = tokens(&format!("a\n{gap}{word}{gap}{word}.{word}{gap}{word}"));
        let [bare, dotted] = [json!({"identifier": word}), json!({"objref": [word, word]})];
        assert_eq!(read[1], json!([bare, dotted, bare]));
    }
}

#[test]
fn a_comment_is_never_an_argument() {
    let arena = Arena::new();
    let script = syntax::parse("when A touches B [[\nprop A.n add 1 // why\n]] // end", &arena);
    let when = When::of(&script.statements[0]).unwrap();
    assert!(when.arguments.is_empty());
    let [body] = when.body else { panic!("{when:?}") };
    assert_eq!(body.block().unwrap()[0].arguments().len(), 3);
}

#[test]
fn a_long_script_reads_as_its_parts_do() {
    let part = "every 1 [[\n  // 🐝🐝🐝\n\n  prop x add {{ 1 + 2 }}\n]]\n";
    let once = tokens(part)[0].clone();
    assert_eq!(tokens(&part.repeat(1000)), Value::Array(vec![once; 1000]));
}
