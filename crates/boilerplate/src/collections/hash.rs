//! A hash that is the same on every machine.
//!
//! A table that forgets on a collision shapes the plan or the script, and both must be the same in
//! WebAssembly as natively. The hashes of libraries depend on the size of a word.

use std::hash::{Hash, Hasher};

/// 2^64 over the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

struct Portable(u64);

/// 32 bits of hash, for a value made of 32-bit numbers and enums.
#[inline]
pub(crate) fn portable_hash(value: impl Hash) -> usize {
    let mut hasher = Portable(0);
    value.hash(&mut hasher);
    hasher.finish() as usize
}

impl Hasher for Portable {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &word in bytes.as_chunks().0 {
            self.write_u32(u32::from_ne_bytes(word));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0 = self.0.wrapping_add(word.into()).wrapping_mul(MULTIPLIER);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u32(word as u32);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 >> 32
    }
}
