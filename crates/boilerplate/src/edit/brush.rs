//! What can be painted.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::forms::names::Tile;

/// A kind of cell to paint: rock, any ground, or a solid or thin shuttle cell.
///
/// With serde and `parse`, it is the cell's name in a flat file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Brush(pub(crate) Tile);

impl Brush {
    /// Rock, which deletes.
    pub const ROCK: Self = Self(Tile::Rock);

    /// Every brush.
    pub fn all() -> impl Iterator<Item = Self> {
        Tile::all().map(Self)
    }

    /// The cell's name in a flat file.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Brush {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Tile::named(name).map(Self).ok_or("a brush is the name of a cell, such as `nothing`")
    }
}

impl TryFrom<String> for Brush {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Brush> for &'static str {
    fn from(brush: Brush) -> Self {
        brush.name()
    }
}
