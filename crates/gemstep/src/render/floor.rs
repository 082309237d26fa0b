//! The stage as it is drawn, and how much round it is in view. Lengths are in the stage's units.

use serde::Serialize;

use super::cast::css;
use crate::document::Stage;

/// Projects keep legends and meters just off the stage. The view takes in this share of a side more,
/// at the most; what lies further out was put there to hide it.
const WINGS: f64 = 0.4;
/// The share that it always takes in, so that a small agent at a wall is seen whole.
const RIM: f64 = 0.02;

#[derive(Clone, Copy, Serialize)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    fn between([left, top, right, bottom]: [f64; 4]) -> Self {
        Self { left, top, width: (right - left).max(1.0), height: (bottom - top).max(1.0) }
    }

    pub fn longer_side(self) -> f64 {
        self.width.max(self.height)
    }

    /// The left, top, right and bottom, each moved outward by `margin`.
    fn edges(self, margin: f64) -> [f64; 4] {
        let Self { left, top, width, height } = self;
        [left - margin, top - margin, left + width + margin, top + height + margin]
    }

    fn holds(self, x: f64, y: f64, margin: f64) -> bool {
        let [left, top, right, bottom] = self.edges(margin);
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }
}

#[derive(Serialize)]
pub struct Floor {
    pub stage: Area,
    pub view: Area,
    pub color: String,
}

impl Floor {
    pub fn of(&Stage { left, top, right, bottom, bgcolor, .. }: &Stage) -> Self {
        let stage =
            Area::between([left.min(right), top.min(bottom), left.max(right), top.max(bottom)]);
        let view = Area::between(stage.edges(stage.longer_side() * RIM));
        Self { stage, view, color: css(bgcolor.unwrap_or(0x122b2e)) }
    }

    /// Whether a place is just off the stage.
    pub fn is_in_wings(&self, x: f64, y: f64) -> bool {
        let side = self.stage.longer_side();
        !self.stage.holds(x, y, side / 100.0) && self.stage.holds(x, y, side * WINGS)
    }

    /// Widens the view to show a box about a place.
    pub fn reveal(&mut self, x: f64, y: f64, half_width: f64, half_height: f64) {
        let (now, most) =
            (self.view.edges(0.0), self.stage.edges(self.stage.longer_side() * WINGS));
        self.view = Area::between([
            now[0].min(x - half_width).max(most[0]),
            now[1].min(y - half_height).max(most[1]),
            now[2].max(x + half_width).min(most[2]),
            now[3].max(y + half_height).min(most[3]),
        ]);
    }
}
