//! Steps one machine at a time: its diagrams by the walker, and its crowds by the general method.
//!
//! Invariant: the walker's states are the truth. The board lags behind, and is brought up to date where needed.

use index_vec::{IndexSlice, IndexVec, index_vec};

use super::slots::Move;
use super::walker::Walker;
use crate::board::{Board, Flood, Mover};
use crate::circuit::{PipeId, Var};
use crate::plan::{Crowd, MachineId};
use crate::program::Program;
use crate::world::ShuttleId;

#[derive(Clone, Debug)]
pub(super) struct Runner<'a> {
    pub program: &'a Program,
    walker: Walker<'a>,
    /// The moves of the crowds in the present step.
    crowd_moves: Vec<Move>,
    machine_of: IndexVec<Var, Option<MachineId>>,
    /// Whether each machine's last step moved nothing, and nothing in it has been set since.
    is_resting: IndexVec<MachineId, bool>,
    crowds: IndexVec<MachineId, Vec<CrowdState<'a>>>,
    board: Board<'a>,
    /// Whether the whole board is known to be up to date.
    is_laid_out: bool,
    flood: Flood,
    mover: Mover,
}

#[derive(Clone, Debug)]
struct CrowdState<'a> {
    crowd: &'a Crowd,
    /// The states of its variables when it last looked.
    seen: Vec<u32>,
    is_awake: bool,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program) -> Self {
        let Program { analysis, circuit, plan, .. } = program;
        let mut machine_of = index_vec![None; circuit.initial.len()];
        for (id, machine) in plan.machines.iter_enumerated() {
            machine.vars.iter().for_each(|&var| machine_of[var] = Some(id));
        }
        let awake = |crowd: &'a Crowd| CrowdState {
            crowd,
            seen: vec![0; crowd.vars.len()],
            is_awake: true,
        };
        Self {
            program,
            walker: Walker::new(program),
            crowd_moves: Vec::new(),
            machine_of,
            is_resting: index_vec![false; plan.machines.len()],
            crowds: plan.machines.iter().map(|it| it.crowds.iter().map(awake).collect()).collect(),
            board: Board::new(&analysis.shuttles, circuit),
            is_laid_out: true,
            flood: Flood::new(circuit),
            mover: Mover::new(program.world().rules(), &analysis.shuttles),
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
        let has_crowds = !self.crowds[machine].is_empty();
        let is_moving = (0..steps).all(|_| {
            if !has_crowds {
                return self.walker.step(machine);
            }
            self.decide_crowds(machine);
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
            self.states().indices().for_each(|var| self.lay_out(var));
        }
        self.flood.pressure(&self.board, pipe)
    }

    /// Two shuttles of a shuttle's group that stand on one cell, if any do.
    pub fn overlap(&mut self, shuttle: ShuttleId) -> Option<[ShuttleId; 2]> {
        let shuttles = &self.program.analysis.shuttles;
        let members = &shuttles.groups[shuttles.group_of[shuttle]];
        if members.len() == 1 {
            return None;
        }
        members.iter().for_each(|&member| self.lay_out(member.into()));
        self.board.overlap(members)
    }

    /// All forces are found before anything moves.
    fn decide_crowds(&mut self, machine: MachineId) {
        let mut crowds = std::mem::take(&mut self.crowds[machine]);
        for CrowdState { crowd, seen, is_awake } in &mut crowds {
            for (&var, seen) in crowd.vars.iter().zip(seen) {
                *is_awake |= std::mem::replace(seen, self.states()[var]) != self.states()[var];
            }
            if *is_awake {
                crowd.vars.iter().for_each(|&var| self.lay_out(var));
                for &member in &crowd.members {
                    self.board.forces[member] = self.flood.force(&self.board, member);
                }
            }
        }
        for CrowdState { crowd, is_awake, .. } in crowds.iter_mut().filter(|it| it.is_awake) {
            self.mover.step(&mut self.board, &crowd.members);
            *is_awake = false;
            for var in crowd.members.iter().map(|&member| Var::from(member)) {
                let by = self.board.state(var).wrapping_sub(self.states()[var]).cast_signed();
                if by != 0 {
                    self.flood.forget(var);
                    self.crowd_moves.push((var, by));
                    *is_awake = true;
                }
            }
        }
        self.crowds[machine] = crowds;
    }

    fn lay_out(&mut self, var: Var) {
        if self.board.place(var, self.states()[var]) {
            self.flood.forget(var);
        }
    }
}
