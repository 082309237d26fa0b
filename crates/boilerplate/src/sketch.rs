//! Any world as text for people to look at.
//!
//! Invariant: a sketch's size is bounded however far apart the cells lie.

use std::fmt::{self, Write as _};

use crate::collections::sorted;
use crate::forms::drawing;
use crate::forms::names::Tile;
use crate::limits::MAX_SKETCH_SIDE;
use crate::world::{Cell, Pos, World};

/// A stretch of more rows or columns of plain rock than this is folded into one.
const LONGEST_GAP: u32 = 16;

/// A world drawn as text, in a rim of rock.
///
/// It has the characters of a drawing, and also `o` and `O` for a button up and down, `i` for an
/// insulated wire, `=` for a ribbon and `%` for a ribbon bridge. `:` stands for a long stretch of rock.
///
/// ```
/// use dslc_boilerplate::{Sketch, World};
///
/// let world = World::parse(r#"{"0,0":"positive","1,0":"shuttle","1000000,0":"buttonup"}"#)?.value;
/// assert_eq!(Sketch::of(&world).to_string(), "####:###\n#+S#:#o#\n####:###\n");
/// # Ok::<(), dslc_boilerplate::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sketch<'a> {
    world: &'a World,
    columns: Vec<Option<i32>>,
    rows: Vec<Option<i32>>,
}

/// One character of a sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character.
    pub symbol: char,
    /// The place that it shows, unless it stands for a long stretch of rock.
    pub pos: Option<Pos>,
}

impl<'a> Sketch<'a> {
    /// Lays out a sketch of `world`.
    pub fn of(world: &'a World) -> Self {
        Self::around(world, world.cells().map(|(_, pos, _)| pos))
    }

    /// Lays out a sketch of some places and their neighbours.
    pub(crate) fn around(world: &'a World, places: impl Iterator<Item = Pos> + Clone) -> Self {
        let columns = axis(places.clone().map(|pos| pos.x));
        Self { world, columns, rows: axis(places.map(|pos| pos.y)) }
    }

    /// Whether the world is so large that only its top left part is shown.
    pub fn is_cropped(&self) -> bool {
        self.columns.len().max(self.rows.len()) > MAX_SKETCH_SIDE
    }

    /// The characters, row by row.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Glyph>> {
        self.rows.iter().take(MAX_SKETCH_SIDE).map(move |&y| {
            self.columns.iter().take(MAX_SKETCH_SIDE).map(move |&x| {
                let pos = x.zip(y).map(|(x, y)| Pos::new(x, y));
                Glyph { symbol: pos.map_or(':', |pos| self.symbol(pos)), pos }
            })
        })
    }

    fn symbol(&self, pos: Pos) -> char {
        let tile = self.world.id_at(pos).map_or(Tile::Rock, |id| Tile::on_top(self.world, id));
        drawing::symbol(tile).unwrap_or(match tile {
            Tile::Ground(Cell::ButtonUp) => 'o',
            Tile::Ground(Cell::ButtonDown) => 'O',
            Tile::Ground(Cell::Ribbon) => '=',
            Tile::Ground(Cell::RibbonBridge) => '%',
            _ => 'i',
        })
    }
}

impl fmt::Display for Sketch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for mut row in self.rows() {
            row.try_for_each(|glyph| f.write_char(glyph.symbol))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// The coordinates to show along one axis, given those in use. `None` is a fold.
fn axis(used: impl Iterator<Item = i32>) -> Vec<Option<i32>> {
    let used = sorted(used);
    let mut shown = Vec::new();
    for group in used.chunk_by(|a, b| a.abs_diff(*b) <= LONGEST_GAP + 1) {
        if !shown.is_empty() {
            shown.push(None);
        }
        shown.extend((group[0] - 1..=group[group.len() - 1] + 1).map(Some));
    }
    shown
}
