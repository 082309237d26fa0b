//! Expression trees, and the names and literals that they share with statements.
//!
//! Invariant: no tree is taller than [`MAX_EXPRESSION_DEPTH`](crate::limits::MAX_EXPRESSION_DEPTH),
//! so code may recurse over one.

use dslc_diagnostics::Span;
use serde::{Deserialize, Serialize, Serializer};

/// A word and its place in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Name<'a> {
    /// The word.
    pub text: &'a str,
    /// Its place.
    pub span: Span,
}

/// A value that is written out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Literal<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// A finite number.
    #[serde(serialize_with = "serialize_number")]
    Number(f64),
    /// Quoted text, with its escapes decoded.
    String(&'a str),
}

/// Writes a whole number with no fraction, as JavaScript does.
fn serialize_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}

/// A node of an expression's tree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Expr<'a> {
    /// What the node computes.
    pub kind: ExprKind<'a>,
    /// Its text.
    pub span: Span,
}

/// The forms that an expression takes. Parentheses leave no node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ExprKind<'a> {
    /// A value, and how it was spelled.
    Literal(Literal<'a>, &'a str),
    /// A name as written: `character` is not yet `agent`.
    Name(&'a str),
    /// `this`.
    This,
    /// `[a, b]`.
    Array(&'a [Expr<'a>]),
    /// `-a`.
    Unary(UnaryOp, &'a Expr<'a>),
    /// `a + b`, and also `&&` and `||`.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `test ? yes : no`, in that order.
    Conditional(&'a [Expr<'a>; 3]),
    /// `object.name`.
    Member(&'a Expr<'a>, Name<'a>),
    /// `object[index]`.
    Index(&'a Expr<'a>, &'a Expr<'a>),
    /// `callee(arguments)`.
    Call(&'a Expr<'a>, &'a [Expr<'a>]),
}

impl<'a> Expr<'a> {
    /// The nodes directly below this one, in reading order.
    pub fn children(&self) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match self.kind {
            ExprKind::Literal(..) | ExprKind::Name(_) | ExprKind::This => (None, &[]),
            ExprKind::Array(elements) => (None, elements),
            ExprKind::Conditional(parts) => (None, parts),
            ExprKind::Unary(_, inner) | ExprKind::Member(inner, _) => (Some(inner), &[]),
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
                (Some(left), std::slice::from_ref(right))
            }
            ExprKind::Call(callee, arguments) => (Some(callee), arguments),
        };
        first.into_iter().chain(rest)
    }
}

/// Declares an enum of operators together with their spellings.
macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $symbol:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $symbol, "`")] #[serde(rename = $symbol)] $variant),+
        }

        impl $name {
            /// How the operator is written.
            pub fn symbol(self) -> &'static str {
                match self { $(Self::$variant => $symbol),+ }
            }

            /// The operator that is written as `symbol`.
            pub fn from_symbol(symbol: &str) -> Option<Self> {
                match symbol { $($symbol => Some(Self::$variant),)+ _ => None }
            }
        }
    };
}

operators! {
    /// An operator that stands before its operand.
    UnaryOp { Negate "-", Plus "+", Not "!", BitNot "~" }
}

operators! {
    /// An operator that stands between its operands.
    BinaryOp {
        Or "||", And "&&", BitOr "|", BitXor "^", BitAnd "&",
        Equal "==", NotEqual "!=", StrictEqual "===", StrictNotEqual "!==",
        Less "<", Greater ">", LessOrEqual "<=", GreaterOrEqual ">=",
        ShiftLeft "<<", ShiftRight ">>", ShiftRightUnsigned ">>>",
        Add "+", Subtract "-", Multiply "*", Divide "/", Remainder "%",
    }
}

impl BinaryOp {
    /// How tightly the operator binds, from 1 for `||` up. All group to the left.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::BitOr => 3,
            Self::BitXor => 4,
            Self::BitAnd => 5,
            Self::Equal | Self::NotEqual | Self::StrictEqual | Self::StrictNotEqual => 6,
            Self::Less | Self::Greater | Self::LessOrEqual | Self::GreaterOrEqual => 7,
            Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightUnsigned => 8,
            Self::Add | Self::Subtract => 9,
            Self::Multiply | Self::Divide | Self::Remainder => 10,
        }
    }
}
