//! The plain values in tokens and bundles.

use serde::{Serialize, Serializer};

use crate::syntax::Literal;

/// A [`Literal`] that owns its text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar {
    Text(Box<str>),
    Other(Literal<'static>),
}

impl From<Literal<'_>> for Scalar {
    fn from(literal: Literal) -> Self {
        Self::Other(match literal {
            Literal::String(text) => return Self::Text(text.into()),
            Literal::Null => Literal::Null,
            Literal::Boolean(value) => Literal::Boolean(value),
            Literal::Number(number) => Literal::Number(number),
        })
    }
}

impl Serialize for Scalar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Other(literal) => literal.serialize(serializer),
        }
    }
}
