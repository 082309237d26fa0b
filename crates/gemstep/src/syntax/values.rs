//! The values of the tokens that hold no other: words, objrefs, numbers and strings.

use dslc_diagnostics::{Diagnostic, Span, quoted};
use smallvec::SmallVec;

use super::arena::Arena;
use super::codes::{BAD_NUMBER, BAD_REFERENCE, BAD_SIGN};
use super::expr::{Literal, Name};
use super::mistakes;
use super::origin::Excerpt;
use super::tree::TokenKind;

/// A value, or why the text has none. The box keeps the common case small.
pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

/// Whether a character separates tokens.
pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r')
}

/// White space of any kind, as it is trimmed from the ends of a line.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// `true`, `false` or `null`.
#[inline]
pub(super) fn reserved(word: &str) -> Option<Literal<'static>> {
    match word {
        "true" => Some(Literal::Boolean(true)),
        "false" => Some(Literal::Boolean(false)),
        "null" => Some(Literal::Null),
        _ => None,
    }
}

/// A run of letters, digits and dots that starts with a letter.
pub(super) fn word<'a>(word: Excerpt<'a, '_>, arena: &'a Arena) -> Read<TokenKind<'a>> {
    match mistakes::lookalike(word) {
        Some(fault) => Err(fault.into()),
        None if word.text.contains('.') => objref(word, arena),
        None => Ok(bare_word(word.text)),
    }
}

/// A word with no dot and no lookalike.
#[inline]
pub(super) fn bare_word(text: &str) -> TokenKind<'_> {
    reserved(text).map_or(TokenKind::Word(text), TokenKind::Literal)
}

fn objref<'a>(whole: Excerpt<'a, '_>, arena: &'a Arena) -> Read<TokenKind<'a>> {
    let mut parts = SmallVec::<[Name; 3]>::new();
    let mut start = 0;
    for bytes in whole.text.as_bytes().split(|&byte| byte == b'.') {
        let part = whole.part(start, start + bytes.len());
        if bytes.first().is_none_or(u8::is_ascii_digit) || reserved(part.text).is_some() {
            return Err(bad_part(whole, part.text).into());
        }
        parts.push(Name { text: part.text, span: part.span() });
        start += bytes.len() + 1;
    }
    Ok(TokenKind::ObjRef(arena.list(&parts)))
}

fn bad_part(whole: Excerpt, part: &str) -> Diagnostic {
    let message = match part {
        "" => format!("a name is missing after a dot in {}", quoted(whole.text)),
        _ => format!("{} cannot be part of a dotted name", quoted(part)),
    };
    BAD_REFERENCE
        .at(whole.span(), message)
        .help("join names with dots and no spaces: `Fish.energy`")
}

/// The value of a number as the grammar spells it, unless it is too large to have one.
#[inline]
pub(super) fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn number(number: Excerpt) -> Read<TokenKind<'static>> {
    let value = finite(number.text).ok_or_else(|| {
        BAD_NUMBER
            .at(number.span(), format!("{} is too large a number", quoted(number.text)))
            .help("numbers go up to about 1e308")
    })?;
    Ok(TokenKind::Literal(Literal::Number(value)))
}

/// The text between a string's quotes, with its escapes decoded.
pub(super) fn string<'a>(with_quotes: &'a str, arena: &'a Arena) -> Literal<'a> {
    let inside = &with_quotes[1..with_quotes.len() - 1];
    if !inside.contains('\\') {
        return Literal::String(inside);
    }
    let mut text = String::with_capacity(inside.len());
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        text.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('v') => '\u{b}',
            Some(escaped) => escaped,
            None => character,
        });
    }
    Literal::String(arena.text(&text))
}

/// Folds `signs`, which may include `(`, into the token that follows them.
pub(super) fn signed<'a>(
    signs: &str,
    token: TokenKind<'a>,
    closers: &str,
    span: Span,
) -> Read<TokenKind<'a>> {
    if signs.matches('(').count() != closers.matches(')').count() {
        return Err(mistakes::arithmetic(span, "parentheses here can hold only one value").into());
    }
    let mut signs = signs.chars().rev().filter(|&sign| sign != '(' && !is_space(sign));
    signs.try_fold(token, |token, sign| {
        let number = match token {
            TokenKind::Literal(Literal::Number(number)) => number,
            TokenKind::Literal(Literal::Boolean(value)) => f64::from(value),
            TokenKind::Literal(Literal::Null) => 0.0,
            _ => {
                return Err(BAD_SIGN
                    .at(span, format!("`{sign}` can only stand before a number here"))
                    .help("to calculate, use braces: `{{ a - b }}`; put text with a dash in quotes")
                    .into());
            }
        };
        Ok(TokenKind::Literal(match sign {
            '-' => Literal::Number(-number),
            '!' => Literal::Boolean(number == 0.0),
            '~' => Literal::Number(f64::from(!((number % 4_294_967_296.0) as i64 as i32))),
            _ => Literal::Number(number),
        }))
    })
}
