//! The stage as it is drawn, and how much round it is in view. Lengths are in the stage's units.

use serde::Serialize;

use super::markers::Color;
use crate::document::Stage;

/// Projects keep legends and meters just off the stage. The view takes in this share of a side more,
/// at the most; what lies further out was put there to hide it.
const WIDEST_MARGIN: f64 = 0.4;
/// The share that it always takes in, so that a small agent at a wall is seen whole.
const LEAST_MARGIN: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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

    /// Of this size, and centred on the origin.
    pub fn centered(width: f64, height: f64) -> Self {
        Self { left: -width / 2.0, top: -height / 2.0, width, height }
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn longer_side(self) -> f64 {
        self.width.max(self.height)
    }

    /// The left, top, right and bottom, each moved outward by `margin`.
    fn edges(self, margin: f64) -> [f64; 4] {
        [self.left - margin, self.top - margin, self.right() + margin, self.bottom() + margin]
    }

    fn holds(self, x: f64, y: f64, margin: f64) -> bool {
        let [left, top, right, bottom] = self.edges(margin);
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }
}

#[derive(Serialize)]
pub struct Viewport {
    pub stage: Area,
    #[serde(skip)]
    pub view: Area,
    pub color: Color,
}

impl Viewport {
    pub fn of(&Stage { left, top, right, bottom, bgcolor, .. }: &Stage) -> Self {
        let stage =
            Area::between([left.min(right), top.min(bottom), left.max(right), top.max(bottom)]);
        let view = Area::between(stage.edges(stage.longer_side() * LEAST_MARGIN));
        Self { stage, view, color: Color(bgcolor.unwrap_or(0x122b2e)) }
    }

    pub fn is_on_stage(&self, x: f64, y: f64) -> bool {
        self.stage.holds(x, y, self.stage.longer_side() / 100.0)
    }

    /// Widens the view to show some areas about a place, unless that is far off the stage.
    pub fn reveal(&mut self, x: f64, y: f64, areas: impl Iterator<Item = Area>) {
        let side = self.stage.longer_side();
        if !self.stage.holds(x, y, side * WIDEST_MARGIN) {
            return;
        }
        let most = self.stage.edges(side * WIDEST_MARGIN);
        for area in areas {
            let (now, wanted) = (self.view.edges(0.0), area.edges(side * LEAST_MARGIN / 2.0));
            self.view = Area::between([
                now[0].min(x + wanted[0]).max(most[0]),
                now[1].min(y + wanted[1]).max(most[1]),
                now[2].max(x + wanted[2]).min(most[2]),
                now[3].max(y + wanted[3]).min(most[3]),
            ]);
        }
    }
}

/// To two decimals, which is finer than any screen shows.
pub fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
