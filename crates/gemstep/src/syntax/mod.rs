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
mod characters;
pub(crate) mod codes;
mod expression;
mod mistakes;
mod origin;
mod parser;
mod print;
mod statement;
mod when;

use dslc_diagnostics::Diagnostics;

pub use arena::Arena;
use characters::is_blank;
pub use expression::{BinaryOp, Expr, ExprKind, Literal, Name, UnaryOp};
pub(crate) use mistakes::{RANDOM, is_decimal_comma, misplaced_character};
use origin::Excerpt;
pub(crate) use origin::Origin;
pub(crate) use parser::Parser;
pub use print::print;
pub use statement::{Comment, Expression, Statement, Token, TokenKind, walk};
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
    Script { statements, faults: parser.faults }
}

/// Whether `text` can stand in a script as one bare word.
pub(crate) fn is_name(text: &str) -> bool {
    parse(text, &Arena::new()).statements.first().and_then(Statement::keyword) == Some(text)
}

/// Reads an expression that stands alone, with no braces.
///
/// ```
/// use dslc_gemstep::{Arena, syntax};
///
/// let arena = Arena::new();
/// let sum = syntax::parse_expression("1 + 2 * 3", &arena).unwrap();
/// assert_eq!(sum.children().count(), 2);
/// assert!(syntax::parse_expression("1 +", &arena).is_err());
/// ```
///
/// # Errors
///
/// Gives the first fault, with its place in `text`.
pub fn parse_expression<'a>(text: &'a str, arena: &'a Arena) -> Result<&'a Expr<'a>, Diagnostics> {
    parser::expression(Excerpt::whole(text, &Origin::default()).trim(is_blank), arena)
        .map(|tree| tree.root)
        .map_err(|fault| Diagnostics::from(*fault))
}
