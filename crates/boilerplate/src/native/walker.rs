//! Looks up the actions of the banks that are awake, and carries them out.
//!
//! Invariant: a bank that is asleep would move nothing.

use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec};

use super::actions::{Actions, STILL, UNKNOWN};
use super::rows::Rows;
use super::slots::{Effect, Move, Slots, WORD};
use crate::circuit::Var;
use crate::plan::{MachineId, Plan, RegisterId, Table};
use crate::program::Program;

#[derive(Clone, Debug)]
pub(super) struct Walker {
    table: Table,
    plan: Arc<Plan>,
    actions: Actions,
    rows: Rows,
    slots: Slots,
    /// The effect of adding one to each variable.
    units: IndexVec<Var, Effect>,
    /// Room for the action of every bank.
    due: Vec<u32>,
    /// The moves that rows have decided in the present step.
    late: Vec<Move>,
}

impl Walker {
    pub fn new(Program { plan, circuit, .. }: &Program) -> Self {
        let table = Table::of(plan, circuit, &plan.machines.iter().collect::<Vec<_>>());
        let slots = Slots::new(&table, &circuit.initial, plan.netlist.as_ref());
        Self {
            plan: plan.clone(),
            actions: Actions::new(&table),
            rows: Rows::new(plan),
            units: circuit.initial.indices().map(|var| slots.effect(&table, &[(var, 1)])).collect(),
            due: vec![STILL; table.banks.len() + 1],
            late: Vec::new(),
            slots,
            table,
        }
    }

    pub fn states(&self) -> &IndexSlice<Var, [u32]> {
        self.slots.states()
    }

    /// A number that is the same whenever the states are.
    pub fn hash(&self) -> u64 {
        self.slots.hash
    }

    /// Adds to a variable's state, and wakes the banks that read it.
    #[inline]
    pub fn change(&mut self, (var, by): Move) {
        self.slots.apply(&self.units[var], by);
    }

    /// Gives the new state of each variable that has changed and has a role in the netlist.
    #[inline]
    pub fn report(&mut self, mut hear: impl FnMut(Var, u32)) {
        while let Some(var) = self.slots.unreported.pop() {
            hear(var, self.slots.states()[var]);
        }
    }

    /// Takes one step of a machine's diagrams. Says whether anything moved.
    #[inline(always)]
    pub fn step(&mut self, machine: MachineId) -> bool {
        let count = self.look_up(machine);
        let (due, actions) = (&self.due[..count], &self.actions.list[..]);
        for &action in due {
            for &(diagram, row) in &actions[action as usize].undecided {
                let outcome = self.rows.follow(&self.table, &self.slots, row);
                if outcome != 0 {
                    self.late.extend(self.table.moves(diagram, &self.plan.outcomes[outcome]));
                }
            }
        }
        let mut has_moved = !self.late.is_empty();
        for &action in due {
            let effect = &actions[action as usize].effect;
            has_moved |= !effect.is_none();
            self.slots.apply(effect, 1);
        }
        while let Some(change) = self.late.pop() {
            self.change(change);
        }
        has_moved
    }

    /// Fills the start of `due`, and gives the length of that. Whether a bank has anything to do is
    /// hard to predict, so it is counted and not branched on.
    #[inline(always)]
    fn look_up(&mut self, machine: MachineId) -> usize {
        let (mut first, words) = self.slots.spans[machine].clone();
        let mut count = 0;
        for word in words {
            let mut awake = std::mem::take(&mut self.slots.awake[word]);
            while awake != 0 {
                let bank = first + awake.trailing_zeros() as usize;
                awake &= awake - 1;
                let mut action = self.actions.by_value[self.slots.register(bank) as usize];
                if action == UNKNOWN {
                    let Self { table, plan, rows, slots, .. } = self;
                    action = self.actions.learn(
                        table,
                        &plan.outcomes,
                        rows,
                        slots,
                        RegisterId::new(bank),
                    );
                }
                self.due[count] = action;
                count += usize::from(action != STILL);
            }
            first += WORD;
        }
        count
    }
}
