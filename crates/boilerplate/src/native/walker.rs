//! Looks up the moves of the diagrams that are awake, and makes them.
//!
//! Invariant: a diagram that is asleep would move nothing.

use std::ops::Range;

use index_vec::IndexVec;

use super::rows::Rows;
use super::slots::{Move, Slots, WORD};
use crate::circuit::Var;
use crate::plan::{BLOCK, MachineId, Moves, OutcomeId, Table};
use crate::program::Program;
use crate::world::ShuttleId;

/// The outcome in which nothing moves, as a row has it.
const STILL: i32 = !0;

/// A diagram's first row, and the register of that.
#[derive(Clone, Copy, Debug)]
struct Root<'a> {
    row: i32,
    register: u32,
    first_member: Var,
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
    /// For each outcome that moves only the first member, as most do: by how much. Else 0.
    lone_moves: Vec<i32>,
    slots: Slots,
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
                Root {
                    row,
                    register: rows.register(row) as u32,
                    first_member: diagram.members[0].into(),
                    members: &diagram.members,
                }
            })
            .collect();
        let mut first = 0;
        let spans = lists.iter().zip(&table.blocks).map(|(diagrams, blocks)| {
            let word = blocks.start * (BLOCK / WORD);
            first += diagrams.len();
            (first - diagrams.len(), word..word + diagrams.len().div_ceil(WORD))
        });

        let lone_move = |moves: &Moves| if let [(0, by)] = moves[..] { by } else { 0 };
        Self {
            spans: spans.collect(),
            lone_moves: plan.outcomes.iter().map(lone_move).collect(),
            fired: vec![(0, 0); roots.len() + 1],
            outcomes: &plan.outcomes,
            slots: Slots::new(&table, &circuit.initial),
            table,
            rows,
            roots,
        }
    }

    pub fn states(&self) -> &IndexVec<Var, u32> {
        &self.slots.states
    }

    /// Adds to a variable's state, and wakes the diagrams that read it.
    pub fn change(&mut self, change: Move) {
        self.slots.change(change);
    }

    /// Takes one step of a machine's diagrams. Tells `moved` of each move, and says if there were any.
    #[inline(always)]
    pub fn step(&mut self, machine: MachineId, mut moved: impl FnMut(Move)) -> bool {
        let count = self.decide(machine);
        for &(root, outcome) in &self.fired[..count] {
            let root = &self.roots[root as usize];
            let mut change = |change| {
                self.slots.change(change);
                moved(change);
            };
            match self.lone_moves[!outcome as usize] {
                0 => (self.outcomes[!outcome as usize].iter())
                    .for_each(|&(member, by)| change((root.members[member].into(), by))),
                by => change((root.first_member, by)),
            }
        }
        count > 0
    }

    /// Fills the start of `fired`, and gives the length of that. Whether a diagram fires is hard
    /// to predict, so it is counted and not branched on.
    #[inline(always)]
    fn decide(&mut self, machine: MachineId) -> usize {
        let (mut first, words) = self.spans[machine].clone();
        let (roots, registers, fired) =
            (&self.roots[..], &self.slots.registers[..], &mut self.fired[..]);
        let mut entries = &self.rows.entries[..];
        let mut count = 0;
        for word in &mut self.slots.awake.as_flattened_mut()[words] {
            let mut due = std::mem::take(word);
            while due != 0 {
                let index = first + due.trailing_zeros() as usize;
                due &= due - 1;
                let root = &roots[index];
                let mut entry =
                    entries[root.row as usize + registers[root.register as usize] as usize];
                while entry >= 0 {
                    if entry == 0 {
                        entry = self.rows.learn(
                            &self.table,
                            root.row,
                            &self.slots.states.raw,
                            registers,
                        );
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
