//! The rows of a [`Table`], made and filled as they are needed.
//!
//! An entry is 0 until it is known. Then it is the place of another row if it is positive, and an
//! outcome's id, inverted, if it is negative.

use crate::circuit::Var;
use crate::plan::{RegisterId, Table};

/// A row begins with its test and its register. Its place is that of its first entry.
const HEADER: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub entries: Vec<i32>,
    /// The row of the test at each place of the table, or 0.
    row_of: Vec<i32>,
}

impl Rows {
    pub fn new(table: &Table) -> Self {
        Self { entries: Vec::new(), row_of: vec![0; table.tests.len()] }
    }

    /// The row of a test.
    pub fn row(&mut self, table: &Table, test: i32) -> i32 {
        let place = test as usize;
        if self.row_of[place] == 0 {
            let register = table.tests[place + 1];
            self.entries.extend([test, register]);
            self.row_of[place] = self.entries.len() as i32;
            self.entries.resize(self.entries.len() + table.sizes[register as usize] as usize, 0);
        }
        self.row_of[place]
    }

    /// The register of a row.
    #[inline]
    pub fn register(&self, row: i32) -> usize {
        self.entries[row as usize - 1] as usize
    }

    /// Goes from a row to an outcome, and fills the entries on the way.
    #[cold]
    pub fn learn(&mut self, table: &Table, mut row: i32, states: &[u32], registers: &[u32]) -> i32 {
        while row > 0 {
            let register = self.register(row);
            let held = &table.registers[RegisterId::new(register)];
            let mut test = self.entries[row as usize - HEADER];
            while test > 0
                && let var = table.tests[test as usize] as usize
                && held.contains(&Var::new(var))
            {
                test = table.tests[test as usize + 2 + states[var] as usize];
            }
            let next = if test > 0 { self.row(table, test) } else { test };
            self.entries[row as usize + registers[register] as usize] = next;
            row = next;
        }
        row
    }
}
