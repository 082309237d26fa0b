//! How much work the compiler may spend on making a world quick to step.
//!
//! Invariant: a budget never changes a result. What it does not cover is left to the
//! event-driven engine.

use serde::{Deserialize, Serialize};

/// A limit on precomputation, in units of roughly one look-up in a hash table.
///
/// Each job may spend in proportion to the cells that it concerns, and a part of what is spare.
/// So compiling takes time and memory in proportion to the world, however tangled that is.
///
/// ```
/// use dslc_boilerplate::{Budget, Program, World};
///
/// let world = World::parse("+S.")?.value;
/// assert_eq!(Program::new(&world)?.precomputed_shuttles(), 1);
/// assert_eq!(Program::with_budget(&world, Budget::NONE)?.precomputed_shuttles(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    work_per_cell: u32,
    spare_work: u32,
}

impl Budget {
    /// No precomputation: the event-driven engine does all the work.
    pub const NONE: Self = Self::new(0, 0);

    /// A budget of so much work for each cell, and so much more for the whole world.
    pub const fn new(work_per_cell: u32, spare_work: u32) -> Self {
        Self { work_per_cell, spare_work }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(32, 1 << 15)
    }
}

/// A job needed more work than it was allowed.
#[derive(Debug)]
pub(crate) struct OverBudget;

/// Counts down the work that is left.
#[derive(Debug)]
pub(crate) struct Meter {
    per_cell: usize,
    /// What the present job may still spend.
    left: usize,
    spare: usize,
}

impl Meter {
    /// Past this much, a job gets only a quarter of its share. A large one that is going well needs
    /// no more, and one that is not would be slow to fail.
    const AMPLE: usize = 1 << 15;
    /// What is not held back is one part in so many, or else this much.
    const PARTS: usize = 8;
    const LEAST_PART: usize = 1 << 10;

    pub fn new(budget: Budget) -> Self {
        Self { per_cell: budget.work_per_cell as usize, left: 0, spare: budget.spare_work as usize }
    }

    /// Starts a job that concerns so many cells. What the last one left is spare. This one may have
    /// a quarter of that, so that if it fails there is still some for the rest.
    pub fn start(&mut self, cells: usize) {
        self.spare = self.spare.saturating_add(self.left);
        let extra = (self.spare / 4).min(Self::AMPLE);
        self.spare -= extra;
        let share = self.per_cell.saturating_mul(cells);
        self.left = share.saturating_add(extra).min(Self::AMPLE + share / 4);
    }

    /// Holds back most of what the job has left, until it is [given back](Self::give_back).
    #[inline]
    pub fn hold_back(&mut self) -> usize {
        let held = self.left.saturating_sub((self.left / Self::PARTS).max(Self::LEAST_PART));
        self.left -= held;
        held
    }

    #[inline]
    pub fn give_back(&mut self, held: usize) {
        self.left += held;
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), OverBudget> {
        self.left = self.left.checked_sub(work).ok_or(OverBudget)?;
        Ok(())
    }
}
