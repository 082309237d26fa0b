//! Walks the diagrams that are awake.
//!
//! Invariant: a diagram that is asleep would move nothing, and watches all that led it there.

use index_vec::{IndexVec, index_vec};

use crate::circuit::Var;
use crate::plan::{BLOCK, MachineId, OutcomeId, Plan, Table};
use crate::program::Program;

/// A variable, and what is added to its state.
pub(super) type Move = (Var, i32);

#[derive(Clone, Debug)]
pub(super) struct Walker<'a> {
    plan: &'a Plan,
    table: Table,
    awake: Vec<u128>,
    watches: IndexVec<Var, u128>,
}

impl<'a> Walker<'a> {
    pub fn new(Program { plan, circuit, .. }: &'a Program) -> Self {
        let lists = plan.machines.iter().map(|machine| machine.diagrams.iter().collect());
        let table = Table::of(&plan.nodes, circuit, lists);
        let blocks = plan.machines.iter().flat_map(|machine| machine.diagrams.chunks(BLOCK));
        let awake = blocks.map(|diagrams| u128::MAX >> (BLOCK - diagrams.len())).collect();
        Self { plan, table, awake, watches: index_vec![0; circuit.initial.len()] }
    }

    /// Wakes the diagrams that watch a variable.
    pub fn wake(&mut self, var: Var) {
        let watching = std::mem::take(&mut self.watches[var]);
        for &(block, readers) in &self.table.readers[var] {
            self.awake[block] |= watching & readers;
        }
    }

    /// Adds the moves of a machine's diagrams. The caller must make them, and wake their watchers.
    pub fn decide(&mut self, machine: MachineId, states: &[u32], moves: &mut Vec<Move>) {
        let diagrams = self.plan.machines[machine].diagrams.chunks(BLOCK);
        let tests = &self.table.tests;
        for (block, diagrams) in self.table.blocks[machine.index()].clone().zip(diagrams) {
            let mut due = std::mem::take(&mut self.awake[block]);
            while due != 0 {
                let bit = due & due.wrapping_neg();
                let diagram = &diagrams[due.trailing_zeros() as usize];
                due ^= bit;
                let mut entry = self.table.entries[diagram.root];
                while entry > 0 {
                    let var = tests[entry as usize] as usize;
                    self.watches[var] |= bit;
                    entry = tests[entry as usize + 1 + states[var] as usize];
                }
                let outcome = &self.plan.outcomes[OutcomeId::from_raw(entry.unsigned_abs())];
                moves
                    .extend(outcome.iter().map(|&(index, by)| (diagram.members[index].into(), by)));
            }
        }
    }
}
