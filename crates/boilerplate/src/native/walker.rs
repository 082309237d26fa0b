//! Looks up the moves of the diagrams that are awake, and makes them.
//!
//! Invariant: a diagram that is asleep would move nothing.

use std::ops::Range;

use index_vec::IndexVec;

use super::rows::Rows;
use super::slots::{Move, Slots, WORD};
use crate::circuit::Var;
use crate::plan::{BLOCK, MachineId, Moves, OutcomeId, Table, lone_move};
use crate::program::Program;
use crate::world::ShuttleId;

/// The outcome in which nothing moves, as a row has it.
const STILL: i32 = !0;

#[derive(Clone, Debug)]
pub(super) struct Walker<'a> {
    table: Table,
    rows: Rows,
    outcomes: &'a IndexVec<OutcomeId, Moves>,
    /// Each diagram's first member, and all of them.
    members: Vec<(Var, &'a [ShuttleId])>,
    /// For each machine: its first diagram, and its words of `awake`.
    spans: IndexVec<MachineId, (usize, Range<usize>)>,
    /// By outcome.
    lone_moves: Vec<i32>,
    slots: Slots,
    /// Room for the index and outcome of each diagram that moves something in one step.
    fired: Vec<(u32, i32)>,
}

impl<'a> Walker<'a> {
    pub fn new(Program { plan, circuit, .. }: &'a Program) -> Self {
        let lists: Vec<Vec<_>> =
            plan.machines.iter().map(|it| it.diagrams.iter().collect()).collect();
        let table = Table::of(&plan.nodes, circuit, &lists);
        let members: Vec<_> =
            lists.iter().flatten().map(|it| (it.members[0].into(), &it.members[..])).collect();
        let mut first = 0;
        let spans = lists.iter().zip(&table.blocks).map(|(diagrams, blocks)| {
            let word = blocks.start * (BLOCK / WORD);
            first += diagrams.len();
            (first - diagrams.len(), word..word + diagrams.len().div_ceil(WORD))
        });

        Self {
            spans: spans.collect(),
            lone_moves: plan.outcomes.iter().map(lone_move).collect(),
            fired: vec![(0, 0); members.len() + 1],
            outcomes: &plan.outcomes,
            slots: Slots::new(&table, &circuit.initial),
            rows: Rows::new(&table),
            table,
            members,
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
        for &(diagram, outcome) in &self.fired[..count] {
            let (first, members) = self.members[diagram as usize];
            let mut change = |change| {
                self.slots.change(change);
                moved(change);
            };
            match self.lone_moves[!outcome as usize] {
                0 => (self.outcomes[!outcome as usize].iter())
                    .for_each(|&(member, by)| change((members[member].into(), by))),
                by => change((first, by)),
            }
        }
        count > 0
    }

    /// Fills the start of `fired`, and gives the length of that. Whether a diagram fires is hard
    /// to predict, so it is counted and not branched on.
    #[inline(always)]
    fn decide(&mut self, machine: MachineId) -> usize {
        let (mut first, words) = self.spans[machine].clone();
        let (states, registers) = (&self.slots.states.raw[..], &self.slots.registers[..]);
        let (partners, fired) = (&self.table.partners[..], &mut self.fired[..]);
        let own = &registers[..partners.len()];
        let mut entries = &self.rows.entries[..];
        let mut count = 0;
        for word in &mut self.slots.awake.as_flattened_mut()[words] {
            let mut due = std::mem::take(word);
            while due != 0 {
                let index = first + due.trailing_zeros() as usize;
                due &= due - 1;
                let mut entry = entries[(own[index] + registers[partners[index].index()]) as usize];
                while entry >= 0 {
                    if entry == 0 {
                        entry = self.rows.learn(&self.table, index, states, registers);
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
