//! The rows of a [`Table`], made and filled as they are needed.
//!
//! An entry is 0 until it is known. Then it is the place of another row if it is positive, and an
//! outcome's id, inverted, if it is negative. Just before a row stand its test and its register.

use std::sync::Arc;

use super::slots::Slots;
use crate::plan::{Node, OutcomeId, Plan, RegisterId, Table, outcome};

#[derive(Clone, Debug)]
pub(super) struct Rows {
    plan: Arc<Plan>,
    entries: Vec<i32>,
    /// The row of the test at each place, or 0.
    row_of: Vec<i32>,
}

impl Rows {
    pub fn new(plan: &Arc<Plan>) -> Self {
        Self { plan: plan.clone(), entries: Vec::new(), row_of: vec![0; plan.tests.numbers.len()] }
    }

    /// The outcome that a row leads to in the present states.
    #[inline(always)]
    pub fn follow(&mut self, table: &Table, slots: &Slots, mut entry: i32) -> OutcomeId {
        loop {
            if let Some(outcome) = outcome(entry) {
                return outcome;
            }
            let row = entry as usize;
            let place = row + slots.register(self.entries[row - 1] as usize) as usize;
            entry = self.entries[place];
            if entry == 0 {
                entry = self.learn(table, slots, row, place);
            }
        }
    }

    /// Answers tests for as long as a register holds their variables, and gives what is left as an
    /// entry.
    pub fn answer(
        &mut self,
        table: &Table,
        slots: &Slots,
        register: RegisterId,
        mut test: Node,
    ) -> i32 {
        while test > 0 {
            let var = self.plan.tests.var(test);
            if !table.held[register].contains(&var) {
                return self.row(table, test);
            }
            test = self.plan.tests.next(test, slots.states()[var]);
        }
        test
    }

    #[cold]
    fn learn(&mut self, table: &Table, slots: &Slots, row: usize, place: usize) -> i32 {
        let register = RegisterId::new(self.entries[row - 1] as usize);
        self.entries[place] = self.answer(table, slots, register, self.entries[row - 2]);
        self.entries[place]
    }

    fn row(&mut self, table: &Table, test: Node) -> i32 {
        let row = &mut self.row_of[test as usize];
        if *row == 0 {
            let register = table.row_registers[self.plan.tests.var(test)]
                .expect("what no bank answers has a register");
            self.entries.extend([test, register.raw().cast_signed()]);
            *row = self.entries.len() as i32;
            self.entries.resize(self.entries.len() + table.sizes[register] as usize, 0);
        }
        *row
    }
}
