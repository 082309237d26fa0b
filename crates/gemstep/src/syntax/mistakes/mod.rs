//! Says, in an author's terms, why some text is not ScriptText.

mod expression;
mod lookalikes;
mod operators;

use dslc_diagnostics::{Code, Diagnostic, Span, quoted};

use super::characters::is_space;
use super::codes::{
    APP_MISREADS, BAD_NUMBER, BAD_REFERENCE, BAD_SIGN, LOOKALIKE, STRAY_TEXT, TOO_DEEP, UNCLOSED,
};
use super::origin::Excerpt;
use crate::limits::{MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};
pub(super) use expression::expression;
pub(super) use lookalikes::lookalike;
pub(crate) use lookalikes::misplaced_character;

/// The hint for another language's random numbers.
pub(crate) const RANDOM: &str =
    "give a prop a random number with `prop name setToRnd 0 1`, and then use that prop";

const JOIN_NAMES: &str = "join names with dots and no spaces: `Fish.energy`";

/// A string or an expression that its line does not close.
pub(super) fn unclosed(rest: Excerpt) -> Diagnostic {
    let rest = rest.trim(is_space);
    if let Some(fault) = lookalikes::curly_quote(rest) {
        return fault;
    }
    let (message, help) = match (rest.text.starts_with("{{"), rest.text.contains("}}")) {
        (true, true) => ("a quote inside this expression is never closed", "quotes come in pairs"),
        (true, false) => ("this expression is never closed", "end it with `}}` on the same line"),
        (false, _) => (
            "this text has no closing quote",
            "end it on the same line, with the quote that it starts with",
        ),
    };
    UNCLOSED.at(rest.span(), message).help(help)
}

/// The part `own` of `lines`, which is no token.
pub(super) fn stray(lines: Excerpt, own: Excerpt) -> Diagnostic {
    let (own, start) = (own.trim(is_space), lines.before(own).len());
    let (text, span, rest) = (own.text, own.span(), &lines.text[start..]);
    let shown = quoted(text);
    let accident = || misplaced_character(rest, |length| lines.place(start, start + length));
    // A sign is left over when a lookalike spoils the number after it.
    let word = rest.find([' ', '\t', '\n', '\r']).unwrap_or(rest.len()).max(text.len());
    if let Some(fault) =
        lookalike(&LOOKALIKE, lines.part(start, start + word), lines).or_else(accident)
    {
        return fault;
    }
    if let Some(fault) = operators::foreign_operator(lines, start) {
        return fault;
    }
    if is_decimal_comma(lines.text, start) {
        return decimal_comma(&BAD_NUMBER, span);
    }
    let out_of_place = |help| STRAY_TEXT.at(span, format!("{shown} cannot stand here")).help(help);
    match text.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => bad_number(&BAD_NUMBER, span, text),
        [b'.', ..] => {
            BAD_REFERENCE.at(span, format!("{shown} has no name before its dot")).help(JOIN_NAMES)
        }
        [b',' | b';'] => {
            out_of_place("separate words with spaces, and statements with line breaks")
                .fix(span, " ")
        }
        [b'#'] => {
            out_of_place("a comment starts with `//`, and a `#` directive needs a line of its own")
        }
        [b'/'] if rest.starts_with("/*") => out_of_place("start each line of a comment with `//`"),
        [b'['] | [b']'] => out_of_place("a block takes double brackets: `[[` and `]]`"),
        [b'{'] | [b'}'] => out_of_place("an expression takes double braces: `{{ a + 1 }}`"),
        [b'='] => out_of_place("set a prop with `prop energy setTo 5`; compare inside `{{ }}`"),
        [b'`'] => out_of_place("put text between plain quotes: 'like this'"),
        [
            b'-' | b'+' | b'*' | b'/' | b'%' | b'<' | b'>' | b'!' | b'~' | b'&' | b'|' | b'('
            | b')',
            ..,
        ] => arithmetic(span, &format!("{shown} cannot stand here")),
        _ => out_of_place("delete it, or put it inside quotes if it is text"),
    }
}

/// A dotted name in which `part` is no name.
pub(super) fn bad_reference(whole: Excerpt, part: &str) -> Diagnostic {
    let message = match part {
        "" => format!("a name is missing after a dot in {}", quoted(whole.text)),
        _ => format!("{} cannot be part of a dotted name", quoted(part)),
    };
    BAD_REFERENCE.at(whole.span(), message).help(JOIN_NAMES)
}

pub(super) fn huge_number(number: Excerpt) -> Diagnostic {
    BAD_NUMBER
        .at(number.span(), format!("{} is too large a number", quoted(number.text)))
        .help("numbers go up to about 1e308")
}

/// A sign before a token that is no number.
pub(super) fn bad_sign(span: Span, sign: &str) -> Diagnostic {
    BAD_SIGN
        .at(span, format!("`{sign}` can only stand before a number here"))
        .help("to calculate, use braces: `{{ a - b }}`; put text with a dash in quotes")
}

/// A calculation that is not between braces.
pub(super) fn arithmetic(span: Span, message: &str) -> Diagnostic {
    STRAY_TEXT.at(span, message).help("a calculation goes between braces: `{{ (a + 1) * 2 }}`")
}

/// Whether a comma stands at `at` between two digits.
pub(crate) fn is_decimal_comma(text: &str, at: usize) -> bool {
    let around = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..at + 2));
    matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9']))
}

fn decimal_comma(code: &'static Code, comma: Span) -> Diagnostic {
    code.at(comma, "a number cannot have a decimal comma")
        .help("write `1.5` for one and a half, and `1000` for a thousand")
        .fix(comma, ".")
}

fn bad_number(code: &'static Code, span: Span, text: &str) -> Diagnostic {
    let fault = code.at(span, format!("{} is not a number", quoted(text)));
    match text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
        Some(value) => {
            fault.help(format!("write it in decimal: `{value}`")).fix(span, value.to_string())
        }
        None => fault
            .help("write a number like `12` or `0.5`, with no unit; a name starts with a letter"),
    }
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    TOO_DEEP.at(span, "this expression is too deep").help(format!(
        "the limits are {MAX_BRACKET_DEPTH} brackets inside one another and {MAX_EXPRESSION_DEPTH} \
         operators in a chain; work out a part first, and keep it in a prop"
    ))
}

/// Right ScriptText that the GEM-STEP app reads in another way.
pub(super) fn app_misreads(span: Span, what_it_does: &str, help: &str) -> Diagnostic {
    APP_MISREADS.at(span, format!("the GEM-STEP app {what_it_does}")).help(help)
}
