//! Places and directions on the grid. x grows to the right and y downward.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A place on the grid. Places sort in reading order: by y, then by x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The place at column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbouring place.
    #[inline]
    #[must_use]
    pub fn step(self, dir: Dir) -> Self {
        self + dir.offset()
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Pos {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state
            .write_u64(u64::from(self.y.cast_unsigned()) << 32 | u64::from(self.x.cast_unsigned()));
    }
}

/// Sums saturate, and no cell lies that far out, so an overflow lands in rock.
impl Add<Offset> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x.saturating_add(offset.dx), self.y.saturating_add(offset.dy))
    }
}

/// How far the first place lies from the second.
impl Sub for Pos {
    type Output = Offset;

    #[inline]
    fn sub(self, from: Self) -> Offset {
        Offset::new(self.x.saturating_sub(from.x), self.y.saturating_sub(from.y))
    }
}

/// `x,y`, as in a world file.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// How far something has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offset {
    /// Cells to the right.
    pub dx: i32,
    /// Cells down.
    pub dy: i32,
}

impl Offset {
    /// `dx` cells to the right and `dy` down.
    #[inline]
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy }
    }
}

/// A side of a cell, in the order of the glue bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    /// Towards smaller y.
    Up,
    /// Towards larger x.
    Right,
    /// Towards larger y.
    Down,
    /// Towards smaller x.
    Left,
}

impl Dir {
    /// All four, clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// One cell this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        match self {
            Self::Up => Offset::new(0, -1),
            Self::Right => Offset::new(1, 0),
            Self::Down => Offset::new(0, 1),
            Self::Left => Offset::new(-1, 0),
        }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The top left cell.
    pub min: Pos,
    /// The bottom right cell.
    pub max: Pos,
}

impl Bounds {
    /// The one cell at 0,0, which is what is shown of a world that is all rock.
    pub(crate) const ORIGIN: Self = Self { min: Pos::new(0, 0), max: Pos::new(0, 0) };

    /// The smallest rectangle that holds all of `places`, if there are any.
    pub fn around(places: impl IntoIterator<Item = Pos>) -> Option<Self> {
        places.into_iter().map(|pos| Self { min: pos, max: pos }).reduce(|a, b| Self {
            min: Pos::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Pos::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    /// The same rectangle, if its corners were given the wrong way round.
    pub(crate) fn ordered(self) -> Self {
        Self::around([self.min, self.max]).unwrap_or(self)
    }

    /// Whether `pos` is one of its cells.
    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x) && (self.min.y..=self.max.y).contains(&pos.y)
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        u64::from(self.max.x.abs_diff(self.min.x)) + 1
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        u64::from(self.max.y.abs_diff(self.min.y)) + 1
    }
}
