//! ScriptText as a tree: statements, tokens and expressions, with their places and comments.
//!
//! This module knows no keywords but `when`, and nothing of what words mean.
//!
//! ```
//! use dslc_gemstep::{Arena, syntax};
//!
//! let arena = Arena::new();
//! let script = syntax::parse("every 2 [[\n  prop energy sub 1 // hunger\n]]", &arena);
//! assert!(script.faults.is_empty());
//! let every = &script.statements[0];
//! let inner = &every.blocks().next().unwrap()[0];
//! assert_eq!((every.keyword(), inner.keyword()), (Some("every"), Some("prop")));
//! ```

mod arena;
mod arguments;
mod assembler;
pub(crate) mod codes;
mod expr;
mod expression;
mod marks;
mod mistakes;
mod origin;
mod parser;
mod plain;
mod print;
mod tree;
mod values;
mod when;

use dslc_diagnostics::Diagnostics;

pub use arena::Arena;
pub use expr::{BinaryOp, Expr, ExprKind, Literal, Name, UnaryOp};
pub(crate) use mistakes::{is_decimal_comma, misplaced_character};
pub(crate) use origin::Origin;
pub(crate) use parser::Parser;
pub use print::print;
pub use tree::{Comment, Expression, Statement, Token, TokenKind, walk};
pub use when::When;

/// What could be read of a script, and what could not.
#[derive(Clone, Debug, PartialEq)]
pub struct Script<'a> {
    /// The statements, with blank lines, comments and directives. Blank lines at either end are
    /// dropped, but an empty text has one.
    pub statements: &'a [Statement<'a>],
    /// At most one error for each line, and one for each expression.
    pub faults: Diagnostics,
}

/// Reads a script. Past one of the [`limits`](crate::limits), it gives that error and no statements.
pub fn parse<'a>(text: &'a str, arena: &'a Arena) -> Script<'a> {
    let mut parser = Parser::new(arena);
    let statements = parser.script(text, &Origin::default());
    Script { statements, faults: parser.into_faults() }
}

/// The faults that leave a script's tokens in doubt. An expression that does not parse is still a token.
pub(crate) fn token_faults(mut faults: Diagnostics) -> Diagnostics {
    faults.retain(|code| *code != codes::BAD_EXPRESSION);
    faults
}
