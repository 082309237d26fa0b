//! Finds a group's diagram by trying it out: for each way that its shuttles can stand, and each set
//! of forces that can then arise, the board says how they move.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::diagrams::Moves;
use super::functions::{Fixed, Functions};
use super::pressures::Pressures;
use super::store::{Func, ZERO};
use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::{Board, Mover};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, NetworkId, PipeId, Valve};
use crate::collections::{sorted, sum_by_key};
use crate::world::{Rules, ShuttleId};

/// The work of trying one pose, besides laying it out.
const POSE_WORK: usize = 8;

/// How many pipes are searched for one that stands for them all.
const NEAR: usize = 16;

pub(super) struct DiagramBuilder<'a> {
    shuttles: &'a Shuttles,
    circuit: &'a Circuit,
    pub board: Board,
    mover: Mover,
    pressures: Pressures<'a>,
    /// Every way that some group can move. The first is not at all.
    pub outcomes: IndexSet<Moves, FxBuildHasher>,
}

/// The group whose diagram is being built.
struct Trial<'a> {
    group: GroupId,
    members: &'a [ShuttleId],
    /// The work of laying all the members out once.
    size: usize,
}

/// A part of the force on a member along an axis: a pressure, times the number of faces under it.
#[derive(Clone, Copy)]
struct Push {
    member: ShuttleId,
    axis: Axis,
    area: i64,
    pressure: Func,
}

impl<'a> DiagramBuilder<'a> {
    pub fn new(rules: Rules, shuttles: &'a Arc<Shuttles>, circuit: &'a Circuit) -> Self {
        let (board, mover) = (Board::new(shuttles), Mover::new(rules, shuttles));
        Self {
            shuttles,
            circuit,
            board,
            mover,
            pressures: Pressures::new(circuit),
            outcomes: [Moves::new()].into_iter().collect(),
        }
    }

    /// The index of a group's outcome as a function of the states, given the networks that press on it.
    pub fn build(
        &mut self,
        functions: &mut Functions,
        group: GroupId,
        networks: &[NetworkId],
    ) -> Result<Func, OverBudget> {
        let members = &self.shuttles.groups[group];
        let counts = members.iter().map(|&member| self.shuttles.state_count(member) as usize);
        let poses = counts.fold(1, usize::saturating_mul);
        let size: usize = members.iter().map(|&id| self.shuttles.range(id).shape.parts.len()).sum();
        let (cells, cost) =
            (self.shuttles.floor_sizes[group], poses.saturating_mul(size + POSE_WORK));
        if !functions.meter.could_afford(cells, cost)
            || !networks.iter().all(|&network| self.pressures.prepare(functions, network))
        {
            return Err(OverBudget);
        }
        functions.meter.start(cells);
        functions.meter.spend(cost)?;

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
            self.board.place(member, (pose % count) as u32);
            pose /= count;
        }
        if trial.members.iter().any(|&member| self.board.overlap(member).is_some()) {
            return Ok(ZERO);
        }
        let own = trial.members.iter().map(|&id| (id.into(), self.board.states[id]));
        let fixed = functions.fixed(own);
        let pushes = self.pushes(functions, trial, &fixed)?;
        let pressures: Vec<_> = pushes.iter().map(|push| push.pressure).collect();
        functions.zip(&pressures, &fixed, |pressures| self.outcome(trial, &pushes, pressures))
    }

    /// What makes up the forces on the members, as the board now stands.
    fn pushes(
        &mut self,
        functions: &mut Functions,
        trial: &Trial,
        fixed: &Fixed,
    ) -> Result<Vec<Push>, OverBudget> {
        let (mut pushes, mut faces) = (Vec::new(), Vec::new());
        for (member, axis) in trial.members.iter().flat_map(|&id| Axis::ALL.map(|axis| (id, axis)))
        {
            faces.clear();
            self.board
                .faces(member, axis, &self.circuit.facing, |pipe, sign| faces.push((pipe, sign)));
            faces.retain(|&(pipe, _)| self.is_open(trial, pipe) != Some(false));
            sum_by_key(&mut faces);
            functions.meter.spend(faces.len() * NEAR / 2)?;
            faces.iter_mut().for_each(|(pipe, _)| *pipe = self.representative(trial, *pipe));
            sum_by_key(&mut faces);
            let first = pushes.len();
            for &(pipe, area) in &faces {
                let pressure = self.pressures.of(functions, pipe)?;
                if pressure != ZERO {
                    pushes.push(Push { member, axis, area: area.into(), pressure });
                }
                // Many pressures have far more combinations than sums.
                if let [a, b, _] = pushes[first..] {
                    let sum = |values: &[i64]| (a.area * values[0] + b.area * values[1], 0);
                    let pressure = functions.zip(&[a.pressure, b.pressure], fixed, sum)?;
                    pushes.splice(first..first + 2, [Push { area: 1, pressure, ..a }]);
                }
            }
        }
        Ok(pushes)
    }

    /// Whether a pipe is open in this pose, unless that is up to something outside the group. The
    /// board knows nothing of use about the rest of the world.
    fn is_open(&self, trial: &Trial, pipe: PipeId) -> Option<bool> {
        match self.circuit.pipes[pipe].valve {
            Valve::None => Some(true),
            Valve::Shuttle(cell, _) if self.shuttles.floor[cell].group == trial.group => {
                Some(!self.board.is_blocked[cell])
            }
            Valve::Shuttle(..) | Valve::Button(_) => None,
        }
    }

    /// A pipe that has the same pressure as `pipe` in this pose, and that is likely to stand for its
    /// neighbours too: the least of a few that only the group itself could shut.
    fn representative(&self, trial: &Trial, pipe: PipeId) -> PipeId {
        let is_joined = |pipe| self.is_open(trial, pipe) == Some(true);
        let mut near: SmallVec<[PipeId; NEAR]> = smallvec![pipe];
        let mut next = usize::from(!is_joined(pipe));
        while let Some(&pipe) = near.get(next).filter(|_| near.len() < NEAR) {
            next += 1;
            for &other in self.circuit.links[pipe].iter().take(NEAR) {
                if is_joined(other) && !near.contains(&other) {
                    near.push(other);
                }
            }
        }
        near.into_iter()
            .min_by_key(|&pipe| (self.circuit.pipes[pipe].valve != Valve::None, pipe))
            .unwrap_or(pipe)
    }

    /// Moves the group under these pressures and puts it back. Gives the outcome's index, and the work.
    fn outcome(&mut self, trial: &Trial, pushes: &[Push], pressures: &[i64]) -> (i64, usize) {
        trial.members.iter().for_each(|&member| self.board.forces[member] = [0; 2]);
        for (push, pressure) in pushes.iter().zip(pressures) {
            self.board.forces[push.member][push.axis as usize] += push.area * pressure;
        }
        self.mover.step(&mut self.board, trial.members);
        let Board { moved, states, trail, .. } = &self.board;
        let place = |shuttle| trial.members.partition_point(|&member| member < shuttle);
        let moves =
            sorted(moved.iter().map(|&(id, old)| (place(id), states[id] as i32 - old as i32)));
        let work = trial.size + trail.len();
        self.board.undo();
        (self.outcomes.insert_full(moves).0 as i64, work)
    }
}
