//! A hash for places that keeps neighbours together.
//!
//! Files name neighbouring cells one after another, so in a table larger than the cache this saves
//! most of the misses.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use rustc_hash::FxBuildHasher;

pub(super) type ByTile = BuildHasherDefault<TileHasher>;

/// Gives the sixteen places of a four by four tile consecutive buckets. It takes the one word that a
/// `Pos` writes, with y in the high half.
#[derive(Default)]
pub(super) struct TileHasher(u64);

impl Hasher for TileHasher {
    #[inline]
    fn write_u64(&mut self, place: u64) {
        self.0 = place;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 ^= FxBuildHasher.hash_one(bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        let tile = FxBuildHasher.hash_one(self.0 & !0x3_0000_0003);
        let within = (self.0 >> 30 & 0b1100) | (self.0 & 0b11);
        // The table tells the entries of nearby buckets apart by their top bits.
        tile.wrapping_add(within) ^ within << 57
    }
}
