//! The shape and colour that stand for each blueprint.

use std::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

/// Each can be told apart on a dark stage and on a white chart.
const COLORS: [&str; 9] = [
    "#3d9df2", "#f08c00", "#37b24d", "#f06595", "#9775fa", "#15aabf", "#c9b400", "#fa5252",
    "#a1887f",
];

/// Outlines in a square of side 1 about the origin. With the colours they give 72 pairs.
const SHAPES: [&str; 8] = [
    "M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0-1 0z",
    "M0-.5 .5 .5h-1z",
    "M-.45-.45h.9v.9h-.9z",
    "M0-.5 .5 0 0 .5-.5 0z",
    "M0-.5 .15-.16 .5-.12 .24 .13 .31 .5 0 .32-.31 .5-.24 .13-.5-.12-.15-.16z",
    "M-.17-.5h.34v.33h.33v.34h-.33v.33h-.34v-.33h-.33v-.34h.33z",
    "M-.25-.45h.5l.25 .45-.25 .45h-.5l-.25-.45z",
    "M0 .5 .5-.5h-1z",
];

/// The colour of the blueprint, or the line of a chart, that has this number.
pub const fn color(number: usize) -> &'static str {
    COLORS[number % COLORS.len()]
}

/// A colour as `0xRRGGBB`. It is written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self(0xff_ffff);
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0 & 0xff_ffff)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a blueprint is shown.
#[derive(Clone, Copy, Serialize)]
pub struct Marker<'a> {
    pub name: &'a str,
    pub color: &'static str,
    pub shape: &'static str,
}

/// The blueprints, numbered in the order of the file. It serialises as their markers.
pub struct Markers(IndexSet<String, FxBuildHasher>);

impl Markers {
    pub fn new<'a>(blueprints: impl Iterator<Item = &'a str>) -> Self {
        Self(blueprints.map(str::to_owned).collect())
    }

    /// The global agent has none.
    pub fn number(&self, blueprint: &str) -> Option<usize> {
        self.0.get_index_of(blueprint)
    }

    pub fn get(&self, number: usize) -> Marker<'_> {
        Marker { name: &self.0[number], color: color(number), shape: SHAPES[number % SHAPES.len()] }
    }
}

impl Serialize for Markers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.len()).map(|number| self.get(number)))
    }
}
