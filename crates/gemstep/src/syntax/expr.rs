//! Expression trees, and the names and literals that they share with statements.
//!
//! Invariant: no tree is taller than [`MAX_EXPRESSION_DEPTH`](crate::limits::MAX_EXPRESSION_DEPTH),
//! so code may recurse over one.

use dslc_diagnostics::Span;
use serde::{Deserialize, Serialize, Serializer};

/// An owned string that holds short text without allocating. It derefs to `str`.
pub type Text = compact_str::CompactString;

/// A word and its place in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    /// The word.
    pub text: Text,
    /// Its place.
    pub span: Span,
}

/// A value that is written out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// A finite number.
    #[serde(serialize_with = "serialize_number")]
    Number(f64),
    /// Quoted text, with its escapes decoded.
    String(Text),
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    /// What the node computes.
    pub kind: ExprKind,
    /// Its text.
    pub span: Span,
}

/// The forms that an expression takes. Parentheses leave no node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExprKind {
    /// A value, and how it was spelled.
    Literal(Literal, Text),
    /// A name as written: `character` is not yet `agent`.
    Name(Text),
    /// `this`.
    This,
    /// `[a, b]`.
    Array(Vec<Expr>),
    /// `-a`.
    Unary(UnaryOp, Box<Expr>),
    /// `a + b`, and also `&&` and `||`.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `test ? yes : no`, in that order.
    Conditional(Box<[Expr; 3]>),
    /// `object.name`.
    Member(Box<Expr>, Name),
    /// `object[index]`.
    Index(Box<Expr>, Box<Expr>),
    /// `callee(arguments)`.
    Call(Box<Expr>, Vec<Expr>),
}

impl Expr {
    /// The nodes directly below this one, in reading order.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match &self.kind {
            ExprKind::Literal(..) | ExprKind::Name(_) | ExprKind::This => (None, &[]),
            ExprKind::Array(elements) => (None, elements),
            ExprKind::Conditional(parts) => (None, &parts[..]),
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
