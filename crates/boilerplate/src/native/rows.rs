//! The rows of a [`Table`], made and filled as they are needed.
//!
//! An entry is 0 until it is known. Then it is the place of another row if it is positive, and an
//! outcome's id, inverted, if it is negative. Just before such another row stands its register.

use crate::circuit::Var;
use crate::plan::{RegisterId, Table};

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub entries: Vec<i32>,
    /// The row of the test at each place of the table, or 0.
    row_of: Vec<i32>,
}

impl Rows {
    pub fn new(table: &Table) -> Self {
        Self { entries: vec![0; table.first_rows_size], row_of: vec![0; table.tests.len()] }
    }

    /// Follows a diagram's tests to an outcome, and fills the entries on the way.
    #[cold]
    pub fn learn(
        &mut self,
        table: &Table,
        diagram: usize,
        states: &[u32],
        registers: &[u32],
    ) -> i32 {
        let mut reading = [RegisterId::new(diagram), table.partners[diagram]];
        let mut entry = reading.iter().map(|id| registers[id.index()] as usize).sum::<usize>();
        let mut test = table.roots[diagram];
        loop {
            while test > 0
                && let var = table.tests[test as usize] as usize
                && reading.iter().any(|&id| table.held[id].contains(&Var::new(var)))
            {
                test = table.tests[test as usize + 2 + states[var] as usize];
            }
            if test < 0 {
                self.entries[entry] = test;
                return test;
            }
            let register = RegisterId::new(table.tests[test as usize + 1] as usize);
            let row = self.row(test as usize, register, table.sizes[register]);
            self.entries[entry] = row;
            (reading, entry) = ([register; 2], row as usize + registers[register.index()] as usize);
        }
    }

    fn row(&mut self, test: usize, register: RegisterId, size: u32) -> i32 {
        if self.row_of[test] == 0 {
            self.entries.push(register.raw().cast_signed());
            self.row_of[test] = self.entries.len() as i32;
            self.entries.resize(self.entries.len() + size as usize, 0);
        }
        self.row_of[test]
    }
}
