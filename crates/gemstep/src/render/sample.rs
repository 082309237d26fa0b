//! Values as a replay keeps them.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::figure::{Cone, Meter};
use super::graph::Graph;
use super::label::TextStyle;
use super::markers::Color;
use super::scene::Messages;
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
    Color(Color),
    /// Behind a thin pointer, which keeps every sample small.
    Text(Rc<String>),
    Part(Rc<Part>),
}

/// A value that changes seldom, and is kept whole when it does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Part {
    Label(TextStyle),
    Meter(Meter),
    Cone(Cone),
    Graph(Box<Graph>),
    Messages(Messages),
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

    pub fn part(part: Option<Part>) -> Self {
        part.map_or(Self::Unset, |part| Self::Part(Rc::new(part)))
    }

    /// The memory that keeping it takes, in units of the smallest change.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) => 2 + text.len() / 32,
            Self::Part(part) => match &**part {
                Part::Graph(graph) => 10 + graph.heights.len() / 16 + 4 * graph.captions.len(),
                Part::Messages(it) => 4 + it.texts.iter().map(String::len).sum::<usize>() / 32,
                _ => 4,
            },
            _ => 1,
        }
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Unset => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(number) => Value::Number(number).serialize(serializer),
            Self::Color(color) => color.serialize(serializer),
            Self::Part(ref part) => part.serialize(serializer),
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
