//! Takes a group through each *pose*, or way that its shuttles can stand, and lists the pipes that then
//! push them.
//!
//! Faces that the group's own valves join are counted under one pipe, and most then cancel. So a relay
//! does not depend on the lines that it only switches.

use smallvec::{SmallVec, smallvec};

use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::Board;
use crate::budget::{Meter, OverBudget};
use crate::circuit::{Circuit, PipeId, Valve};
use crate::collections::{Lists, sum_by_key};
use crate::world::ShuttleId;

/// The work of trying one pose, besides laying it out.
const POSE_WORK: usize = 8;

/// How many pipes are searched for one that stands for them all.
const NEAR: usize = 16;

/// A member, an axis and a pipe, with the force that each unit of the pipe's pressure exerts.
pub(super) type Face = ((ShuttleId, Axis, PipeId), i32);

/// The faces in each pose of a group. There are none in a pose in which members overlap.
pub(super) type Poses = Vec<Vec<Face>>;

/// Lays out a pose. They are numbered with the last member's state changing fastest.
pub(super) fn lay_out(board: &mut Board, shuttles: &Shuttles, group: GroupId, mut pose: usize) {
    for &member in shuttles.groups[group].iter().rev() {
        let count = shuttles.state_count(member) as usize;
        board.place(member, (pose % count) as u32);
        pose /= count;
    }
}

pub(super) struct PoseFinder<'a> {
    shuttles: &'a Shuttles,
    circuit: &'a Circuit,
    /// Each pipe's neighbours, by the group that works them, so that a long line need not be searched.
    links: Lists<PipeId, (Option<GroupId>, PipeId)>,
}

impl<'a> PoseFinder<'a> {
    pub fn new(shuttles: &'a Shuttles, circuit: &'a Circuit) -> Self {
        let links = circuit.links.iter().flat_map(|(pipe, others)| {
            others.iter().map(move |&other| (pipe, (circuit.worker(shuttles, other), other)))
        });
        Self { shuttles, circuit, links: Lists::grouped(circuit.pipes.len(), links.collect()) }
    }

    /// Finds a group's poses, as a job of its own.
    pub fn find(
        &self,
        board: &mut Board,
        meter: &mut Meter,
        group: GroupId,
    ) -> Result<Poses, OverBudget> {
        let members = &self.shuttles.groups[group];
        let counts = members.iter().map(|&member| self.shuttles.state_count(member) as usize);
        let count = counts.fold(1, usize::saturating_mul);
        let size: usize = members.iter().map(|&member| board.pieces[member].parts.len()).sum();
        meter.start(self.shuttles.floor_sizes[group]);
        meter.spend(count.saturating_mul(size + POSE_WORK))?;
        let faces = |pose| {
            lay_out(board, self.shuttles, group, pose);
            self.faces(board, meter, group)
        };
        (0..count).map(faces).collect()
    }

    fn faces(
        &self,
        board: &Board,
        meter: &mut Meter,
        group: GroupId,
    ) -> Result<Vec<Face>, OverBudget> {
        let (members, mut faces) = (&self.shuttles.groups[group], Vec::new());
        if members.iter().any(|&member| board.overlap(member).is_some()) {
            return Ok(faces);
        }
        for (member, axis) in members.iter().flat_map(|&id| Axis::ALL.map(|axis| (id, axis))) {
            for (pipe, sign) in board.pieces[member].signed_faces(axis, &self.circuit.facing) {
                if self.is_open(board, group, pipe) != Some(false) {
                    faces.push(((member, axis, pipe), sign));
                }
            }
        }
        sum_by_key(&mut faces);
        meter.spend(faces.len() * NEAR / 2)?;
        faces
            .iter_mut()
            .for_each(|((.., pipe), _)| *pipe = self.representative(board, group, *pipe));
        sum_by_key(&mut faces);
        Ok(faces)
    }

    /// Whether a pipe is open in this pose, unless that is up to something outside the group.
    fn is_open(&self, board: &Board, group: GroupId, pipe: PipeId) -> Option<bool> {
        match self.circuit.pipes[pipe].valve {
            Valve::None => Some(true),
            Valve::Shuttle(cell, _) if self.shuttles.floor[cell].group == group => {
                Some(!board.is_blocked(cell))
            }
            Valve::Shuttle(..) | Valve::Button(_) => None,
        }
    }

    /// A pipe that has the same pressure as `pipe` in this pose, and that is likely to stand for its
    /// neighbours too: the least of a few that only the group itself could shut.
    fn representative(&self, board: &Board, group: GroupId, pipe: PipeId) -> PipeId {
        let is_joined = |pipe| self.is_open(board, group, pipe) == Some(true);
        let mut near: SmallVec<[PipeId; NEAR]> = smallvec![pipe];
        let mut next = usize::from(!is_joined(pipe));
        while let Some(&pipe) = near.get(next).filter(|_| near.len() < NEAR) {
            next += 1;
            for worker in [None, Some(group)] {
                let links = &self.links[pipe];
                let links = links[links.partition_point(|link| link.0 < worker)..].iter();
                for &(_, other) in links.take_while(|link| link.0 == worker).take(NEAR) {
                    if is_joined(other) && !near.contains(&other) {
                        near.push(other);
                    }
                }
            }
        }
        near.into_iter()
            .min_by_key(|&pipe| (self.circuit.pipes[pipe].valve != Valve::None, pipe))
            .unwrap_or(pipe)
    }
}
