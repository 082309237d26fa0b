//! A list of places, and the way back from a place to its number.
//!
//! Files name neighbouring cells one after another, so the hash keeps neighbours together. In a table
//! larger than the cache, that saves most of the misses.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::geometry::Pos;

/// Distinct places, numbered in the order in which they came.
#[derive(Debug, Default)]
pub(super) struct Places {
    pub list: Vec<Pos>,
    ids: HashTable<u32>,
}

impl Places {
    pub fn reserve(&mut self, more: usize) {
        self.list.reserve(more);
        self.ids.reserve(more, |&id| hash(self.list[id as usize]));
    }

    #[inline]
    pub fn id(&self, pos: Pos) -> Option<usize> {
        self.ids.find(hash(pos), |&id| self.list[id as usize] == pos).map(|&id| id as usize)
    }

    /// Adds a place, or else gives the id that it has already.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> Option<usize> {
        let Self { list, ids } = self;
        match ids.entry(hash(pos), |&id| list[id as usize] == pos, |&id| hash(list[id as usize])) {
            Entry::Occupied(known) => Some(*known.get() as usize),
            Entry::Vacant(free) => {
                free.insert(list.len() as u32);
                list.push(pos);
                None
            }
        }
    }
}

/// Gives the places of an eight by eight tile consecutive buckets.
#[inline]
fn hash(Pos { x, y }: Pos) -> u64 {
    let tile = FxBuildHasher.hash_one(Pos::new(x & !7, y & !7));
    let within = u64::from((y & 7).cast_unsigned() << 3 | (x & 7).cast_unsigned());
    // The table tells the entries of nearby buckets apart by their top bits.
    tile.wrapping_add(within) ^ within << 57
}
