//! Boxes, and what a group of them has in common.

use crate::program::Row;
use crate::runtime::sprites::Size;

/// An upright box that belongs to an agent.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub row: Row,
    pub center: [f64; 2],
    /// Half the width and half the height.
    pub reach: [f64; 2],
}

impl Area {
    #[inline]
    pub fn new(row: Row, center: [f64; 2], size: Size) -> Self {
        Self { row, center, reach: [size.width / 2.0, size.height / 2.0] }
    }

    #[inline]
    pub fn square(row: Row, center: [f64; 2], reach: f64) -> Self {
        Self { row, center, reach: [reach; 2] }
    }

    /// How far off the centre of a box of some reach can be and touch this one, with slack for the
    /// rounding in callers' own tests.
    #[inline(always)]
    pub(super) fn reach_with(&self, axis: usize, other: f64) -> f64 {
        let reach = self.reach[axis] + other;
        reach + (reach + self.center[axis].abs()) * 1e-12
    }

    /// Compares bits, which is quicker than comparing numbers.
    #[inline(always)]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let same = |one: f64, other: f64| one.to_bits() == other.to_bits();
        let on = |axis: usize| {
            same(self.center[axis], other.center[axis]) && same(self.reach[axis], other.reach[axis])
        };
        on(0) && on(1) && self.row == other.row
    }

    #[inline]
    pub fn distance(&self, other: &Self) -> f64 {
        distance(self.center, other.center)
    }
}

#[inline]
pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    squared_distance(a, b).sqrt()
}

#[inline]
pub fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    let (across, down) = (a[0] - b[0], a[1] - b[1]);
    across * across + down * down
}

/// The largest square whose root is at most `distance`, so that a search need take no roots.
pub fn squared_limit(distance: f64) -> f64 {
    if distance < 0.0 {
        return -1.0;
    }
    let mut square = distance * distance;
    while square.sqrt() > distance {
        square = square.next_down();
    }
    while square < f64::INFINITY && square.next_up().sqrt() <= distance {
        square = square.next_up();
    }
    square
}

/// The bounds of a group of boxes, by which a search can pass over all of them at once.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The least and the greatest centre on each axis.
    pub low: [f64; 2],
    pub high: [f64; 2],
    /// The largest reach on each axis.
    pub reach: [f64; 2],
    oldest: Row,
}

impl Bounds {
    pub fn of<'a>(areas: impl Iterator<Item = &'a Area>) -> Self {
        let (low, high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        areas.fold(Self { low, high, reach: [0.0; 2], oldest: Row::GONE }, |bounds, area| Self {
            low: [0, 1].map(|axis| least(bounds.low[axis], area.center[axis])),
            high: [0, 1].map(|axis| greatest(bounds.high[axis], area.center[axis])),
            reach: [0, 1].map(|axis| greatest(bounds.reach[axis], area.reach[axis])),
            oldest: bounds.oldest.min(area.row),
        })
    }

    /// How far the centres are spread on each axis.
    pub fn extent(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    /// A box as near to `area`, as large and as old as any in the group. If it fails a test of
    /// distance or contact, so do they all.
    #[inline]
    pub fn best_for(&self, area: &Area) -> Area {
        let nearest =
            |axis: usize| least(self.high[axis], greatest(self.low[axis], area.center[axis]));
        Area { row: self.oldest, center: [0, 1].map(nearest), reach: self.reach }
    }
}

/// Unlike `f64::min`, this is one instruction. It ignores NaN only in `other`.
#[inline]
fn least(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}

#[inline]
fn greatest(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}
