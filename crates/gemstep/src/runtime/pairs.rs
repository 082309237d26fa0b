//! Lists of pairs of agents.
//!
//! Invariant: a list is in order of its pairs' first agents.

use std::ops::Range;

use super::error::{Result, RunError};
use super::state::Renumbering;
use crate::limits::MAX_PAIRS;
use crate::program::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub a: Row,
    pub b: Row,
}

impl Pair {
    #[inline]
    pub fn swapped(self) -> Self {
        Self { a: self.b, b: self.a }
    }

    /// Renumbers both, and says whether both are still there.
    pub fn renumber(&mut self, renumbering: &Renumbering) -> bool {
        renumbering.apply(&mut self.a) && renumbering.apply(&mut self.b)
    }
}

/// Where the pairs that start with `a` are. Agents mostly ask in order, so the end of the last
/// answer is tried first.
#[inline]
pub fn range_of(pairs: &[Pair], a: Row, hint: &mut usize) -> Range<usize> {
    let is_before = |pair: &Pair| pair.a < a;
    let follows_earlier = *hint == 0 || pairs.get(*hint - 1).is_some_and(is_before);
    let fits = follows_earlier && !pairs.get(*hint).is_some_and(is_before);
    let start = if fits { *hint } else { pairs.partition_point(is_before) };
    *hint = start + pairs[start..].iter().take_while(|pair| pair.a == a).count();
    start..*hint
}

/// Checks the number of pairs that a step has found so far.
#[inline]
pub fn check_count(pairs: usize) -> Result {
    if pairs > MAX_PAIRS { Err(too_many()) } else { Ok(()) }
}

#[cold]
fn too_many() -> RunError {
    let message = format!("more than {MAX_PAIRS} pairs of agents pass their tests at once");
    RunError::limit(message, "spread the agents out, or make fewer")
}
