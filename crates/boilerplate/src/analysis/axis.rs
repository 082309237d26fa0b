//! The two axes, along which forces are summed.

use crate::world::{Dir, Pos};

/// In the order of precedence: y comes first under both rule sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Axis {
    Y,
    X,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::Y, Self::X];

    /// The way that a force on this axis points.
    pub fn dir(self, force: i64) -> Dir {
        match (self, force > 0) {
            (Self::Y, true) => Dir::Down,
            (Self::Y, false) => Dir::Up,
            (Self::X, true) => Dir::Right,
            (Self::X, false) => Dir::Left,
        }
    }

    pub fn of(self, pos: Pos) -> i32 {
        match self {
            Self::Y => pos.y,
            Self::X => pos.x,
        }
    }

    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}
