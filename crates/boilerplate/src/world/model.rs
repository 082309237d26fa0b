//! A whole world: its ground, shuttles, buttons and rules.
//!
//! Invariant: a [`World`] is valid. Each shuttle stands, alone, on cells that its rules admit, and the
//! cells of a button agree. Storage is sparse, and cells keep their file's order.

use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec, index_vec};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Rules};
use super::geometry::{Bounds, Offset, Pos};
use super::places::Places;
use super::shuttle::{Occupant, Shuttle, ShuttleCell, ShuttleId};

index_vec::define_index_type! {
    /// Names a cell of the ground. Ids follow the file's order.
    pub struct CellId = u32;
}

index_vec::define_index_type! {
    /// Names a button. Ids follow the order in which the file first names a cell of each.
    pub struct ButtonId = u32;
    DISPLAY_FORMAT = "{}";
}

/// Touching button cells, which are pressed and released together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    /// Its cells. The first is the one that the file names first.
    pub cells: Vec<Pos>,
    /// Whether it is pressed.
    pub down: bool,
}

/// An endless grid of rock with cells dug out of it, and the shuttles that stand in them.
///
/// With serde, a world is its JSON file. Two worlds are equal when they have the same rules, cells and
/// glue, and number their shuttles alike.
///
/// ```
/// use dslc_boilerplate::{Cell, Offset, Pos, World};
///
/// let world = World::parse("S.-")?.value;
/// assert_eq!(world.cell_at(Pos::new(2, 0)), Some(Cell::Negative));
///
/// let moved = world.posed([Offset::new(1, 0)], [])?;
/// assert_eq!(moved, World::parse(".S-")?.value);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(super) rules: Rules,
    pub(super) layout: Arc<Layout>,
    pub(super) cells: IndexVec<CellId, Cell>,
    pub(super) occupants: IndexVec<CellId, Option<Occupant>>,
    pub(super) shuttles: IndexVec<ShuttleId, Shuttle>,
    pub(super) buttons: IndexVec<ButtonId, Button>,
}

/// The part of a world that no step or press changes.
#[derive(Debug)]
pub(super) struct Layout {
    pub places: Places,
    pub button_at: FxHashMap<Pos, ButtonId>,
}

/// Why shuttles cannot stand where they were put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoseError {
    /// A shuttle would stand in a wall.
    #[error("shuttle {shuttle} has no room at {pos}")]
    NoRoom {
        /// The shuttle.
        shuttle: ShuttleId,
        /// A cell that it may not enter.
        pos: Pos,
    },
    /// Two shuttles would stand on one cell.
    #[error("shuttles {first} and {second} would both stand on {pos}")]
    Overlap {
        /// The shuttle with the lower id.
        first: ShuttleId,
        /// The other.
        second: ShuttleId,
        /// A cell that both would cover.
        pos: Pos,
    },
}

