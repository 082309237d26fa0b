//! Where an agent's label stands, and how its lines are broken.

use std::borrow::Cow;

use dslc_page::{shorten, wrap};
use serde::Serialize;

use super::markers::Color;
use super::viewport::{Area, rounded};
use crate::runtime::Appearance;

/// The most characters of a label.
const MAX_LABEL: usize = 600;
/// The width of a typical character, in ems.
const CHARACTER_WIDTH: f64 = 0.55;
/// From one baseline to the next, in ems.
pub const LINE_HEIGHT: f64 = 1.3;
/// From the top of a line to its baseline, in ems.
const ASCENT: f64 = 1.05;
/// Between a body and a label above or below it. Projects place the captions of their keys by this.
const GAP: f64 = 5.0;

/// The bits of Graphing's `textAlign`.
mod align {
    pub const TOP: u32 = 1;
    pub const MIDDLE: u32 = 2;
    pub const LEFT: u32 = 8;
    pub const RIGHT: u32 = 32;
}

/// The bits of Graphing's `textJustify`.
mod justify {
    pub const LEFT: u32 = 1;
    pub const RIGHT: u32 = 4;
}

/// Which part of each line stands at a text's `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of a line that lies to its left.
    const fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// How a text is set, about an agent's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TextStyle {
    pub x: f64,
    /// The first baseline.
    pub y: f64,
    pub anchor: Anchor,
    pub size: f64,
    pub color: Color,
}

impl TextStyle {
    /// About the room that a text takes.
    pub fn area(self, text: &str) -> Area {
        let (width, height) = extent(text, self.size);
        let left = self.x - width * self.anchor.share();
        Area { left, top: self.y - self.size * ASCENT, width, height }
    }
}

/// An agent's label, with line feeds between its lines, and its place beside the `body`.
pub fn label<'a>(look: Appearance<'a>, body: Area) -> Option<(Cow<'a, str>, TextStyle)> {
    let mut text = look.label.filter(|text| !text.trim().is_empty())?;
    let size = rounded(look.font_size.clamp(1.0, 1000.0));
    let columns = (look.wrap_width / (size * CHARACTER_WIDTH)) as usize;
    if text.len() > columns.min(MAX_LABEL) {
        text = wrap(&shorten(&text, MAX_LABEL), columns).join("\n").into();
    }
    let (width, height) = extent(&text, size);
    let (edge, outward) = match look.text_align {
        bits if bits & align::RIGHT != 0 => (body.right(), Anchor::Start),
        bits if bits & align::LEFT != 0 => (body.left, Anchor::End),
        _ => (0.0, Anchor::Middle),
    };
    let anchor = match look.text_justify {
        _ if !text.contains('\n') => outward,
        bits if bits & justify::RIGHT != 0 => Anchor::End,
        bits if bits & justify::LEFT != 0 => Anchor::Start,
        _ => Anchor::Middle,
    };
    let top = match look.text_align {
        bits if bits & align::MIDDLE != 0 => -height / 2.0,
        bits if bits & align::TOP != 0 => body.top - GAP - height,
        _ => body.bottom() + GAP,
    };
    let style = TextStyle {
        x: rounded(edge + width * (anchor.share() - outward.share())),
        y: rounded(top + size * ASCENT),
        anchor,
        size,
        color: look.text_color.map_or(Color::WHITE, Color),
    };
    Some((text, style))
}

/// About the width and height of a text.
fn extent(text: &str, size: f64) -> (f64, f64) {
    let (columns, rows) = (text.split('\n'))
        .fold((0, 0), |(columns, rows), line| (line.chars().count().max(columns), rows + 1));
    (columns as f64 * size * CHARACTER_WIDTH, f64::from(rows) * size * LINE_HEIGHT)
}
