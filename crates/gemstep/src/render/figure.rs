//! How one agent is drawn at one moment. The page and the SVG picture both draw from this.

use std::borrow::Cow;

use dslc_page::{shorten, wrap};

use super::floor::Floor;
use super::wardrobe::{PoseId, Wardrobe};
use crate::runtime::Appearance;

/// A shape is at least this share of the stage's longer side, so that it can be seen and clicked.
const LEAST_SHAPE: f64 = 1.0 / 50.0;
/// The share that an agent with no costume, and so no size, is given.
const MARKER: f64 = 1.0 / 32.0;
/// The most characters of a label.
const MAX_LABEL: usize = 600;
/// The width of a typical character, in ems.
const CHARACTER_WIDTH: f64 = 0.6;

/// The bits of Graphing's `textAlign`.
mod align {
    pub const TOP: u32 = 1;
    pub const MIDDLE: u32 = 2;
    pub const LEFT: u32 = 8;
    pub const RIGHT: u32 = 32;
}

/// Lengths are in the stage's units, and `x` and `y` are the centre. Every number is finite.
pub struct Figure<'a> {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Higher layers are drawn later.
    pub layer: f64,
    /// Radians, clockwise.
    pub rotation: f64,
    /// Of the body alone. It is 0 for an agent that is not visible.
    pub opacity: f64,
    pub pose: Option<PoseId>,
    pub tint: Option<u32>,
    pub flip_x: bool,
    pub flip_y: bool,
    pub glows: bool,
    pub inert: bool,
    pub label: Option<Label<'a>>,
    pub meter: Option<Meter>,
}

pub struct Label<'a> {
    /// Its lines, joined by line feeds.
    pub text: Cow<'a, str>,
    pub size: f64,
    pub color: u32,
    /// Left of the body, over it or right of it: -1, 0 or 1.
    pub across: i8,
    /// Above the body, over it or below it.
    pub down: i8,
}

pub struct Meter {
    /// From 0 to 1.
    pub level: f64,
    pub color: u32,
    pub is_large: bool,
}

impl<'a> Figure<'a> {
    /// Also finds its sprite, and brings it into view.
    #[inline]
    pub fn of(look: Appearance<'a>, floor: &mut Floor, wardrobe: &mut Wardrobe) -> Self {
        let is_shown = look.visible;
        let side = floor.stage.longer_side();
        let has_costume = look.costume.is_some();
        let costume = look.costume.as_deref().filter(|_| is_shown);
        let pose = costume.and_then(|costume| wardrobe.pose(costume, look.frame));
        let (width, height) = match (bounded(look.width), bounded(look.height)) {
            size if pose.is_some() => size,
            (width, height) if has_costume && width.max(height) >= LEAST_SHAPE * side => {
                (width, height)
            }
            _ if has_costume => (LEAST_SHAPE * side, LEAST_SHAPE * side),
            _ => (MARKER * side, MARKER * side),
        };
        let meter = look.meter.filter(|_| is_shown).map(|level| Meter {
            level,
            color: look.meter_color.filter(|&color| color != 0).unwrap_or(0xff6600),
            is_large: look.meter_is_large,
        });
        let figure = Self {
            x: bounded(look.x),
            y: bounded(look.y),
            width,
            height,
            layer: bounded(look.z_index),
            rotation: bounded(look.orientation),
            opacity: if is_shown { look.alpha } else { 0.0 },
            pose,
            tint: look.color,
            flip_x: look.flip_x,
            flip_y: look.flip_y,
            glows: look.glowing,
            inert: look.inert,
            meter,
            label: if is_shown { Label::of(look) } else { None },
        };
        if is_shown && floor.is_in_wings(figure.x, figure.y) {
            let (across, down) = figure.reach();
            floor.reveal(figure.x, figure.y, across, down);
        }
        figure
    }

    /// About how far it reaches from its centre, across and down, with its label and meter.
    fn reach(&self) -> (f64, f64) {
        let meter = self.meter.as_ref().map_or(0.0, |_| 40.0);
        let (across, down) = ((self.width / 2.0).max(meter), (self.height / 2.0).max(meter));
        let Some(Label { text, size, across: side, .. }) = &self.label else {
            return (across, down);
        };
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f64;
        let length = (columns + 2.0) * size * CHARACTER_WIDTH;
        let across = if *side == 0 { across.max(length / 2.0) } else { across + length };
        (across, down + text.lines().count() as f64 * size * 1.2)
    }
}

impl<'a> Label<'a> {
    fn of(look: Appearance<'a>) -> Option<Self> {
        let mut text = look.label.filter(|text| !text.trim().is_empty())?;
        let size = look.font_size.clamp(1.0, 1000.0);
        let columns = (look.wrap_width / (size * CHARACTER_WIDTH)) as usize;
        if text.len() > columns.min(MAX_LABEL) {
            text = wrap(&shorten(&text, MAX_LABEL), columns).join("\n").into();
        }
        let has = |bit: u32| i8::from(look.text_align & bit != 0);
        Some(Self {
            text,
            size,
            color: look.text_color.unwrap_or(0xffffff),
            across: has(align::RIGHT) - has(align::LEFT),
            down: if has(align::TOP) == 1 { -1 } else { 1 - has(align::MIDDLE) },
        })
    }
}

/// Scripts can compute anything. What is vast counts as merely far, so that sums stay finite.
fn bounded(number: f64) -> f64 {
    number.clamp(-1e9, 1e9)
}
