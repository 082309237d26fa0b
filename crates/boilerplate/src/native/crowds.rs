//! Steps the groups that have no diagram, by the general method, and answers for pressure.
//!
//! Invariant: a force that is not stale is right once the flood has caught up and its disturbances are
//! taken in. A group that is asleep would move nothing.

use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec, index_vec};

use super::slots::Move;
use crate::analysis::{Axis, FloorId, GroupId, Shuttles};
use crate::board::{Board, Flood, Mover};
use crate::circuit::{Circuit, PipeId, Var};
use crate::collections::Lists;
use crate::plan::Crowd;
use crate::program::Program;
use crate::world::ShuttleId;

type States = IndexSlice<Var, [u32]>;

/// How much of a group must be looked at in its next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Alert {
    Asleep,
    Awake,
    /// A member was placed from outside, perhaps on another for a while. Every force is stale.
    Upset,
}

#[derive(Clone, Debug)]
pub(super) struct Crowds {
    shuttles: Arc<Shuttles>,
    circuit: Arc<Circuit>,
    /// It lags behind the states, and is brought up to date where needed.
    board: Board,
    flood: Flood,
    mover: Mover,
    feeling: Lists<PipeId, FloorId>,
    /// By axis, unless it is stale.
    forces: IndexVec<ShuttleId, Option<[i64; 2]>>,
    alerts: IndexVec<GroupId, Alert>,
}

impl Crowds {
    pub fn new(program: &Program) -> Self {
        let (shuttles, circuit) = (&program.analysis.shuttles, &program.circuit);
        Self {
            shuttles: shuttles.clone(),
            circuit: circuit.clone(),
            board: Board::new(shuttles, circuit),
            flood: Flood::new(circuit),
            mover: Mover::new(program.world().rules(), shuttles),
            feeling: program.plan.feeling(shuttles, circuit),
            forces: index_vec![None; shuttles.len()],
            alerts: index_vec![Alert::Upset; shuttles.groups.len()],
        }
    }

    /// Brings these variables on the board up to date.
    #[inline]
    pub fn lay_out(&mut self, vars: impl IntoIterator<Item = Var>, states: &States) {
        for var in vars {
            if self.board.place(var, states[var])
                && let Some(shuttle) = self.circuit.shuttle(var)
            {
                self.alerts[self.shuttles.group_of[shuttle]] = Alert::Upset;
            }
        }
    }

    /// The pressure in a pipe, as the board is laid out.
    pub fn pressure(&mut self, pipe: PipeId) -> i32 {
        self.flood.catch_up(&mut self.board);
        self.flood.pressure(pipe)
    }

    /// Two shuttles of a shuttle's group that stand on one cell, if any do.
    pub fn overlap(&mut self, shuttle: ShuttleId, states: &States) -> Option<[ShuttleId; 2]> {
        let shuttles = self.shuttles.clone();
        let members = &shuttles.groups[shuttles.group_of[shuttle]];
        if members.len() == 1 {
            return None;
        }
        self.lay_out(members.iter().map(|&member| member.into()), states);
        self.board.overlap(members)
    }

    /// Takes a step of a machine's crowd on the board, and lists the moves.
    pub fn step(&mut self, crowd: &Crowd, states: &States, moves: &mut Vec<Move>) {
        self.lay_out(crowd.vars.iter().copied(), states);
        self.flood.catch_up(&mut self.board);
        while let Some(pipe) = self.flood.take_disturbed() {
            for &cell in &self.feeling[pipe] {
                // Shuttles that overlap leave a number that may be nobody's.
                let occupant = self.board.occupant(cell).filter(|&id| id < self.forces.len());
                if let Some(shuttle) = occupant {
                    self.forces[shuttle] = None;
                    let alert = &mut self.alerts[self.shuttles.group_of[shuttle]];
                    *alert = Alert::Awake.max(*alert);
                }
            }
        }
        for &group in &crowd.groups {
            if self.alerts[group] != Alert::Asleep {
                self.step_group(group, states, moves);
            }
        }
    }

    /// The flood does not see the moves before the next step, so every force is from the step's start.
    fn step_group(&mut self, group: GroupId, states: &States, moves: &mut Vec<Move>) {
        let Self { board, flood, forces, .. } = self;
        let members = &self.shuttles.groups[group];
        let alert = std::mem::replace(&mut self.alerts[group], Alert::Asleep);
        for &member in members {
            let force = forces[member].filter(|_| alert != Alert::Upset).unwrap_or_else(|| {
                Axis::ALL.map(|axis| {
                    let mut force = 0;
                    board
                        .faces(member, axis, |it, sign| force += sign * i64::from(flood.watch(it)));
                    force
                })
            });
            (forces[member], board.forces[member]) = (Some(force), force);
        }
        self.mover.step(board, members);
        for &member in &board.moved {
            let var = Var::from(member);
            moves.push((var, board.state(var).wrapping_sub(states[var]).cast_signed()));
            (forces[member], self.alerts[group]) = (None, Alert::Awake);
        }
    }
}
