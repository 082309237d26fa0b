//! Random numbers.
//!
//! Invariant: the generator is xoshiro256++, seeded through SplitMix64, and every draw is spelled
//! out here. So a seed keeps its meaning on any machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::convert::round;

#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A stream that never overlaps this one.
    pub fn second_stream(&self) -> Self {
        let mut second = self.clone();
        second.0.jump();
        second
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number between two others, whichever comes first.
    #[inline]
    pub fn between(&mut self, a: f64, b: f64) -> f64 {
        let (low, high) = if a > b { (b, a) } else { (a, b) };
        low + self.unit() * (high - low)
    }

    /// A number between two others, rounded. As in the app, the smallest and largest values come up
    /// half as often as the rest.
    pub fn whole_between(&mut self, a: f64, b: f64) -> f64 {
        round(self.between(a, b))
    }

    /// An index into `length` items.
    #[inline]
    pub fn below(&mut self, length: usize) -> usize {
        ((u128::from(self.0.next_u64()) * length as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
