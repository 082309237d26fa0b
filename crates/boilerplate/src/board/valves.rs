//! Which valves are shut, and which have changed since the flood last looked.

use index_vec::{IndexVec, index_vec};

use crate::circuit::ValveId;

#[derive(Clone, Debug)]
pub(super) struct Valves {
    is_shut: IndexVec<ValveId, bool>,
    /// Those that were toggled since they were last taken, and how each was then.
    touched: Vec<ValveId>,
    was_shut: IndexVec<ValveId, Option<bool>>,
}

impl Valves {
    /// Starts with all open.
    pub fn new(count: usize) -> Self {
        Self {
            is_shut: index_vec![false; count],
            touched: Vec::new(),
            was_shut: index_vec![None; count],
        }
    }

    pub fn is_shut(&self, valve: ValveId) -> bool {
        self.is_shut[valve]
    }

    #[inline]
    pub fn toggle(&mut self, valve: ValveId) {
        if self.was_shut[valve].is_none() {
            self.was_shut[valve] = Some(self.is_shut[valve]);
            self.touched.push(valve);
        }
        self.is_shut[valve] ^= true;
    }

    /// A valve that is not as it was when it was last taken.
    #[inline]
    pub fn take_changed(&mut self) -> Option<ValveId> {
        std::iter::from_fn(|| self.touched.pop())
            .find(|&valve| self.was_shut[valve].take() != Some(self.is_shut[valve]))
    }
}
