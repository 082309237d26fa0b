//! The shape and colour that stand for each blueprint.

use indexmap::IndexSet;
use maud::{Markup, html};
use rustc_hash::FxBuildHasher;
use serde::Serialize;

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

/// `0xRRGGBB` as `#rrggbb`.
pub fn css(color: u32) -> String {
    format!("#{:06x}", color & 0xff_ffff)
}

/// How a blueprint is shown.
#[derive(Clone, Copy, Serialize)]
pub struct Role<'a> {
    pub name: &'a str,
    pub color: &'static str,
    pub shape: &'static str,
}

impl Role<'_> {
    /// Its shape, filling a square of side 1 about the origin.
    pub fn badge(self) -> Markup {
        html! { path d=(self.shape) fill=(self.color) {} }
    }
}

/// The blueprints, numbered in the order in which they are met.
#[derive(Default)]
pub struct Cast(IndexSet<String, FxBuildHasher>);

impl Cast {
    pub fn number(&mut self, blueprint: &str) -> usize {
        self.0.get_index_of(blueprint).unwrap_or_else(|| self.0.insert_full(blueprint.to_owned()).0)
    }

    pub fn role(&self, number: usize) -> Role<'_> {
        let (color, shape) = (COLORS[number % COLORS.len()], SHAPES[number % SHAPES.len()]);
        Role { name: &self.0[number], color, shape }
    }

    pub fn roles(&self) -> impl Iterator<Item = Role<'_>> {
        (0..self.0.len()).map(|number| self.role(number))
    }
}
