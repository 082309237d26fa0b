//! Statements as text, in the standard layout.
//!
//! Invariant: reading what is printed gives the same tokens and comments back.

use std::fmt::{self, Display, Formatter, Write};

use super::expression::Literal;
use super::statement::{Comment, Statement, Token, TokenKind};

/// A script in the standard layout, with no line break after its last line.
///
/// ```
/// use dslc_gemstep::{Arena, syntax};
///
/// let arena = Arena::new();
/// let script = syntax::parse("every  1.0[[\ndbgOut \"hi\"]]", &arena);
/// assert_eq!(syntax::print(script.statements), "every 1 [[\n  dbgOut 'hi'\n]]");
/// ```
pub fn print(statements: &[Statement]) -> String {
    let lines = fmt::from_fn(|f| {
        for (index, statement) in statements.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            write_statement(f, statement, 0)?;
        }
        Ok(())
    });
    lines.to_string()
}

fn write_statement(f: &mut Formatter, statement: &Statement, depth: usize) -> fmt::Result {
    if !statement.is_blank() {
        write_indent(f, depth)?;
    }
    let mut gap = "";
    for token in statement.tokens {
        f.write_str(std::mem::replace(&mut gap, " "))?;
        write_token(f, token, depth)?;
    }
    statement.comment.iter().try_for_each(|comment| write!(f, "{gap}{comment}"))
}

fn write_token(f: &mut Formatter, token: &Token, depth: usize) -> fmt::Result {
    match token.kind {
        TokenKind::Word(word) => f.write_str(word),
        TokenKind::Literal(literal) => literal.fmt(f),
        TokenKind::ObjRef(parts) => {
            let mut dot = "";
            parts.iter().try_for_each(|part| {
                f.write_str(std::mem::replace(&mut dot, "."))?;
                f.write_str(part.text)
            })
        }
        TokenKind::Expression(expression) => write_enclosed(f, "{{", expression.text, "}}"),
        TokenKind::Program(name) => write_enclosed(f, "[[", name, "]]"),
        TokenKind::Block(statements) => {
            f.write_str("[[\n")?;
            for statement in statements {
                write_statement(f, statement, depth + 1)?;
                f.write_char('\n')?;
            }
            write_indent(f, depth)?;
            f.write_str("]]")
        }
        TokenKind::Directive => f.write_char('#'),
        TokenKind::Invalid => f.write_char('?'),
    }
}

fn write_enclosed(f: &mut Formatter, open: &str, text: &str, close: &str) -> fmt::Result {
    match text {
        "" => write!(f, "{open} {close}"),
        _ => write!(f, "{open} {text} {close}"),
    }
}

fn write_indent(f: &mut Formatter, depth: usize) -> fmt::Result {
    (0..depth).try_for_each(|_| f.write_str("  "))
}

/// Single quotes, unless double ones save an escape.
fn write_string(f: &mut Formatter, text: &str) -> fmt::Result {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    f.write_char(quote)?;
    for character in text.chars() {
        match character {
            '\n' => f.write_str("\\n"),
            '\r' => f.write_str("\\r"),
            '\t' => f.write_str("\\t"),
            '\u{8}' => f.write_str("\\b"),
            '\u{b}' => f.write_str("\\v"),
            '\u{c}' => f.write_str("\\f"),
            _ if character == quote || character == '\\' => write!(f, "\\{character}"),
            _ => f.write_char(character),
        }?;
    }
    f.write_char(quote)
}

/// The literal as a script would spell it.
impl Display for Literal<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(value) => value.fmt(f),
            // JavaScript prints no sign on zero, but division can tell the two apart.
            Self::Number(zero) if *zero == 0.0 && zero.is_sign_negative() => f.write_str("-0"),
            Self::Number(number) => f.write_str(ryu_js::Buffer::new().format(*number)),
            Self::String(text) => write_string(f, text),
        }
    }
}

/// The token as a script would spell it.
impl Display for Token<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_token(f, self, 0)
    }
}

/// The comment with a space after its slashes, unless it has one or is a rule of slashes.
impl Display for Comment<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let is_cramped =
            self.text.starts_with(|first: char| first != '/' && !first.is_whitespace());
        write!(f, "//{}{}", if is_cramped { " " } else { "" }, self.text)
    }
}
