//! Finds a group's diagram by trying it out: for each way that its shuttles can stand, and each set
//! of forces that can then arise, the board says how they move.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::diagrams::Moves;
use super::functions::{Func, Funcs, Functions, ZERO};
use super::pressures::Pressures;
use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::{Board, Mover};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, NetworkId, PipeId, Var};
use crate::world::{Rules, ShuttleId};

pub(super) struct Tuner<'a> {
    shuttles: &'a Shuttles,
    circuit: &'a Circuit,
    board: Board<'a>,
    mover: Mover,
    pressures: Pressures<'a>,
    /// Every way that some group can move. The first is not at all.
    pub outcomes: IndexSet<Moves, FxBuildHasher>,
}

/// The group that is being tuned.
struct Trial<'a> {
    group: GroupId,
    members: &'a [ShuttleId],
    /// The work of laying all the members out once.
    size: usize,
}

impl<'a> Tuner<'a> {
    /// Shuttles must be pushed by no pipes but the `felt` ones.
    pub fn new(
        rules: Rules,
        shuttles: &'a Shuttles,
        circuit: &'a Circuit,
        felt: &[PipeId],
    ) -> Self {
        let (board, mover) = (Board::new(shuttles, circuit), Mover::new(rules, shuttles));
        Self {
            shuttles,
            circuit,
            board,
            mover,
            pressures: Pressures::new(circuit, felt),
            outcomes: [Moves::new()].into_iter().collect(),
        }
    }

    /// The index of a group's outcome as a function of the states, given the networks that press on it.
    pub fn tune(
        &mut self,
        functions: &mut Functions,
        group: GroupId,
        networks: &[NetworkId],
    ) -> Result<Func, OverBudget> {
        let members = &self.shuttles.groups[group];
        let counts = members.iter().map(|&member| self.shuttles.state_count(member) as usize);
        let poses = counts.fold(1, usize::saturating_mul);
        let size: usize = members.iter().map(|&id| self.shuttles.range(id).shape.parts.len()).sum();
        if !networks.iter().all(|&network| self.pressures.prepare(functions, network)) {
            return Err(OverBudget);
        }
        functions.meter.start(self.shuttles.floor_sizes[group]);
        functions.meter.spend(poses.saturating_mul(size))?;

        let trial = Trial { group, members, size };
        let mut cases = (0..poses)
            .map(|pose| self.try_pose(functions, &trial, pose))
            .collect::<Result<Vec<_>, _>>()?;
        for &member in members.iter().rev() {
            let by_state = cases.chunks(self.shuttles.state_count(member) as usize);
            cases = by_state.map(|cases| functions.select(member.into(), cases)).collect();
        }
        Ok(cases[0])
    }

    /// The outcome of one pose, as a function of the states outside the group. Poses are numbered
    /// with the last member's state changing fastest.
    fn try_pose(
        &mut self,
        functions: &mut Functions,
        trial: &Trial,
        mut pose: usize,
    ) -> Result<Func, OverBudget> {
        for &member in trial.members.iter().rev() {
            let count = self.shuttles.state_count(member) as usize;
            self.board.place(member.into(), (pose % count) as u32);
            pose /= count;
        }
        if self.board.overlap(trial.members).is_some() {
            return Ok(ZERO);
        }
        let forces = self.forces(functions, trial)?;
        functions.zip(forces, &mut |forces| self.outcome(trial, forces))
    }

    /// The force on each member on each axis, as the board now stands.
    fn forces(&self, functions: &mut Functions, trial: &Trial) -> Result<Funcs, OverBudget> {
        let mut faces = Vec::new();
        let axes = trial.members.iter().flat_map(|&member| Axis::ALL.map(|axis| (member, axis)));
        for (index, (member, axis)) in axes.enumerate() {
            self.board.faces(member, axis, |pipe, sign| {
                faces.push((index, self.pressures.of(pipe), sign))
            });
        }
        let state = |var: Var| {
            let group = self.shuttles.group_of[self.circuit.shuttle(var)?];
            (group == trial.group).then(|| self.board.state(var))
        };
        let own = trial.members.iter().map(|&member| member.into());
        functions.restrict(faces.iter_mut().map(|(_, pressure, _)| pressure), own, state)?;

        // Faces under the same pressure are summed first, because they often cancel.
        faces.sort_unstable();
        let mut forces = Funcs::from_elem(ZERO, 2 * trial.members.len());
        for alike in faces.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (index, pressure, _) = alike[0];
            let area = alike.iter().map(|&(.., sign)| sign).sum();
            forces[index] = functions.add_scaled(forces[index], area, pressure)?;
        }
        Ok(forces)
    }

    /// Moves the group under these forces and puts it back. Gives the outcome's index, and the work.
    fn outcome(&mut self, trial: &Trial, forces: &[i64]) -> (i64, usize) {
        let mut before = SmallVec::<[u32; 4]>::new();
        for (&member, &force) in trial.members.iter().zip(forces.as_chunks().0) {
            self.board.forces[member] = force;
            before.push(self.board.state(member.into()));
        }
        let shifts = self.board.shifts;
        self.mover.step(&mut self.board, trial.members);
        let mut moves = Moves::new();
        for (index, (&member, state)) in trial.members.iter().zip(before).enumerate() {
            let after = self.board.state(member.into());
            if self.board.place(member.into(), state) {
                moves.push((index, after as i32 - state as i32));
            }
        }
        let work = trial.size * (self.board.shifts - shifts) as usize;
        (self.outcomes.insert_full(moves).0 as i64, work)
    }
}
