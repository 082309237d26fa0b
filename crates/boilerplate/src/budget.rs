//! How much work the compiler may spend on making a world quick to step.
//!
//! Invariant: a budget never changes a result. What it does not cover is left to the flood fill.

use serde::{Deserialize, Serialize};

/// A limit on precomputation, in units of roughly one look-up in a hash table.
///
/// Each job may spend in proportion to the cells that it concerns, and then draw on what is spare.
/// So compiling takes time and memory in proportion to the world, however tangled that is.
///
/// ```
/// use dslc_boilerplate::{Budget, Program, World};
///
/// let world = World::parse("+S.")?.value;
/// assert_eq!(Program::new(&world)?.tuned_shuttles(), 1);
/// assert_eq!(Program::with_budget(&world, Budget::NONE)?.tuned_shuttles(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    work_per_cell: u32,
    spare_work: u32,
}

impl Budget {
    /// No precomputation: the flood fill does all the work.
    pub const NONE: Self = Self::new(0, 0);

    /// A budget of so much work for each cell, and so much more for the whole world.
    pub const fn new(work_per_cell: u32, spare_work: u32) -> Self {
        Self { work_per_cell, spare_work }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(128, 1 << 21)
    }
}

/// A job needed more work than it was allowed.
#[derive(Debug)]
pub(crate) struct OverBudget;

/// The work that is left for the present job.
#[derive(Debug)]
pub(crate) struct Meter {
    per_cell: usize,
    /// The job's own share, which is lost if unspent.
    own: usize,
    /// What it has borrowed from `spare`, which goes back if unspent.
    borrowed: usize,
    spare: usize,
}

impl Meter {
    /// The most that one job gets of its own, which bounds the memory that it can take.
    const MOST: usize = 1 << 21;

    pub fn new(budget: Budget) -> Self {
        let (per_cell, spare) = (budget.work_per_cell as usize, budget.spare_work as usize);
        Self { per_cell, own: 0, borrowed: 0, spare }
    }

    /// Starts a job that concerns so many cells. It may borrow a quarter of the spare work, so that
    /// a hopeless job leaves some for the rest.
    pub fn start(&mut self, cells: usize) {
        self.spare += self.borrowed;
        self.borrowed = self.spare / 4;
        self.spare -= self.borrowed;
        self.own = self.per_cell.saturating_mul(cells).min(Self::MOST);
    }

    pub fn spend(&mut self, work: usize) -> Result<(), OverBudget> {
        let owed = work.saturating_sub(self.own);
        self.borrowed = self.borrowed.checked_sub(owed).ok_or(OverBudget)?;
        self.own -= work - owed;
        Ok(())
    }
}
