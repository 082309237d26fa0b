//! A name as a script gives it.

use dslc_diagnostics::Span;

use crate::syntax::{Literal, Name, Token, TokenKind};

/// A name, bare or quoted.
#[derive(Clone, Copy, Debug)]
pub struct Word<'d> {
    pub text: &'d str,
    pub span: Span,
}

impl<'d> Word<'d> {
    pub fn of(token: &'d Token) -> Option<Self> {
        match &token.kind {
            TokenKind::Word(text) => Some(Self { text, span: token.span }),
            TokenKind::Literal(Literal::String(text)) => Some(Self::in_quotes(text, token.span)),
            _ => None,
        }
    }

    /// The name within its quotes, which in a project may each have a backslash.
    pub fn in_quotes(text: &'d str, span: Span) -> Self {
        let quote = match span.range().len().saturating_sub(text.len()) {
            4 if !text.contains(['"', '\'', '\\'])
                && !text.contains(char::is_control)
                && text.is_ascii() =>
            {
                2
            }
            2 => 1,
            _ => 0,
        };
        Self { text, span: Span { start: span.start + quote, end: span.end - quote } }
    }
}

impl<'d> From<&Name<'d>> for Word<'d> {
    fn from(name: &Name<'d>) -> Self {
        Self { text: name.text, span: name.span }
    }
}
