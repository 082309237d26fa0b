//! Says, in an author's terms, why some text is not ScriptText.

use dslc_diagnostics::{Code, Diagnostic, Lookalike, Span, is_conflict_marker, quoted};
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser;
use pest::error::InputLocation;

use super::codes::{
    APP_MISREADS, BAD_EXPRESSION, BAD_NUMBER, BAD_REFERENCE, LOOKALIKE, MERGE_CONFLICT, STRAY_TEXT,
    TOO_DEEP, UNCLOSED,
};
use super::origin::Excerpt;
use super::values::is_space;
use crate::limits::{MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};

/// Names what stands at the start of `rest` if it got there by accident, as a merge marker or a
/// word processor's character does. `place` gives the span of the first so many bytes.
pub(crate) fn misplaced_character(rest: &str, place: impl Fn(usize) -> Span) -> Option<Diagnostic> {
    if is_conflict_marker(rest) {
        let fault = MERGE_CONFLICT.at(place(7), "a merge was left unfinished here");
        return Some(fault.help("keep one version of these lines, and delete the markers"));
    }
    let first = rest.chars().next()?;
    Some(named_lookalike(&LOOKALIKE, first, Lookalike::of(first)?, place(first.len_utf8())))
}

fn named_lookalike(code: &'static Code, found: char, known: Lookalike, span: Span) -> Diagnostic {
    let message = format!("{} (U+{:04X}) cannot stand here", known.name, u32::from(found));
    code.at(span, message).help(known.help()).fix(span, known.plain)
}

/// The first lookalike in a word.
pub(super) fn lookalike(word: Excerpt) -> Option<Diagnostic> {
    lookalike_outside_quotes(&LOOKALIKE, word)
}

/// The first lookalike in an expression.
pub(super) fn lookalike_in_expression(expression: Excerpt) -> Option<Diagnostic> {
    lookalike_outside_quotes(&BAD_EXPRESSION, expression)
}

#[inline]
fn lookalike_outside_quotes(code: &'static Code, excerpt: Excerpt) -> Option<Diagnostic> {
    if excerpt.text.is_ascii() {
        return None;
    }
    unquoted(excerpt.text).find_map(|(at, character)| {
        let known = Lookalike::of(character)?;
        Some(named_lookalike(code, character, known, excerpt.place(at, at + character.len_utf8())))
    })
}

/// The characters that are not part of a string, with their offsets.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut escaped) = (None, false);
    text.char_indices().filter(move |&(_, character)| {
        match quote {
            Some(_) if escaped || character == '\\' => escaped = !escaped,
            Some(open) => quote = (character != open).then_some(open),
            None if matches!(character, '\'' | '"') => quote = Some(character),
            None => return true,
        }
        false
    })
}

/// A script whose lines all end in a carriage return alone, and which would read as one line.
pub(super) fn bare_returns(script: Excerpt) -> Option<Diagnostic> {
    if script.text.contains('\n') {
        return None;
    }
    let mut returns = script.text.trim().match_indices('\r');
    returns.nth(1)?;
    let first = script.text.find('\r')?;
    let fault =
        STRAY_TEXT.at(script.place(first, first), "these lines end in a carriage return alone");
    Some(fault.help("save the file with Unix (LF) or Windows (CRLF) line endings"))
}

/// A string or an expression that its line does not close.
pub(super) fn unclosed(rest: Excerpt) -> Diagnostic {
    let rest = rest.trim(is_space);
    let curly = rest.text.char_indices().find(|&(_, character)| {
        Lookalike::of(character).is_some_and(|known| matches!(known.plain, "'" | "\""))
    });
    if let Some(fault) = curly.and_then(|(at, _)| lookalike(rest.part(at, rest.text.len()))) {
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

/// The text at `start..end` of `lines`, which is no token.
pub(super) fn stray(lines: Excerpt, start: usize, end: usize) -> Diagnostic {
    let (text, rest) = (lines.text[start..end].trim_end_matches(is_space), &lines.text[start..]);
    let span = lines.place(start, start + text.len());
    let shown = quoted(text);
    let accident = misplaced_character(rest, |length| lines.place(start, start + length));
    if let Some(fault) = accident.or_else(|| lookalike(lines.part(start, end))) {
        return fault;
    }
    if is_decimal_comma(lines.text, start) {
        return decimal_comma(&BAD_NUMBER, span);
    }
    let out_of_place = |help| STRAY_TEXT.at(span, format!("{shown} cannot stand here")).help(help);
    match text.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => bad_number(&BAD_NUMBER, span, text),
        [b'.', ..] => BAD_REFERENCE
            .at(span, format!("{shown} has no name before its dot"))
            .help("join names with dots and no spaces: `Fish.energy`"),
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

/// Why the trimmed text between a pair of braces is not an expression.
pub(super) fn expression(inside: Excerpt, with_braces: Span) -> Diagnostic {
    if inside.text.is_empty() {
        let fault = BAD_EXPRESSION.at(with_braces, "there is nothing between these braces");
        return fault.help("write a value or a calculation, such as `{{ agent.x > 0 }}`");
    }
    if let Some(fault) = lookalike_in_expression(inside) {
        return fault;
    }
    let at =
        match Grammar::parse(Rule::lone_expression, inside.text).map_err(|error| error.location) {
            Err(InputLocation::Pos(at) | InputLocation::Span((at, _))) => at,
            Ok(_) => 0,
        };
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
    let last = inside.text.floor_char_boundary(inside.text.len() - 1);
    let (at, message, help) =
        open.pop().unwrap_or((last, "this expression stops too soon", "a value must follow"));
    BAD_EXPRESSION.at(inside.place(at, inside.text.ceil_char_boundary(at + 1)), message).help(help)
}

pub(super) fn deep_expression(span: Span) -> Diagnostic {
    TOO_DEEP.at(span, "this expression is too deep").help(format!(
        "the limits are {MAX_BRACKET_DEPTH} brackets inside one another and {MAX_EXPRESSION_DEPTH} \
         operators in a chain; work out a part first, and keep it in a prop"
    ))
}

/// Right ScriptText that the GEM-STEP app reads in another way.
pub(super) fn app_misreads(span: Span, what_it_does: &str, help: &str) -> Diagnostic {
    APP_MISREADS.at(span, format!("the GEM-STEP app {what_it_does}")).help(help)
}
