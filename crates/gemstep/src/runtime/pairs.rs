//! Lists of pairs of agents.
//!
//! Invariant: a list is in order of its pairs' first agents.

use std::ops::{Range, RangeInclusive};

use super::error::{Result, RunError};
use super::state::Renumbering;
use crate::limits::{MAX_COMPARISONS, MAX_PAIRS};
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

/// Where the pairs that start with `a` are.
pub fn range_of(pairs: &[Pair], a: Row, hint: &mut usize) -> Range<usize> {
    range_between(pairs, a..=a, hint)
}

/// Where the pairs are that start with any of some rows. Agents mostly ask in order, so the end of
/// the last answer is tried first.
#[inline]
pub fn range_between(pairs: &[Pair], rows: RangeInclusive<Row>, hint: &mut usize) -> Range<usize> {
    let (a, last) = rows.into_inner();
    let is_before = |pair: &Pair| pair.a < a;
    let follows_earlier = *hint == 0 || pairs.get(*hint - 1).is_some_and(is_before);
    let fits = follows_earlier && !pairs.get(*hint).is_some_and(is_before);
    let start = if fits { *hint } else { pairs.partition_point(is_before) };
    *hint = start + pairs[start..].iter().take_while(|pair| pair.a <= last).count();
    start..*hint
}

/// What one step of a tick has spent on finding pairs.
#[derive(Default)]
pub struct SearchCost {
    /// The pairs in the lists that are finished.
    pub kept: usize,
    comparisons: usize,
}

impl SearchCost {
    /// Counts more comparisons, given the length of the list that is being filled.
    #[inline]
    pub fn spend(&mut self, comparisons: usize, pairs: usize) -> Result {
        self.comparisons += comparisons;
        if self.kept + pairs > MAX_PAIRS || self.comparisons > MAX_COMPARISONS {
            Err(self.too_much())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_much(&self) -> RunError {
        let message = match self.comparisons > MAX_COMPARISONS {
            true => format!(
                "the agents are so crowded that one tick needs more than {MAX_COMPARISONS} comparisons"
            ),
            false => format!("more than {MAX_PAIRS} pairs of agents pass their tests at once"),
        };
        RunError::limit(message, "spread the agents out, or make fewer")
    }
}
