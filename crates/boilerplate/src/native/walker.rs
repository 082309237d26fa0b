//! Looks up the actions of the banks that are awake, and carries them out.
//!
//! Invariant: a bank that is asleep would move nothing.

use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec};

use super::actions::{Actions, HAS_EFFECT, HAS_UNDECIDED, PLACE_UNIT, UNKNOWN};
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
    /// Room for the action of every bank, in two lists: those with an effect, and those with rows.
    due: Vec<[u32; 2]>,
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
            due: vec![[0; 2]; table.banks.len() + 1],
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
        let [with_effect, with_rows] = self.look_up(machine);
        let actions = &self.actions.list[..];
        for &[_, action] in &self.due[..with_rows] {
            for &(diagram, row) in &actions[action as usize].undecided {
                let outcome = self.rows.follow(&self.table, &self.slots, row);
                if outcome != 0 {
                    self.late.extend(self.table.moves(diagram, &self.plan.outcomes[outcome]));
                }
            }
        }
        let has_moved = with_effect + self.late.len() > 0;
        for &[action, _] in &self.due[..with_effect] {
            self.slots.apply(&actions[action as usize].effect, 1);
        }
        while let Some(change) = self.late.pop() {
            self.change(change);
        }
        has_moved
    }

    /// Fills the lists of `due`, and gives their lengths. Whether a bank has anything to do is
    /// hard to predict, so it is counted and not branched on.
    #[inline(always)]
    fn look_up(&mut self, machine: MachineId) -> [usize; 2] {
        let (mut first, words) = self.slots.spans[machine].clone();
        let (mut with_effect, mut with_rows) = (0, 0);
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
                self.due[with_effect][0] = action / PLACE_UNIT;
                self.due[with_rows][1] = action / PLACE_UNIT;
                with_effect += usize::from(action & HAS_EFFECT != 0);
                with_rows += usize::from(action & HAS_UNDECIDED != 0);
            }
            first += WORD;
        }
        [with_effect, with_rows]
    }
}