impl World {
    /// How the shuttles move.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of cells that are not rock.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether the world is all rock.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The ground, in the file's order. Under a shuttle of a flat file lies [`Cell::Nothing`].
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (CellId, Pos, Cell)> + Clone + '_ {
        let places = self.layout.places.list.iter();
        self.cells.iter_enumerated().zip(places).map(|((id, &cell), &pos)| (id, pos, cell))
    }

    /// The cell at `pos`, or `None` for rock.
    #[inline]
    pub fn id_at(&self, pos: Pos) -> Option<CellId> {
        self.layout.places.id(pos).map(CellId::new)
    }

    /// Where a cell of this world lies.
    #[inline]
    pub fn pos(&self, id: CellId) -> Pos {
        self.layout.places.list[id.index()]
    }

    /// The kind of a cell of this world.
    #[inline]
    pub fn cell(&self, id: CellId) -> Cell {
        self.cells[id]
    }

    /// The ground at `pos`, or `None` for rock.
    #[inline]
    pub fn cell_at(&self, pos: Pos) -> Option<Cell> {
        self.id_at(pos).map(|id| self.cell(id))
    }

    /// The shuttles, in the order of their ids.
    pub fn shuttles(&self) -> &[Shuttle] {
        &self.shuttles.raw
    }

    /// The id of each shuttle.
    pub fn shuttle_ids(&self) -> impl ExactSizeIterator<Item = ShuttleId> + use<> {
        (0..self.shuttles.len()).map(ShuttleId::new)
    }

    /// A shuttle of this world.
    pub fn shuttle(&self, id: ShuttleId) -> &Shuttle {
        &self.shuttles[id]
    }

    /// The cells of every shuttle, in the order of their ids.
    pub fn shuttle_cells(&self) -> impl Iterator<Item = ShuttleCell> + Clone + '_ {
        self.shuttles.iter().flat_map(|shuttle| shuttle.cells.iter().copied())
    }

    /// What stands on a cell of this world.
    #[inline]
    pub fn occupant(&self, id: CellId) -> Option<Occupant> {
        self.occupants[id]
    }

    /// What stands at `pos`.
    #[inline]
    pub fn occupant_at(&self, pos: Pos) -> Option<Occupant> {
        self.occupant(self.id_at(pos)?)
    }

    /// The buttons, in the order of their ids.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons.raw
    }

    /// A button of this world.
    pub fn button(&self, id: ButtonId) -> &Button {
        &self.buttons[id]
    }

    /// The button that has a cell at `pos`.
    pub fn button_at(&self, pos: Pos) -> Option<ButtonId> {
        self.layout.button_at.get(&pos).copied()
    }

    /// The smallest rectangle that holds every cell, unless the world is all rock.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.layout.places.list.iter().copied())
    }

    /// The same world with each shuttle moved by an offset and each button pressed or not, both in id
    /// order. Those past the end of a list stay as they are. All ids keep their meaning.
    ///
    /// # Errors
    ///
    /// Fails if a shuttle would stand in a wall or on another.
    pub fn posed(
        &self,
        offsets: impl IntoIterator<Item = Offset>,
        pressed: impl IntoIterator<Item = bool>,
    ) -> Result<Self, PoseError> {
        let mut shuttles = self.shuttles.clone();
        for (shuttle, offset) in shuttles.iter_mut().zip(offsets) {
            shuttle.cells.iter_mut().for_each(|cell| cell.pos = cell.pos + offset);
        }

        let (mut cells, mut buttons) = (self.cells.clone(), self.buttons.clone());
        for (button, down) in buttons.iter_mut().zip(pressed) {
            button.down = down;
            for id in button.cells.iter().filter_map(|&pos| self.id_at(pos)) {
                cells[id] = if down { Cell::ButtonDown } else { Cell::ButtonUp };
            }
        }

        let occupants = self.occupants_for(&shuttles)?;
        let layout = Arc::clone(&self.layout);
        Ok(Self { rules: self.rules, layout, cells, occupants, shuttles, buttons })
    }

    /// Finds what would stand on each cell, if this ground held `shuttles`.
    fn occupants_for(
        &self,
        shuttles: &IndexSlice<ShuttleId, [Shuttle]>,
    ) -> Result<IndexVec<CellId, Option<Occupant>>, PoseError> {
        let mut occupants: IndexVec<CellId, _> = index_vec![None; self.len()];
        for (shuttle, Shuttle { cells }) in shuttles.iter_enumerated() {
            for &cell @ ShuttleCell { pos, .. } in cells {
                let id = (self.id_at(pos))
                    .filter(|&id| self.cell(id).admits_shuttle(self.rules))
                    .ok_or(PoseError::NoRoom { shuttle, pos })?;
                if let Some(other) = occupants[id].replace(Occupant::of(shuttle, cell)) {
                    return Err(PoseError::Overlap { first: other.shuttle, second: shuttle, pos });
                }
            }
        }
        Ok(occupants)
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |(id, pos, cell)| {
            other.id_at(pos).is_some_and(|twin| {
                other.cell(twin) == cell && other.occupant(twin) == self.occupant(id)
            })
        };
        self.rules == other.rules && self.len() == other.len() && self.cells().all(is_alike)
    }
}

impl Eq for World {}
