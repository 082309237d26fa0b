//! Holds the states, and looks up the moves of the diagrams that are awake.
//!
//! Invariant: the registers agree with the states, and a diagram that is asleep would move nothing.

use std::ops::Range;

use index_vec::IndexVec;

use super::rows::Rows;
use crate::circuit::Var;
use crate::collections::Lists;
use crate::plan::{BLOCK, MachineId, Moves, OutcomeId, Table};
use crate::program::Program;
use crate::world::ShuttleId;

/// A variable, and what is added to its state.
pub(super) type Move = (Var, i32);

/// The outcome in which nothing moves, as a row has it.
const STILL: i32 = !0;

/// Digits are adjusted so many at a time, which makes the loop easier to predict.
const DIGITS_AT_ONCE: usize = 4;

const WORD: usize = u64::BITS as usize;

/// A diagram's first row, and the register of that.
#[derive(Clone, Copy, Debug)]
struct Root<'a> {
    row: i32,
    register: u32,
    members: &'a [ShuttleId],
}

#[derive(Clone, Debug)]
pub(super) struct Walker<'a> {
    table: Table,
    rows: Rows,
    outcomes: &'a IndexVec<OutcomeId, Moves>,
    roots: Vec<Root<'a>>,
    /// For each machine: its first root, and its words of `awake`.
    spans: IndexVec<MachineId, (usize, Range<usize>)>,
    /// The table's digits, padded with some that adjust spare registers by nothing.
    digits: Lists<Var, [(u32, u32); DIGITS_AT_ONCE]>,
    states: IndexVec<Var, u32>,
    registers: Vec<u32>,
    awake: Vec<[u64; BLOCK / WORD]>,
    /// Room for the root and outcome of each diagram that moves something in one step.
    fired: Vec<(u32, i32)>,
}

impl<'a> Walker<'a> {
    pub fn new(Program { plan, circuit, .. }: &'a Program) -> Self {
        let lists: Vec<Vec<_>> =
            plan.machines.iter().map(|it| it.diagrams.iter().collect()).collect();
        let table = Table::of(&plan.nodes, circuit, &lists);
        let mut rows = Rows::new(&table);
        let roots: Vec<_> = (lists.iter().flatten().zip(&table.roots))
            .map(|(diagram, &test)| {
                let row = rows.row(&table, test);
                Root { row, register: rows.register(row) as u32, members: &diagram.members }
            })
            .collect();
        let mut first = 0;
        let spans = lists.iter().zip(&table.blocks).map(|(diagrams, blocks)| {
            let word = blocks.start * (BLOCK / WORD);
            first += diagrams.len();
            (first - diagrams.len(), word..word + diagrams.len().div_ceil(WORD))
        });

        let mut registers = table.register_values(&circuit.initial).raw;
        let spare = registers.len() as u32;
        registers.extend([0; DIGITS_AT_ONCE]);
        let mut digits = Lists::new();
        for (_, list) in table.digits.iter() {
            digits.push(list.chunks(DIGITS_AT_ONCE).map(|chunk| {
                let real = |index: usize| {
                    chunk.get(index).map(|&(register, worth)| (register.raw(), worth))
                };
                std::array::from_fn(|index| real(index).unwrap_or((spare + index as u32, 0)))
            }));
        }
        let blocks = lists.iter().flat_map(|diagrams| diagrams.chunks(BLOCK));
        Self {
            spans: spans.collect(),
            awake: blocks.map(|block| words(u128::MAX >> (BLOCK - block.len()))).collect(),
            fired: vec![(0, 0); roots.len() + 1],
            outcomes: &plan.outcomes,
            states: circuit.initial.clone(),
            table,
            rows,
            roots,
            digits,
            registers,
        }
    }

    pub fn states(&self) -> &IndexVec<Var, u32> {
        &self.states
    }

    /// Adds to a variable's state, and wakes the diagrams that read it.
    #[inline]
    pub fn change(&mut self, (var, by): Move) {
        self.states[var] = self.states[var].wrapping_add_signed(by);
        let registers = &mut self.registers[..];
        for &(register, worth) in self.digits[var].iter().flatten() {
            let value = &mut registers[register as usize];
            *value = value.wrapping_add(worth.wrapping_mul(by.cast_unsigned()));
        }
        for &(block, readers) in &self.table.readers[var] {
            let (awake, readers) = (&mut self.awake[block], words(readers));
            *awake = [awake[0] | readers[0], awake[1] | readers[1]];
        }
    }

    /// Takes one step of a machine's diagrams. Tells `moved` of each move, and says if there were any.
    #[inline]
    pub fn step(&mut self, machine: MachineId, mut moved: impl FnMut(Move)) -> bool {
        let count = self.decide(machine);
        for index in 0..count {
            let (root, outcome) = self.fired[index];
            let members = self.roots[root as usize].members;
            for &(member, by) in &self.outcomes[!outcome as usize] {
                self.change((members[member].into(), by));
                moved((members[member].into(), by));
            }
        }
        count > 0
    }

    /// Fills the start of `fired`, and gives the length of that. Whether a diagram fires is hard
    /// to predict, so it is counted and not branched on.
    #[inline]
    fn decide(&mut self, machine: MachineId) -> usize {
        let (mut first, words) = self.spans[machine].clone();
        let (roots, registers, fired) = (&self.roots[..], &self.registers[..], &mut self.fired[..]);
        let mut entries = &self.rows.entries[..];
        let mut count = 0;
        for word in &mut self.awake.as_flattened_mut()[words] {
            let mut due = std::mem::take(word);
            while due != 0 {
                let index = first + due.trailing_zeros() as usize;
                due &= due - 1;
                let root = &roots[index];
                let mut entry =
                    entries[root.row as usize + registers[root.register as usize] as usize];
                while entry >= 0 {
                    if entry == 0 {
                        entry = self.rows.learn(&self.table, root.row, &self.states.raw, registers);
                        entries = &self.rows.entries;
                        break;
                    }
                    let row = entry as usize;
                    entry = entries[row + registers[entries[row - 1] as usize] as usize];
                }
                fired[count] = (index as u32, entry);
                count += usize::from(entry != STILL);
            }
            first += WORD;
        }
        count
    }
}

fn words(bits: u128) -> [u64; 2] {
    [bits as u64, (bits >> WORD) as u64]
}
