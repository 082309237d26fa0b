//! The state of a search for the nearest agent.
//!
//! Invariant: the result does not depend on the order of the offers.

use super::area::{Area, Bounds};
use crate::program::Row;

/// A distance and an agent. The lesser is the nearer or, of two that are as near, the older.
pub type Rank = (f64, Option<Row>);

pub struct Nearest<F> {
    pub from: Area,
    qualifies: F,
    best: Rank,
    pub comparisons: usize,
}

impl<F: Fn(Row) -> bool> Nearest<F> {
    /// A search for an agent that qualifies and is less than the area's reach from its centre.
    pub fn new(from: Area, qualifies: F) -> Self {
        Self { from, qualifies, best: (from.reach[0], None), comparisons: 0 }
    }

    pub fn found(&self) -> Option<Row> {
        self.best.1
    }

    /// How far away a better agent could be.
    pub fn reach(&self) -> f64 {
        self.best.0
    }

    #[inline]
    pub fn offer(&mut self, other: &Area) {
        self.comparisons += 1;
        let rank = self.rank(other);
        if self.is_beaten_by(rank) && (self.qualifies)(other.row) {
            self.best = rank;
        }
    }

    /// The best rank that an agent of the group could have.
    #[inline]
    pub fn rank_of(&self, group: &Bounds) -> Rank {
        self.rank(&group.best_for(&self.from))
    }

    #[inline]
    pub fn is_beaten_by(&self, rank: Rank) -> bool {
        rank < self.best
    }

    #[inline]
    fn rank(&self, other: &Area) -> Rank {
        (self.from.distance(other), Some(other.row))
    }
}
