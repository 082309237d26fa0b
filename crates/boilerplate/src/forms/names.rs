//! How files spell places, cells and shuttle cells.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::str::FromStr;
use std::sync::LazyLock;

use dslc_diagnostics::json::Json;

use crate::world::{Cell, CellId, Glue, Pos, ShuttleCell, World};

pub(super) const SOLID: u8 = 64;
pub(super) const THIN: u8 = 128;

/// What a form with one layer can have at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Rock,
    Ground(Cell),
    Shuttle { solid: bool },
}

impl Tile {
    /// What is seen of a cell from above.
    pub fn on_top(world: &World, id: CellId) -> Self {
        match world.occupant(id) {
            Some(occupant) => Self::Shuttle { solid: occupant.solid },
            None => Self::Ground(world.cell(id)),
        }
    }

    /// Its name in a flat file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rock => "solid",
            Self::Ground(cell) => cell.name(),
            Self::Shuttle { solid: true } => "shuttle",
            Self::Shuttle { solid: false } => "thinshuttle",
        }
    }

    /// Every kind, the commonest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let shuttles = [true, false].map(|solid| Self::Shuttle { solid });
        shuttles.into_iter().chain(Cell::all().map(Self::Ground)).chain([Self::Rock])
    }

    /// Reads a name in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let exact = NAMES.iter().find(|(known, _)| *known == name);
        let found =
            exact.or_else(|| NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)));
        found.map(|&(_, tile)| tile)
    }

    /// Every name that is read.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        NAMES.iter().map(|&(name, _)| name)
    }
}

static NAMES: LazyLock<Vec<(&str, Tile)>> = LazyLock::new(|| {
    let alias = ("thinbridge", Tile::Ground(Cell::Bridge));
    Tile::all().map(|tile| (tile.name(), tile)).chain([alias]).collect()
});

/// Reads `x,y`, as in a world file.
impl FromStr for Pos {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        place(text).ok_or("a place is two whole numbers, x and y, as in `4,-7`")
    }
}

/// Reads `x,y`. A number that does not fit becomes the largest that does, which no world accepts.
#[inline]
pub(crate) fn place(text: &str) -> Option<Pos> {
    let number = |text: &str| match text.trim_ascii().parse::<i32>() {
        Ok(number) => Some(number),
        Err(error) => matches!(error.kind(), PosOverflow | NegOverflow).then_some(i32::MAX),
    };
    let comma = text.bytes().position(|byte| byte == b',')?;
    Some(Pos::new(number(&text[..comma])?, number(&text[comma + 1..])?))
}

/// A whole number, however it is written. One that does not fit becomes the nearest that does.
pub(super) fn integer(value: Json) -> Option<i32> {
    value.number().filter(|number| number.fract() == 0.0).map(|number| number as i32)
}

/// Reads the number that layered files and image saves have for a shuttle cell.
pub(super) fn shuttle_cell(pos: Pos, number: u8) -> Option<ShuttleCell> {
    let glue = Glue::from_bits(number);
    let kind = number - glue.bits();
    matches!(kind, SOLID | THIN).then_some(ShuttleCell { pos, solid: kind == SOLID, glue })
}

/// The inverse of [`shuttle_cell`].
pub(crate) fn shuttle_number(cell: ShuttleCell) -> u8 {
    cell.glue.bits() + if cell.solid { SOLID } else { THIN }
}
