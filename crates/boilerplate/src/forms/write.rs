//! Writes the flat and layered forms.
//!
//! Invariant: what is written reads back with the same shuttle ids.

use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::names::shuttle_number;
use crate::world::{Dir, Pos, Rules, ShuttleCell, World};

impl World {
    /// Writes the world as one line of JSON, with its line end.
    ///
    /// A steam world is written in the layered form. A classic one is flat, unless two shuttles touch
    /// and would be read back as one: then it is layered, with `"rules":"classic"`.
    ///
    /// # Errors
    ///
    /// Fails if `out` does.
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        write_line(self, out)
    }

    /// Each pair of shuttle cells that touch without glue.
    pub(super) fn seams(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.shuttle_cells().flat_map(|cell| self.seams_of(cell))
    }

    /// Those to the right of one cell and below it.
    fn seams_of(&self, cell: ShuttleCell) -> impl Iterator<Item = (Pos, Pos)> {
        ([Dir::Right, Dir::Down].into_iter())
            .filter(move |&side| !cell.glue.has(side))
            .map(move |side| (cell.pos, cell.pos.step(side)))
            .filter(|&(_, beside)| self.occupant_at(beside).is_some())
    }

    /// It goes by the file's order and not by shuttle, which spares a large world most cache misses.
    fn has_shuttles_in_touch(&self) -> bool {
        let owner = |pos| self.occupant_at(pos).map(|occupant| occupant.shuttle);
        let cells = self.cells().filter_map(|(id, pos, _)| Some(self.occupant(id)?.at(pos)));
        cells.flat_map(|cell| self.seams_of(cell)).any(|(a, b)| owner(a) != owner(b))
    }
}

/// The form that [`World::write_json`] describes.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.rules() == Rules::Classic && !self.has_shuttles_in_touch() {
            Flat(self).serialize(serializer)
        } else {
            Layered(self).serialize(serializer)
        }
    }
}

pub(super) fn write_line(value: &impl Serialize, mut out: impl io::Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

pub(super) struct Flat<'a>(pub &'a World);

/// Cells keep their order, except that a shuttle's first cell is brought forward where it would
/// otherwise be named after a shuttle with a higher id.
impl Serialize for Flat<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let world = self.0;
        let mut map = serializer.serialize_map(Some(world.len()))?;
        // For each shuttle that has been named, the cell that was brought forward, if any.
        let mut named: Vec<Option<Pos>> = Vec::with_capacity(world.shuttles().len());
        for (id, pos, cell) in world.cells() {
            let Some(occupant) = world.occupant(id) else {
                map.serialize_entry(&Key(pos), cell.name())?;
                continue;
            };
            let shuttle = occupant.shuttle.index();
            while named.len() < shuttle {
                let early = world.shuttles()[named.len()].cells[0];
                map.serialize_entry(&Key(early.pos), early.name())?;
                named.push(Some(early.pos));
            }
            if named.len() == shuttle {
                named.push(None);
            }
            if named[shuttle] != Some(pos) {
                map.serialize_entry(&Key(pos), occupant.at(pos).name())?;
            }
        }
        map.end()
    }
}

pub(crate) struct Layered<'a>(pub &'a World);

impl Serialize for Layered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let world = self.0;
        let base = world.cells().map(|(_, pos, cell)| (Key(pos), cell.name()));
        let shuttles = world.shuttle_cells().map(|cell| (Key(cell.pos), shuttle_number(cell)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("base", &Entries(base))?;
        map.serialize_entry("shuttles", &Entries(shuttles))?;
        if world.rules() == Rules::Classic {
            map.serialize_entry("rules", &Rules::Classic)?;
        }
        map.end()
    }
}

/// Pairs that are written as a JSON object, in their own order.
struct Entries<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Entries<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// A place as the key `x,y`.
pub(crate) struct Key(pub Pos);

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Traces are mostly keys, and `Display` takes several times as long.
        let mut key = arrayvec::ArrayString::<24>::new();
        key.push_str(itoa::Buffer::new().format(self.0.x));
        key.push(',');
        key.push_str(itoa::Buffer::new().format(self.0.y));
        serializer.serialize_str(&key)
    }
}
