//! How each cell looks: rectangles of ink on a square of [`UNITS`] by [`UNITS`].
//!
//! Invariant: inks are laid in the order of their declaration, so a picture can be drawn cell by cell
//! or ink by ink. Whatever a colour says, a shape says too.

use std::cmp::Ordering;

use serde::Serialize;

use crate::world::Cell;

/// The side of a cell, in the units of its marks.
pub const UNITS: u8 = 24;

macro_rules! inks {
    ($($ink:ident $color:literal $least_scale:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(into = "u8")]
        pub enum Ink { $($ink,)+ }

        impl Ink {
            pub const ALL: &[Self] = &[$(Self::$ink),+];

            /// As `0xRRGGBB`.
            pub const fn color(self) -> u32 {
                match self { $(Self::$ink => $color,)+ }
            }

            /// With fewer pixels a cell than this, the ink is left out: it would only blur.
            pub const fn least_scale(self) -> u32 {
                match self { $(Self::$ink => $least_scale,)+ }
            }
        }
    };
}

inks! {
    Rock            0x091a1b 0,
    Open            0xffffff 0,
    Grille          0xb5b5b5 0,
    Positive        0x5ccc5c 0,
    Negative        0xd65729 0,
    Bridge          0x1a7ed5 0,
    Ribbon          0xb93cae 0,
    RibbonBridge    0x6c1ed9 0,
    Wire            0x2b7e8b 0,
    Button          0xefb61a 0,
    Well            0xffffff 4,
    PositiveAir     0xc3f0c0 0,
    NegativeAir     0xffcdbb 0,
    PositiveGrille  0x94d190 0,
    NegativeGrille  0xe8a68c 0,
    PositiveWire    0x2f9459 0,
    NegativeWire    0x9a6248 0,
    Lane            0xb5d8f7 6,
    PositiveLane    0x8fe88a 6,
    NegativeLane    0xffa585 6,
    Post            0x858c8d 6,
    Dark            0x12341a 6,
    Light           0xffffff 6,
    Lettering       0xffffff 12,
    ThinShuttle     0xd887f8 0,
    Plus            0x3d9142 10,
    Minus           0xb8481f 10,
    Shuttle         0x9328bd 0,
}

impl Ink {
    /// As `#rrggbb`.
    pub fn css(self) -> String {
        format!("#{:06x}", self.color())
    }
}

impl From<Ink> for u8 {
    fn from(ink: Ink) -> Self {
        ink as Self
    }
}

/// A rectangle: its ink, left, top, width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Mark(pub Ink, pub u8, pub u8, pub u8, pub u8);

/// One cell of a shuttle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub solid: bool,
    /// Which of the three by three cells about this one are of the same shuttle, row by row.
    pub joined: [[bool; 3]; 3],
}

/// All that decides how a cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub cell: Cell,
    /// How the pressure compares with 0, across and down. Only a bridge uses the second.
    pub air: [Ordering; 2],
    pub piece: Option<Piece>,
}

impl Tile {
    /// A shuttle of one cell, on open ground.
    pub fn lone_shuttle(solid: bool) -> Self {
        let joined = [[false; 3], [false, true, false], [false; 3]];
        Self { piece: Some(Piece { solid, joined }), ..Self::bare(Cell::Nothing) }
    }

    /// A cell with no pressure and no shuttle.
    pub const fn bare(cell: Cell) -> Self {
        Self { cell, air: [Ordering::Equal; 2], piece: None }
    }

    /// Its marks, in the order of their inks.
    pub fn marks(self) -> Vec<Mark> {
        let mut marks = ground(self.cell);
        for passage in 0..tinted_passages(self.cell) {
            marks.extend(air(self.cell, passage, self.air[passage]));
        }
        marks.extend(self.piece.into_iter().flat_map(Piece::marks));
        marks.sort();
        marks
    }
}

impl Piece {
    /// A block, which reaches out to the sides and corners at which the shuttle goes on.
    pub fn marks(self) -> Vec<Mark> {
        let (ink, inset) = if self.solid { (Ink::Shuttle, 2) } else { (Ink::ThinShuttle, 5) };
        let edges = [0, inset, UNITS - inset, UNITS];
        let rows = (0..3).filter(|&row| self.joined[row][1]);
        let band = |row: usize| {
            let reaches = |column: usize| self.joined[1][column] && self.joined[row][column];
            let (left, right) =
                (edges[usize::from(!reaches(0))], edges[2 + usize::from(reaches(2))]);
            Mark(ink, left, edges[row], right - left, edges[row + 1] - edges[row])
        };
        rows.map(band).collect()
    }
}

/// How many passages of a cell show their pressure. A ribbon has too many to show any.
pub const fn tinted_passages(cell: Cell) -> usize {
    match cell {
        Cell::Bridge => 2,
        Cell::Nothing | Cell::ThinSolid | Cell::Ins(_) | Cell::ButtonDown => 1,
        Cell::Positive | Cell::Negative | Cell::Ribbon | Cell::RibbonBridge | Cell::ButtonUp => 0,
    }
}

