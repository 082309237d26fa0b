//! Statements and their tokens.
//!
//! Invariant: every span counts bytes of the file, even where the script lies inside a project. A
//! comment is never among a statement's tokens, so it cannot be taken for an argument.

use dslc_diagnostics::Span;
use serde::Serialize;

use super::expression::{Expr, Literal, Name};

/// One line of a script, with the lines of any blocks that it opens.
///
/// A blank line has neither tokens nor a comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Statement<'a> {
    /// The keyword and its arguments.
    pub tokens: &'a [Token<'a>],
    /// The comment that stands alone on the line or ends the statement.
    pub comment: Option<Comment<'a>>,
}

/// A `//` comment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comment<'a> {
    /// What follows the slashes, with its leading space but no trailing space.
    pub text: &'a str,
    /// The slashes and the text.
    pub span: Span,
}

/// A keyword or an argument.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Token<'a> {
    /// What was written.
    pub kind: TokenKind<'a>,
    /// Where, with any quotes and brackets.
    pub span: Span,
}

/// The forms that a token takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenKind<'a> {
    /// A bare word: `energy`.
    Word(&'a str),
    /// `-1.5`, `'text'`, `true` or `null`, with signs and escapes worked out.
    Literal(Literal<'a>),
    /// Two or more words joined by dots: `Fish.energy`.
    ObjRef(&'a [Name<'a>]),
    /// `{{ a + 1 }}`.
    Expression(&'a Expression<'a>),
    /// `[[ name ]]` on one line, which names a stored program and is never code.
    Program(&'a str),
    /// The lines between `[[` and `]]`.
    Block(&'a [Statement<'a>]),
    /// The `#` that starts a directive.
    Directive,
    /// Text that could not be read. The parser has reported it.
    Invalid,
}

/// What stands between `{{` and `}}`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Expression<'a> {
    /// The text as typed, with its ends trimmed.
    pub text: &'a str,
    /// Its tree. `None` if it could not be read, which the parser has reported.
    pub tree: Option<&'a Expr<'a>>,
}

impl<'a> Statement<'a> {
    /// Whether there is nothing on the line.
    pub fn is_blank(&self) -> bool {
        self.tokens.is_empty() && self.comment.is_none()
    }

    /// Whether some token could not be read, so that the others may not be what was meant.
    pub fn is_broken(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.kind, TokenKind::Invalid))
    }

    /// Whether the line starts with `#`.
    pub fn is_directive(&self) -> bool {
        self.tokens.first().is_some_and(|token| matches!(token.kind, TokenKind::Directive))
    }

    /// The first token, if it is a word.
    pub fn keyword(&self) -> Option<&'a str> {
        self.tokens.first()?.word()
    }

    /// The tokens after the first.
    pub fn arguments(&self) -> &'a [Token<'a>] {
        self.tokens.get(1..).unwrap_or_default()
    }

    /// The statements of each block, in order.
    pub fn blocks(&self) -> impl Iterator<Item = &'a [Statement<'a>]> + use<'a> {
        self.tokens.iter().filter_map(Token::block)
    }

    /// From the first token to the last. `None` for a blank line or a lone comment.
    pub fn span(&self) -> Option<Span> {
        Some(self.tokens.first()?.span.to(self.tokens.last()?.span))
    }

    /// From the first token to the end of the comment, if there is one. `None` for a blank line.
    pub fn span_with_comment(&self) -> Option<Span> {
        self.span().into_iter().chain(self.comment.map(|comment| comment.span)).reduce(Span::to)
    }
}

impl<'a> Token<'a> {
    /// The text of a bare word.
    pub fn word(&self) -> Option<&'a str> {
        match self.kind {
            TokenKind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The statements of a block.
    pub fn block(&self) -> Option<&'a [Statement<'a>]> {
        match self.kind {
            TokenKind::Block(statements) => Some(statements),
            _ => None,
        }
    }

    /// A bare word with its place.
    pub fn name(&self) -> Option<Name<'a>> {
        Some(Name { text: self.word()?, span: self.span })
    }
}

/// Calls `visit` on every statement, each before those inside its blocks.
pub fn walk<'a>(statements: &'a [Statement<'a>], visit: &mut impl FnMut(&'a Statement<'a>)) {
    for statement in statements {
        visit(statement);
        statement.blocks().for_each(|block| walk(block, visit));
    }
}
