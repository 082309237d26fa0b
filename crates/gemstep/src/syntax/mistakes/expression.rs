//! Says, in an author's terms, why some text is not an expression.

use dslc_diagnostics::{Diagnostic, quoted};
use dslc_grammars::gemstep::script::Rule;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::{bad_number, decimal_comma, is_decimal_comma};
use crate::syntax::characters::{is_space, unquoted};
use crate::syntax::codes::BAD_EXPRESSION;
use crate::syntax::origin::Excerpt;

/// Explains the grammar's `error` in `inside`.
pub(in crate::syntax) fn expression(inside: Excerpt, error: Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(mut at) | InputLocation::Span((mut at, _))) = error.location;
    // The grammar expects a name alone only after a dot, so the fault is put at that dot.
    if matches!(error.variant, ErrorVariant::ParsingError { positives, .. } if positives == [Rule::name])
    {
        at = inside.text[..at].rfind('.').unwrap_or(at);
    }
    let (before, rest) = inside.text.split_at(at);
    let before = before.trim_end_matches(is_space);
    if rest.is_empty() {
        return cut_short(inside);
    }
    let is_wordy = |character: char| character.is_alphanumeric() || matches!(character, '_' | '.');
    let word = rest.find(|character| !is_wordy(character)).unwrap_or(rest.len());
    let found = &rest[..rest.ceil_char_boundary(word.max(1))];
    let span = inside.place(at, at + found.len());
    if is_decimal_comma(inside.text, at) {
        return decimal_comma(&BAD_EXPRESSION, span);
    }
    let fault =
        BAD_EXPRESSION.at(span, format!("{} cannot stand here in an expression", quoted(found)));
    let instead =
        |fault: Diagnostic, meant: &str| fault.help(format!("write `{meant}`")).fix(span, meant);
    let follows_value =
        before.ends_with(|last| is_wordy(last) || matches!(last, ')' | ']' | '\'' | '"'));
    match found.to_lowercase().as_str() {
        _ if before.ends_with(';') => fault.help("a pair of braces holds only one calculation"),
        "and" if follows_value => instead(fault, "&&"),
        "or" if follows_value => instead(fault, "||"),
        "=" if follows_value => {
            fault.help("compare with `==`, `<=` or `>=`; an expression cannot set a prop")
        }
        "*" if before.ends_with('*') => fault.help("there is no `**`; multiply instead"),
        "/" if before.ends_with('/') => fault.help("a comment goes after the `}}`"),
        ")" | "]" if follows_value => {
            fault.help("it closes nothing that is open; check the brackets")
        }
        _ if before.ends_with("not") => fault.help("write `!` for \"not\""),
        _ if found.starts_with('.') => fault.help("a dot goes between two names: `agent.x`"),
        _ if !follows_value && found.starts_with(|first: char| first.is_ascii_digit()) => {
            bad_number(&BAD_EXPRESSION, span, found)
        }
        _ if !follows_value => fault.help("a value is missing before it"),
        _ => fault.help("join values with an operator such as `+`, `>` or `&&`"),
    }
}

/// An expression that stops where more must follow.
fn cut_short(inside: Excerpt) -> Diagnostic {
    let mut open = Vec::new();
    for (at, character) in unquoted(inside.text) {
        match character {
            '(' => open.push((at, "this `(` is never closed", "add a `)`")),
            '[' => open.push((at, "this `[` is never closed", "add a `]`")),
            '?' => {
                open.push((at, "this `?` has no `:`", "a choice has two parts: `test ? yes : no`"))
            }
            ')' | ']' | ':' => drop(open.pop()),
            _ => {}
        }
    }
    let last = inside.text.floor_char_boundary(inside.text.len().saturating_sub(1));
    let (at, message, help) =
        open.pop().unwrap_or((last, "this expression stops too soon", "a value must follow"));
    BAD_EXPRESSION.at(inside.place(at, inside.text.ceil_char_boundary(at + 1)), message).help(help)
}
