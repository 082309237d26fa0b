//! Values as a replay keeps them.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::cast::css;
use crate::runtime::Value;

/// The most characters of a prop's text that are kept.
const MAX_TEXT: usize = 200;

/// A value as a page shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    Unset,
    Flag(bool),
    /// Finite.
    Number(f64),
    Color(u32),
    /// Behind a thin pointer, which keeps every sample small.
    Text(Rc<String>),
}

impl Sample {
    /// A whole number as it is, and any other to six digits, or two decimals if that is finer.
    pub fn number(number: f64) -> Self {
        if !number.is_finite() {
            return Self::text(ryu_js::Buffer::new().format(number));
        }
        if number.fract() == 0.0 || number.abs() < 1e-15 {
            return Self::Number(number);
        }
        let scale = 10_f64.powi((5 - number.abs().log10().floor() as i32).max(2));
        Self::Number((number * scale).round() / scale)
    }

    pub fn text(text: &str) -> Self {
        Self::Text(Rc::new(dslc_page::shorten(text, MAX_TEXT).into()))
    }

    /// The memory that keeping it takes, in units of the smallest change.
    #[inline]
    pub fn weight(&self) -> usize {
        if let Self::Text(text) = self { 2 + text.len() / 32 } else { 1 }
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Unset => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(number) => Value::Number(number).serialize(serializer),
            Self::Color(color) => serializer.serialize_str(&css(color)),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_what_a_reader_needs() {
        let numbers = [0.1 + 0.2, 1.0 / 3e6, 123_456.789, 9_007_199_254_740.0, f64::NEG_INFINITY];
        assert_eq!(
            serde_json::to_string(&numbers.map(Sample::number)).unwrap(),
            r#"[0.3,3.33333e-7,123456.79,9007199254740,"-Infinity"]"#
        );
    }
}
