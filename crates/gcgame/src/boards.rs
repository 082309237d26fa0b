//! The boards that the language's authors have published (UM-LPM/GCGameDSL on GitHub).

use crate::model::Board;

/// A published board.
///
/// ```
/// use dslc_gcgame::KnownBoard;
///
/// assert_eq!(KnownBoard::from_name("move-well").unwrap().board().sensors.len(), 13);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownBoard {
    /// GC Classic: 130 by 60 cm, with 10 sensors, numbered as in the language's main example.
    GcClassic,
    /// Move Well: 100 by 60 cm, with 13 sensors.
    MoveWell,
    /// Move Well Big: 100 by 100 cm, with 22 sensors.
    MoveWellBig,
    /// Custom Huge: Move Well Big stretched to 700 by 200 cm.
    CustomHuge,
}

#[rustfmt::skip]
const GC_CLASSIC: [(u32, u32); 10] = [
    (10, 10), (10, 50), (30, 30), (50, 10), (50, 50),
    (80, 10), (80, 50), (100, 30), (120, 10), (120, 50),
];

#[rustfmt::skip]
const MOVE_WELL: [(u32, u32); 13] = [
    (30, 40), (30, 20), (10, 10), (10, 30), (10, 50), (50, 50), (50, 30), (50, 10),
    (70, 20), (70, 40), (90, 50), (90, 30), (90, 10),
];

#[rustfmt::skip]
const MOVE_WELL_BIG: [(u32, u32); 22] = [
    (30, 80), (30, 60), (30, 40), (30, 20), (10, 10), (10, 30), (10, 50), (10, 70), (10, 90),
    (50, 70), (50, 50), (50, 30), (50, 10), (70, 20), (70, 40), (70, 60), (70, 80),
    (90, 90), (90, 70), (90, 50), (90, 30), (90, 10),
];

impl KnownBoard {
    /// Every published board.
    pub const ALL: &[Self] =
        &[Self::GcClassic, Self::MoveWell, Self::MoveWellBig, Self::CustomHuge];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::GcClassic => "gc-classic",
            Self::MoveWell => "move-well",
            Self::MoveWellBig => "move-well-big",
            Self::CustomHuge => "custom-huge",
        }
    }

    /// Finds a board by its name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|board| board.name().eq_ignore_ascii_case(name))
    }

    /// Its size and sensors.
    pub fn board(self) -> Board {
        match self {
            Self::GcClassic => Board::new(130, 60, GC_CLASSIC),
            Self::MoveWell => Board::new(100, 60, MOVE_WELL),
            Self::MoveWellBig => Board::new(100, 100, MOVE_WELL_BIG),
            Self::CustomHuge => Board::new(700, 200, MOVE_WELL_BIG.map(|(x, y)| (x * 7, y * 2))),
        }
    }
}
