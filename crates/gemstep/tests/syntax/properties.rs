//! What holds for any text.

use dslc_diagnostics::{Language, Source, Span};
use dslc_gemstep::syntax::{self, BinaryOp, Literal, TokenKind};
use dslc_gemstep::{Arena, Bundle, Gemstep, document};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::expressions::regrouped;
use crate::formatting::{formatted, loaded_by_the_app};
use crate::{project, script, seeded, tokens};

const OPERATORS: &str = "|| && | ^ & == != === !== < > <= >= << >> >>> + - * / %";

/// An expression with every operator in parentheses, as [`regrouped`] prints it.
fn expression() -> impl Strategy<Value = String> {
    "[a-eé]{1,2}|[1-9]|this|null|'[a-z }]{0,3}'".prop_recursive(4, 24, 3, |inner| {
        let operator = select(OPERATORS.split(' ').collect::<Vec<_>>());
        let list = prop::collection::vec(inner.clone(), 0..3).prop_map(|items| items.join(", "));
        prop_oneof![
            (inner.clone(), operator, inner.clone())
                .prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            ("[-+!~]", inner.clone()).prop_map(|(sign, a)| format!("({sign}{a})")),
            [inner.clone(), inner.clone(), inner.clone()]
                .prop_map(|[a, b, c]| format!("({a} ? {b} : {c})")),
            (list.clone(), inner).prop_map(|(items, index)| format!("[{items}][{index}]")),
            list.prop_map(|items| format!("a.f({items}).value")),
        ]
    })
}

/// Some text, and the tokens that it should give.
type Written = (String, Value);

fn token() -> impl Strategy<Value = Written> {
    prop_oneof![
        "[a-e_$é🐝][a-e0-9]{0,3}".prop_map(|word| (word.clone(), json!({"identifier": word}))),
        ["[A-C]", "[x-z]"].prop_map(|parts| (parts.join("."), json!({"objref": parts}))),
        prop_oneof![prop::num::f64::NORMAL, (-99..99).prop_map(f64::from)]
            .prop_map(|number| (format!("{number:e}"), json!({"value": Literal::Number(number)}))),
        "[a'\"\\\\`\t\\]\\[/{}’ ]{0,6}".prop_map(|text| {
            let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
            (format!("\"{escaped}\""), json!({"string": text}))
        }),
        expression().prop_map(|text| (format!("{{{{{text}}}}}"), json!({"expr": text}))),
    ]
}

fn statement(token: impl Strategy<Value = Written>) -> impl Strategy<Value = Written> {
    let comment = prop::option::of("[a/\\]'\"\t🐝 ]{0,5}");
    (prop::collection::vec((token, "[ \t]{1,2}"), 0..4), comment).prop_map(|(tokens, comment)| {
        let mut text: String =
            tokens.iter().map(|((text, _), gap)| format!("{gap}{text}")).collect();
        let mut expected: Vec<_> = tokens.into_iter().map(|((_, json), _)| json).collect();
        if let Some(comment) = comment {
            text += &format!("//{comment}");
            expected.push(json!({"comment": comment.trim()}));
        }
        (text, if expected.is_empty() { json!([{"line": ""}]) } else { expected.into() })
    })
}

/// A right script, as one statement with a block.
pub fn block() -> impl Strategy<Value = Written> {
    let block_of = |token: BoxedStrategy<Written>| {
        (prop::collection::vec(statement(token), 0..4), "\r?\n").prop_map(|(lines, end)| {
            let (text, expected): (String, Vec<_>) =
                lines.into_iter().map(|(text, json)| (text + &end, json)).unzip();
            (format!("[[{end}{text}]]"), json!({"block": expected}))
        })
    };
    block_of(token().prop_recursive(3, 24, 4, block_of).boxed())
}

const PIECES: &[&str] = &[
    "[[",
    "]]",
    "{{",
    "}}",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "'",
    "\"",
    "`",
    "\\",
    "\\u",
    "//",
    "#",
    ".",
    ",",
    ":",
    "?",
    "-",
    "!",
    " ",
    "\n",
    "\r",
    "\t",
    "a",
    "1",
    "e",
    "true",
    "é",
    "🐝",
    "’",
    "\u{a0}",
    "\u{feff}",
    "<<<<<<<",
    "\n# BLUEPRINT ",
    "\n# PROGRAM ",
    "when ",
    "prop ",
];

