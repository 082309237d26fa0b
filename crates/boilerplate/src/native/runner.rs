//! Steps one machine at a time: its diagrams by the walker, and its crowd by the general method.
//!
//! Invariant: the walker's states are the truth.

use index_vec::{IndexSlice, IndexVec, index_vec};

use super::crowds::Crowds;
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
    /// The moves of the crowd in the present step.
    crowd_moves: Vec<Move>,
    machine_of: IndexVec<Var, Option<MachineId>>,
    /// Whether each machine's last step moved nothing, and nothing in it has been set since.
    is_resting: IndexVec<MachineId, bool>,
    crowds: Crowds,
    /// Whether the crowds' whole board is known to be up to date.
    is_laid_out: bool,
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
            crowd_moves: Vec::new(),
            machine_of,
            is_resting: index_vec![false; plan.machines.len()],
            crowds: Crowds::new(program),
            is_laid_out: true,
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
        if by != 0 {
            self.walker.change((var, by));
            self.is_laid_out = false;
            if let Some(machine) = self.machine_of[var] {
                self.is_resting[machine] = false;
            }
        }
    }

    /// Takes so many steps of a machine, and says whether the last of them moved anything. Once a
    /// machine rests, the steps that remain have nothing to do.
    pub fn step_by(&mut self, machine: MachineId, steps: u64) -> bool {
        if self.is_resting[machine] {
            return false;
        }
        let crowd = &self.program.plan.machines[machine].crowd;
        let is_moving = (0..steps).all(|_| {
            if crowd.is_empty() {
                return self.walker.step(machine);
            }
            self.crowds.step(crowd, self.walker.states(), &mut self.crowd_moves);
            let is_moving = self.walker.step(machine) || !self.crowd_moves.is_empty();
            self.crowd_moves.drain(..).for_each(|change| self.walker.change(change));
            is_moving
        });
        self.is_laid_out = false;
        self.is_resting[machine] = !is_moving;
        is_moving
    }

    pub fn pressure(&mut self, pipe: PipeId) -> i32 {
        if !std::mem::replace(&mut self.is_laid_out, true) {
            self.crowds.lay_out(self.program.circuit.initial.indices(), self.walker.states());
        }
        self.crowds.pressure(pipe)
    }

    /// Two shuttles of a shuttle's group that stand on one cell, if any do.
    pub fn overlap(&mut self, shuttle: ShuttleId) -> Option<[ShuttleId; 2]> {
        self.crowds.overlap(shuttle, self.walker.states())
    }
}
