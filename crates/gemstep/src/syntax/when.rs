//! The shape of a `when` statement, and its key in the ConditionCache.
//!
//! Invariant: the checker, the runtime and the bundle all take a `when` apart here, so they agree on
//! which statements share a test.

use super::expression::Literal;
use super::statement::{Statement, Token, TokenKind};

/// A `when` statement, taken apart: `when A test [B] arguments... [[ ]]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct When<'a> {
    /// The word that names blueprint A.
    pub a: &'a Token<'a>,
    /// The word that names the test.
    pub test: &'a Token<'a>,
    /// The word that names blueprint B, in the paired form.
    pub b: Option<&'a Token<'a>>,
    /// What is passed to the test.
    pub arguments: &'a [Token<'a>],
    /// Everything from the first `[[` on. In a right statement, that is one block.
    pub body: &'a [Token<'a>],
}

impl<'a> When<'a> {
    /// Takes a statement apart, if it starts with `when` and two more words. A further bare word is
    /// blueprint B, so text that is passed to a single test needs quotes.
    pub fn of(statement: &'a Statement) -> Option<Self> {
        let [keyword, a, test, rest @ ..] = statement.tokens else {
            return None;
        };
        if keyword.word()? != "when" || a.word().is_none() || test.word().is_none() {
            return None;
        }
        let b = rest.first().filter(|token| token.word().is_some());
        let rest = &rest[usize::from(b.is_some())..];
        let is_body =
            |token: &Token| matches!(token.kind, TokenKind::Block(_) | TokenKind::Program(_));
        let (arguments, body) = rest.split_at(rest.iter().position(is_body).unwrap_or(rest.len()));
        Some(Self { a, test, b, arguments, body })
    }

    /// The ConditionCache key, such as `Bee|touches|Flower|10`. Test names ignore letter case, so the
    /// key has the name in lower case. Text is quoted, so that no two different tests share a key.
    pub fn key(&self) -> String {
        let word = |token: &'a Token| token.word().unwrap_or_default();
        let mut parts = vec![word(self.a).to_owned(), word(self.test).to_lowercase()];
        parts.extend(self.b.map(|b| word(b).to_owned()));
        parts.extend(self.arguments.iter().map(|argument| match &argument.kind {
            TokenKind::Word(word) => Literal::String(word).to_string(),
            _ => argument.to_string(),
        }));
        parts.join("|")
    }
}
