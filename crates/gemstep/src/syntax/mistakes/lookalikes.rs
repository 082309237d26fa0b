//! Names the characters that got into a file by accident, and puts the plain ones back.

use dslc_diagnostics::{Code, Diagnostic, Lookalike, Span, is_conflict_marker};

use crate::syntax::characters::{is_line_end, unquoted};
use crate::syntax::codes::{LOOKALIKE, MERGE_CONFLICT};
use crate::syntax::origin::Excerpt;

/// Names what stands at the start of `rest` if it got there by accident, as a merge marker or a
/// word processor's character does. `place` gives the span of the first so many bytes.
pub(crate) fn misplaced_character(rest: &str, place: impl Fn(usize) -> Span) -> Option<Diagnostic> {
    if is_conflict_marker(rest) {
        let fault = MERGE_CONFLICT.at(place(7), "a merge was left unfinished here");
        return Some(fault.help("keep one version of these lines, and delete the markers"));
    }
    let first = rest.chars().next()?;
    Some(named(&LOOKALIKE, first, Lookalike::of(first)?, place(first.len_utf8())))
}

/// The first lookalike outside the quotes of `own`, which is a part of `lines`.
pub(in crate::syntax) fn lookalike(
    code: &'static Code,
    own: Excerpt,
    lines: Excerpt,
) -> Option<Diagnostic> {
    if own.text.is_ascii() {
        return None;
    }
    let (at, _) = unquoted(own.text).find(|&(_, character)| Lookalike::of(character).is_some())?;
    mended(code, lines, lines.before(own).len() + at)
}

/// The first curly quote in the rest of a line, which starts with a quote or `{{` that is not closed.
pub(super) fn curly_quote(rest: Excerpt) -> Option<Diagnostic> {
    let at = rest.text.find(|character| plain_quote(character).is_some())?;
    let fault = mended(&LOOKALIKE, rest, at)?;
    let (before, mut after) = (&rest.text[..at], rest.text[at..].chars());
    let quote = after.next().and_then(plain_quote)?;
    let closes = before.starts_with(quote) && !after.as_str().starts_with(char::is_alphanumeric);
    let span = fault.span()?;
    Some(match closes {
        true => fault.safe_fix(span, quote),
        false if before.starts_with("{{") => fault,
        false => fault.fix(span, quote),
    })
}

/// The fault of the lookalike at offset `at`. Its fix is safe where only one thing can have been
/// meant: for a space, a dash, an invisible character, or a quote that has its partner.
fn mended(code: &'static Code, lines: Excerpt, at: usize) -> Option<Diagnostic> {
    let found = lines.text[at..].chars().next()?;
    let (known, after) = (Lookalike::of(found)?, at + found.len_utf8());
    let span = lines.place(at, after);
    let fault = named(code, found, known, span);
    let line = lines.text[after..].split(is_line_end).next()?;
    let is_in_word = lines.text[..at].ends_with(char::is_alphanumeric);
    Some(match plain_quote(found) {
        None if found == '…' => fault,
        None => fault.safe_fix(span, known.plain),
        Some(quote) => match closing_quote(line, quote).filter(|_| !is_in_word) {
            Some((start, end)) => fault
                .safe_fix(lines.place(at, after + end), [quote, &line[..start], quote].concat()),
            None => fault,
        },
    })
}

/// Where the first quote of this kind starts and ends, curly or plain. A curly one before a letter
/// is an apostrophe.
fn closing_quote(line: &str, quote: &str) -> Option<(usize, usize)> {
    line.char_indices().find_map(|(at, character)| {
        let end = at + character.len_utf8();
        let is_curly = plain_quote(character) == Some(quote);
        let is_apostrophe = line[end..].starts_with(char::is_alphanumeric);
        (line[at..end] == *quote || is_curly && !is_apostrophe).then_some((at, end))
    })
}

fn plain_quote(character: char) -> Option<&'static str> {
    Some(Lookalike::of(character)?.plain).filter(|plain| matches!(*plain, "'" | "\""))
}

fn named(code: &'static Code, found: char, known: Lookalike, span: Span) -> Diagnostic {
    let message = format!("{} (U+{:04X}) cannot stand here", known.name, u32::from(found));
    code.at(span, message).help(known.help()).fix(span, known.plain)
}
