//! Finds a group's diagram by trying it out: for each pose, and each set of forces that can then arise,
//! the board says how the group moves.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagrams::Moves;
use super::functions::{Fixed, Functions};
use super::poses::{self, Face, Poses};
use super::pressures::Pressures;
use super::store::{Func, ZERO};
use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::{Board, Mover};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, NetworkId};
use crate::collections::sorted;
use crate::world::{Rules, ShuttleId};

pub(super) struct DiagramBuilder<'a> {
    shuttles: &'a Shuttles,
    board: &'a mut Board,
    mover: Mover,
    pressures: Pressures<'a>,
    /// Every way that some group can move. The first is not at all.
    pub outcomes: IndexSet<Moves, FxBuildHasher>,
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
    pub fn new(
        rules: Rules,
        shuttles: &'a Shuttles,
        circuit: &'a Circuit,
        board: &'a mut Board,
    ) -> Self {
        Self {
            shuttles,
            board,
            mover: Mover::new(rules),
            pressures: Pressures::new(circuit),
            outcomes: [Moves::new()].into_iter().collect(),
        }
    }

    /// The index of a group's outcome as a function of the states, given the networks that press on it.
    pub fn build(
        &mut self,
        functions: &mut Functions,
        group: GroupId,
        poses: &Poses,
        networks: &[NetworkId],
    ) -> Result<Func, OverBudget> {
        if !networks.iter().all(|&network| self.pressures.prepare(functions, network)) {
            return Err(OverBudget);
        }
        functions.meter.start(self.shuttles.floor_sizes[group]);
        let members = &self.shuttles.groups[group];
        let mut cases = vec![ZERO; poses.len()];
        for (pose, faces) in poses.iter().enumerate().filter(|(_, faces)| !faces.is_empty()) {
            poses::lay_out(self.board, self.shuttles, group, pose);
            let fixed =
                functions.fixed(members.iter().map(|&id| (id.into(), self.board.pieces[id].state)));
            let pushes = self.pushes(functions, faces, &fixed)?;
            let pressures: Vec<_> = pushes.iter().map(|push| push.pressure).collect();
            let outcome = |pressures: &[i64]| self.outcome(members, &pushes, pressures);
            cases[pose] = functions.zip(&pressures, &fixed, outcome)?;
        }
        for &member in members.iter().rev() {
            let by_state = cases.chunks(self.shuttles.state_count(member) as usize);
            cases = by_state.map(|cases| functions.select(member.into(), cases)).collect();
        }
        Ok(cases[0])
    }

    /// What makes up the forces in a pose. Many pressures have far more combinations than sums, so no
    /// more than two are kept apart for one force.
    fn pushes(
        &mut self,
        functions: &mut Functions,
        faces: &[Face],
        fixed: &Fixed,
    ) -> Result<Vec<Push>, OverBudget> {
        let mut pushes: Vec<Push> = Vec::new();
        for &((member, axis, pipe), area) in faces {
            let pressure = self.pressures.of(functions, pipe)?;
            if pressure == ZERO {
                continue;
            }
            if let [.., a, b] = pushes[..]
                && (a.member, a.axis) == (member, axis)
            {
                let sum = |values: &[i64]| (a.area * values[0] + b.area * values[1], 0);
                let pressure = functions.zip(&[a.pressure, b.pressure], fixed, sum)?;
                pushes.splice(pushes.len() - 2.., [Push { area: 1, pressure, ..a }]);
            }
            pushes.push(Push { member, axis, area: area.into(), pressure });
        }
        Ok(pushes)
    }

    /// Moves the group under these pressures and puts it back. Gives the outcome's index, and the work.
    fn outcome(
        &mut self,
        members: &[ShuttleId],
        pushes: &[Push],
        pressures: &[i64],
    ) -> (i64, usize) {
        members.iter().for_each(|&member| self.board.pieces[member].force = [0; 2]);
        for (push, pressure) in pushes.iter().zip(pressures) {
            self.board.pieces[push.member].force[push.axis as usize] += push.area * pressure;
        }
        self.mover.step(self.board, members);
        let Board { pieces, moved, trail, .. } = &*self.board;
        let place = |shuttle| members.partition_point(|&member| member < shuttle);
        let moves = sorted(
            moved.iter().map(|&(id, old)| (place(id), pieces[id].state as i32 - old as i32)),
        );
        let work =
            members.iter().map(|&member| pieces[member].parts.len()).sum::<usize>() + trail.len();
        self.board.undo();
        (self.outcomes.insert_full(moves).0 as i64, work)
    }
}
