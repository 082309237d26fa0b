//! Steps one machine at a time: its diagrams by the walker, and its other groups by events.
//!
//! Invariant: the walker has the states, and between calls the events have been told of every change.

use index_vec::{IndexSlice, IndexVec, index_vec};

use super::events::Events;
use super::flood::Flood;
use super::slots::Move;
use super::walker::Walker;
use crate::circuit::{PipeId, Var};
use crate::plan::MachineId;
use crate::program::Program;
use crate::world::ShuttleId;

#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub program: Program,
    walker: Walker,
    events: Option<Events>,
    /// The moves that the events have decided on in the present step.
    moves: Vec<Move>,
    flood: Flood,
    machine_of: IndexVec<Var, Option<MachineId>>,
    /// Whether each machine's last step moved nothing, and nothing in it has been set since.
    is_resting: IndexVec<MachineId, bool>,
}

impl Runner {
    pub fn new(program: &Program) -> Self {
        let Program { circuit, plan, .. } = program;
        let mut machine_of = index_vec![None; circuit.initial.len()];
        for (id, machine) in plan.machines.iter_enumerated() {
            machine.vars.iter().for_each(|&var| machine_of[var] = Some(id));
        }
        Self {
            program: program.clone(),
            walker: Walker::new(program),
            events: plan.netlist.as_ref().map(|net| Events::new(program, net)),
            moves: Vec::new(),
            flood: Flood::new(program),
            machine_of,
            is_resting: index_vec![false; plan.machines.len()],
        }
    }

    pub fn states(&self) -> &IndexSlice<Var, [u32]> {
        self.walker.states()
    }

    /// A number that is the same whenever the states are.
    pub fn hash(&self) -> u64 {
        self.walker.hash()
    }

    /// Puts a variable in a state that it has.
    pub fn set(&mut self, var: Var, state: u32) {
        let by = state.wrapping_sub(self.states()[var]).cast_signed();
        if by == 0 {
            return;
        }
        self.walker.change((var, by));
        self.flood.forget();
        let Some(machine) = self.machine_of[var] else { return };
        self.is_resting[machine] = false;
        if let Some((events, net)) = self.events.as_mut().zip(self.program.plan.netlist.as_ref()) {
            self.walker.report(|var, state| events.update(net, machine, var, state));
        }
    }

    /// Takes so many steps of a machine, and gives the number of them that moved anything. Once one
    /// does not, the rest have nothing to do.
    pub fn step_by(&mut self, machine: MachineId, steps: u64) -> u64 {
        if self.is_resting[machine] {
            return 0;
        }
        let Self { program: Program { plan, .. }, walker, moves, .. } = self;
        let events = self.events.as_mut().zip(plan.netlist.as_ref());
        let still = match events.filter(|_| plan.machines[machine].has_events) {
            None => (0..steps).find(|_| !walker.step(machine)),
            Some((events, net)) => (0..steps).find(|_| {
                events.decide(net, machine, moves);
                let has_moved = walker.step(machine) || !moves.is_empty();
                moves.drain(..).for_each(|change| walker.change(change));
                walker.report(|var, state| events.update(net, machine, var, state));
                !has_moved
            }),
        };
        self.flood.forget();
        self.is_resting[machine] = still.is_some();
        still.unwrap_or(steps)
    }

    pub fn pressure(&mut self, pipe: PipeId) -> i32 {
        self.flood.pressure(&self.program, self.walker.states(), pipe)
    }

    /// Two shuttles that would stand on one cell after these changes, if any would.
    pub fn overlap(&mut self, changes: &[(ShuttleId, u32)]) -> Option<[ShuttleId; 2]> {
        self.flood.overlap(&self.program.analysis.shuttles, self.walker.states(), changes)
    }
}
