//! Values as the library's users see them.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::error::Result;
use super::state::Heap;
use crate::program::{Kind, Val};

/// What a prop holds. A prop's type only chooses its methods, so any prop can hold any value.
///
/// In JSON, a value that is unset or not finite is `null`, and a whole number has no point.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// JavaScript's `null`, which `clear` leaves in a number.
    Null,
    /// No value: JavaScript's `undefined`.
    #[default]
    Unset,
    /// `true` or `false`.
    Boolean(bool),
    /// A number.
    Number(f64),
    /// Text. A list, an agent or a prop that a script has stored is shown as text too.
    Text(String),
}

impl Value {
    /// The number, if the value is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn unpack(value: Val, heap: &Heap) -> Self {
        match value.kind() {
            Kind::Number(number) => Self::Number(number),
            Kind::Unset => Self::Unset,
            Kind::Null => Self::Null,
            Kind::Boolean(boolean) => Self::Boolean(boolean),
            _ => Self::Text(heap.shown(value).into_owned()),
        }
    }

    pub(super) fn pack(&self, heap: &mut Heap) -> Result<Val> {
        Ok(match self {
            Self::Unset => Val::UNSET,
            Self::Null => Val::NULL,
            Self::Boolean(boolean) => (*boolean).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => heap.new_text(text)?,
        })
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(boolean: bool) -> Self {
        Self::Boolean(boolean)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// As JavaScript turns the value into text.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("undefined"),
            Self::Null => f.write_str("null"),
            Self::Boolean(boolean) => boolean.fmt(f),
            Self::Number(number) => f.write_str(ryu_js::Buffer::new().format(*number)),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Value {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match *self {
            Self::Unset | Self::Null => serializer.serialize_none(),
            Self::Boolean(boolean) => serializer.serialize_bool(boolean),
            Self::Number(number)
                if number.abs() < EXACT_BELOW && number as i64 as f64 == number =>
            {
                serializer.serialize_i64(number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}