fn noise(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

fn in_project(script: &str, in_backticks: bool) -> String {
    let value = if in_backticks {
        format!("`{}`", script.replace('\\', "\\\\").replace('"', "\\\"").replace('`', "\\u0060"))
    } else {
        json!(script).to_string()
    };
    format!(r#"{{"x": [1.0, {{}}], "blueprints": [{{"scriptText": {value}, "name": "A"}}]}}"#)
}

/// Noise, or a right script or project with a stretch replaced by noise.
fn damaged() -> impl Strategy<Value = Source> {
    let example = Just(include_str!("hive.gemscript").to_owned());
    let text = prop_oneof![block().prop_map(|(text, _)| text), example, noise(24)];
    (text, any::<Option<bool>>(), any::<Index>(), 0..8_usize, noise(4)).prop_map(
        |(text, form, at, cut, noise)| {
            let mut source =
                form.map_or_else(|| script(&text), |form| project(&in_project(&text, form)));
            let start = source.text.floor_char_boundary(at.index(source.text.len() + 1));
            source.text.replace_range(start..source.text.floor_char_boundary(start + cut), &noise);
            source
        },
    )
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_script_reads_as_it_was_written_and_formats_to_the_same_tokens((text, expected) in block()) {
        prop_assert_eq!(tokens(&script(&text)), json!([[expected]]));
        formatted(&script(&text));
    }

    #[test]
    fn a_project_reads_as_it_was_written_and_formats_to_what_the_app_loads((text, expected) in block(), form: bool) {
        let source = project(&in_project(&text, form));
        prop_assert_eq!(&tokens(&source)["blueprints"][0]["scriptText"], &json!([[expected]]));
        let loaded = loaded_by_the_app(&formatted(&source)).unwrap();
        prop_assert_eq!(&loaded["blueprints"][0]["scriptText"], &syntax::print(syntax::parse(&text, &Arena::new()).statements));
    }

    #[test]
    fn an_expression_prints_as_it_was_written(text in expression()) {
        prop_assert_eq!(regrouped(&text), text);
    }

    #[test]
    fn the_tighter_of_two_operators_goes_first(
        symbols in prop::array::uniform2(select(OPERATORS.split(' ').collect::<Vec<_>>())),
    ) {
        let [p, q] = symbols;
        let [first, second] = symbols.map(|symbol| BinaryOp::from_symbol(symbol).unwrap().precedence());
        let expected = if first >= second { format!("((a {p} b) {q} c)") } else { format!("(a {p} (b {q} c))") };
        prop_assert_eq!(regrouped(&format!("a{p}b{q}c")), expected);
    }

    #[test]
    fn a_words_span_holds_that_word_even_in_a_project((text, _) in block(), form: bool) {
        let source = project(&in_project(&text, form));
        let arena = Arena::new();
        let (document, _) = document::read(&source, &arena);
        syntax::walk(document.blueprints[0].sections[0].statements, &mut |statement| {
            for token in statement.tokens {
                if let TokenKind::Word(word) = token.kind {
                    assert_eq!(&source.text[token.span.range()], word);
                }
            }
        });
    }

    #[test]
    fn damaged_text_keeps_every_span_inside_the_source(source in damaged(), at: Index) {
        let offset = source.text.floor_char_boundary(at.index(source.text.len() + 1));
        let mut spans: Vec<Span> = Vec::new();
        for fault in &Gemstep.check(&source) {
            spans.extend(fault.labels.iter().map(|label| label.span).chain(fault.fix.iter().map(|fix| fix.span)));
        }
        spans.extend(Gemstep.highlight(&source).iter().map(|highlight| highlight.span));
        spans.extend(Gemstep.outline(&source).iter().flat_map(|symbol| [symbol.span, symbol.name_span]));
        spans.extend(Gemstep.hover(&source, offset).map(|hover| hover.span));
        spans.extend(Gemstep.definition(&source, offset));
        Gemstep.complete(&source, offset);
        serde_json::to_string(&Bundle::of(&document::read(&source, &Arena::new()).0)).unwrap();
        for span in spans {
            prop_assert!(source.text.get(span.range()).is_some(), "{span:?}");
        }
    }

    #[test]
    fn whatever_has_tokens_can_be_formatted(source in damaged()) {
        if dslc_gemstep::tokens(&source).is_ok() {
            formatted(&source);
        } else {
            prop_assert!(dslc_gemstep::format(&source).is_err());
        }
    }
}
