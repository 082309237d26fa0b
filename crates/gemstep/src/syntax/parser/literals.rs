//! The values of literals, which statements and expressions share.

use crate::syntax::{Arena, Literal, UnaryOp};

/// The value of a `constant`.
pub(super) fn constant(text: &str) -> Literal<'static> {
    text.parse().map_or(Literal::Null, Literal::Boolean)
}

/// The value of a `number`, unless it is too large to have one.
pub(super) fn number(text: &str) -> Option<Literal<'static>> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).map(Literal::Number)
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

/// The value with a sign folded into it. Text takes no sign.
pub(super) fn signed(sign: UnaryOp, value: Literal) -> Option<Literal<'static>> {
    let number = match value {
        Literal::Number(number) => number,
        Literal::Boolean(value) => f64::from(value),
        Literal::Null => 0.0,
        Literal::String(_) => return None,
    };
    Some(match sign {
        UnaryOp::Negate => Literal::Number(-number),
        UnaryOp::Plus => Literal::Number(number),
        UnaryOp::Not => Literal::Boolean(number == 0.0),
        UnaryOp::BitNot => Literal::Number(f64::from(!((number % 4_294_967_296.0) as i64 as i32))),
    })
}
