//! Shuttles: rigid groups of cells that move over the ground.
//!
//! Invariant: glue is mutual, and joins only cells of one shuttle.

use serde::{Deserialize, Serialize};

use super::geometry::{Dir, Pos};

index_vec::define_index_type! {
    /// Names a shuttle. Ids follow the order in which the file first names a cell of each.
    pub struct ShuttleId = u32;
    DISPLAY_FORMAT = "{}";
}

/// The sides on which a shuttle cell is glued to its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Glue(u8);

impl Glue {
    /// No side.
    pub const NONE: Self = Self(0);
    /// Every side.
    pub const ALL: Self = Self(0b1111);

    /// From the low four bits: 1 is above, 2 right, 4 below and 8 left.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether there is glue on `side`.
    pub const fn has(self, side: Dir) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    /// The same, with glue on `side` too.
    #[must_use]
    pub const fn with(self, side: Dir) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    /// The same, with no glue on `side`.
    #[must_use]
    pub const fn without(self, side: Dir) -> Self {
        Self(self.0 & !(1 << side as u8))
    }
}

/// One cell of a shuttle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShuttleCell {
    /// Where it stands.
    pub pos: Pos,
    /// A solid cell blocks air, and pressure acts on it. A thin one lets air through.
    pub solid: bool,
    /// Where it is glued to other cells of its shuttle.
    pub glue: Glue,
}

impl ShuttleCell {
    /// The cell's name in a flat file.
    pub const fn name(self) -> &'static str {
        if self.solid { "shuttle" } else { "thinshuttle" }
    }
}

/// A shuttle, where it now stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shuttle {
    /// Its cells, in the file's order. There is at least one.
    pub cells: Vec<ShuttleCell>,
}

impl Shuttle {
    /// The leftmost cell of the top row.
    pub fn anchor(&self) -> Pos {
        self.cells.iter().map(|cell| cell.pos).min().unwrap_or_default()
    }

    /// Whether every cell is thin, so that air cannot move it.
    pub fn is_thin(&self) -> bool {
        self.cells.iter().all(|cell| !cell.solid)
    }
}

/// The shuttle cell that stands on a cell of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    /// The shuttle that it is part of.
    pub shuttle: ShuttleId,
    /// Whether it blocks air.
    pub solid: bool,
    /// Where it is glued to other cells of its shuttle.
    pub glue: Glue,
}

impl Occupant {
    pub(super) fn of(shuttle: ShuttleId, cell: ShuttleCell) -> Self {
        Self { shuttle, solid: cell.solid, glue: cell.glue }
    }

    /// The same cell, standing at `pos`.
    pub const fn at(self, pos: Pos) -> ShuttleCell {
        ShuttleCell { pos, solid: self.solid, glue: self.glue }
    }
}