fn ground(cell: Cell) -> Vec<Mark> {
    let bars = |ink, bars: &[[u8; 4]]| -> Vec<_> {
        bars.iter().map(|&[x, y, width, height]| Mark(ink, x, y, width, height)).collect()
    };
    let (ink, mut marks) = match cell {
        Cell::Nothing => (Ink::Open, Vec::new()),
        Cell::ThinSolid => {
            let posts = [[2, 2, 4, 4], [18, 2, 4, 4], [2, 18, 4, 4], [18, 18, 4, 4]];
            (Ink::Grille, bars(Ink::Post, &posts))
        }
        Cell::Positive => (Ink::Positive, bars(Ink::Dark, &[[4, 10, 16, 4], [10, 4, 4, 16]])),
        Cell::Negative => (Ink::Negative, bars(Ink::Light, &[[4, 10, 16, 4]])),
        Cell::Bridge => (Ink::Bridge, [lane(Ink::Lane, 0), lane(Ink::Lane, 1)].concat()),
        Cell::Ribbon => {
            (Ink::Ribbon, bars(Ink::Light, &[[6, 6, 12, 2], [6, 11, 12, 2], [6, 16, 12, 2]]))
        }
        Cell::RibbonBridge => {
            let weave = [[2, 8, 20, 2], [2, 14, 20, 2], [8, 2, 2, 20], [14, 2, 2, 20]];
            (Ink::RibbonBridge, bars(Ink::Light, &weave))
        }
        Cell::Ins(lane) => (Ink::Wire, lettering(lane % Cell::LANES + 1)),
        Cell::ButtonUp => (Ink::Button, bars(Ink::Dark, &[[7, 7, 10, 10]])),
        Cell::ButtonDown => (Ink::Button, vec![square(Ink::Well, 4)]),
    };
    marks.push(square(ink, 0));
    marks
}

/// What pressure adds to one passage of a cell.
pub fn air(cell: Cell, passage: usize, pressure: Ordering) -> Vec<Mark> {
    if pressure.is_eq() {
        return Vec::new();
    }
    let by_sign = |positive, negative| if pressure.is_gt() { positive } else { negative };
    let plain = by_sign(Ink::PositiveAir, Ink::NegativeAir);
    let sign = by_sign(Ink::Plus, Ink::Minus);
    let (tint, sign, middle) = match cell {
        Cell::Bridge => return lane(by_sign(Ink::PositiveLane, Ink::NegativeLane), passage),
        Cell::ThinSolid => (square(by_sign(Ink::PositiveGrille, Ink::NegativeGrille), 0), sign, 12),
        Cell::Ins(_) => {
            (square(by_sign(Ink::PositiveWire, Ink::NegativeWire), 0), Ink::Lettering, 19)
        }
        Cell::ButtonDown => (square(plain, 4), sign, 12),
        _ => (square(plain, 0), sign, 12),
    };
    let mut marks = vec![tint, Mark(sign, 9, middle - 1, 6, 2)];
    marks.extend(pressure.is_gt().then_some(Mark(sign, 11, middle - 3, 2, 6)));
    marks
}

const fn square(ink: Ink, inset: u8) -> Mark {
    Mark(ink, inset, inset, UNITS - 2 * inset, UNITS - 2 * inset)
}

/// A bridge's passage across, or the one down, which goes under it.
fn lane(ink: Ink, passage: usize) -> Vec<Mark> {
    match passage {
        0 => vec![Mark(ink, 0, 9, UNITS, 6)],
        _ => vec![Mark(ink, 9, 0, 6, 6), Mark(ink, 9, 18, 6, 6)],
    }
}

/// A wire's number, in digits of three dots by five.
fn lettering(number: u8) -> Vec<Mark> {
    /// An octal digit is a row of dots.
    const DIGITS: [u16; 10] =
        [0o75557, 0o26222, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    let digits = if number < 10 { vec![(number, 9)] } else { vec![(1, 5), (number % 10, 13)] };
    let dots = |(digit, left): (u8, u8)| {
        let lit = (0..15).filter(move |dot| DIGITS[usize::from(digit)] >> (14 - dot) & 1 == 1);
        lit.map(move |dot| Mark(Ink::Lettering, left + dot % 3 * 2, 4 + dot / 3 * 2, 2, 2))
    };
    digits.into_iter().flat_map(dots).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_kinds_of_cell_differ_only_in_colour() {
        let shape = |cell| -> Vec<_> {
            ground(cell).iter().map(|&Mark(_, x, y, width, height)| [x, y, width, height]).collect()
        };
        let shapes: std::collections::BTreeSet<_> = Cell::all().map(shape).collect();
        assert_eq!(shapes.len(), Cell::all().count());
    }

    #[test]
    fn marks_stay_inside_their_cell() {
        for cell in Cell::all() {
            let piece = Some(Piece { solid: true, joined: [[true; 3]; 3] });
            for Mark(_, x, y, width, height) in
                (Tile { cell, air: [Ordering::Greater; 2], piece }).marks()
            {
                assert!(x + width <= UNITS && y + height <= UNITS, "{cell:?}");
            }
        }
    }
}
