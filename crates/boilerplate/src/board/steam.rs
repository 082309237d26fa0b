//! Steam movement: a force is a budget of cells, and shuttles push one another in trains.
//!
//! Invariant: within a step, moves on the two axes never touch the same shuttle or cell.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};

use super::Board;
use crate::analysis::{Axis, FloorId, Shuttles};
use crate::world::{Dir, ShuttleId};

/// A move on one axis in one step. Marks of earlier steps never need clearing.
type Mark = u64;

#[derive(Clone, Debug)]
pub(crate) struct Trains {
    step: u64,
    /// The last move of each shuttle.
    moved: IndexVec<ShuttleId, Mark>,
    /// The last move to leave each cell.
    left: IndexVec<FloorId, Mark>,
    turns: Vec<(Reverse<i64>, Axis, FloorId, ShuttleId)>,
    train: Vec<ShuttleId>,
    is_aboard: IndexVec<ShuttleId, bool>,
}

impl Trains {
    pub(super) fn new(shuttles: &Shuttles) -> Self {
        Self {
            step: 0,
            moved: index_vec![0; shuttles.len()],
            left: index_vec![0; shuttles.floor.len()],
            turns: Vec::new(),
            train: Vec::new(),
            is_aboard: index_vec![false; shuttles.len()],
        }
    }

    pub(super) fn step(&mut self, board: &mut Board, members: &[ShuttleId]) {
        self.step += 1;
        self.turns.clear();
        for &shuttle in members {
            for axis in Axis::ALL {
                let force = board.forces[shuttle][axis as usize];
                // A shuttle is pushed back from a wall only once it has no force left towards it.
                if force != 0 && !board.is_walled(shuttle, axis.dir(force)) {
                    self.turns.push((Reverse(force.abs()), axis, board.anchor(shuttle), shuttle));
                }
            }
        }
        self.turns.sort_unstable();
        for turn in 0..self.turns.len() {
            let (_, axis, _, leader) = self.turns[turn];
            self.take_turn(board, leader, axis);
        }
    }

    /// A shuttle that has moved on the other axis has no force left on this one, and does nothing.
    fn take_turn(&mut self, board: &mut Board, leader: ShuttleId, axis: Axis) {
        let along = axis as usize;
        let sign = board.forces[leader][along].signum();
        let dir = axis.dir(sign);
        self.add_to_train(leader);
        while board.forces[leader][along] != 0 && self.gather(board, dir, self.mark(axis.other())) {
            self.cancel(board, leader, along, sign);
            if board.forces[leader][along] == 0 {
                break;
            }
            let mark = self.mark(axis);
            for &member in &self.train {
                self.moved[member] = mark;
                board.cells[member].iter().for_each(|&cell| self.left[cell] = mark);
                board.shift(member, dir);
                let force = &mut board.forces[member];
                force[axis.other() as usize] = 0;
                if force[along] * sign > 0 {
                    force[along] -= sign;
                }
            }
        }
        self.train.drain(..).for_each(|member| self.is_aboard[member] = false);
    }

    /// Adds every shuttle that is in the train's way, and says whether the train can then move.
    fn gather(&mut self, board: &Board, dir: Dir, crossing: Mark) -> bool {
        let mut next = 0;
        while let Some(&member) = self.train.get(next) {
            next += 1;
            if board.is_walled(member, dir) {
                return false;
            }
            for &cell in &board.cells[member] {
                let ahead = board.beside(cell, dir);
                if self.left[ahead] == crossing {
                    return false;
                }
                match board.occupant(ahead) {
                    Some(other) if self.moved[other] == crossing => return false,
                    Some(other) if !self.is_aboard[other] => self.add_to_train(other),
                    _ => {}
                }
            }
        }
        true
    }

    /// Sets the leader's force against that of the members which oppose it, in order of position.
    fn cancel(&mut self, board: &mut Board, leader: ShuttleId, along: usize, sign: i64) {
        if self.train.iter().all(|&member| board.forces[member][along] * sign >= 0) {
            return;
        }
        self.train.sort_unstable_by_key(|&member| board.anchor(member));
        for &member in &self.train {
            let against = -sign * board.forces[member][along];
            let lost = against.clamp(0, sign * board.forces[leader][along]);
            board.forces[member][along] += sign * lost;
            board.forces[leader][along] -= sign * lost;
        }
    }

    fn add_to_train(&mut self, shuttle: ShuttleId) {
        self.is_aboard[shuttle] = true;
        self.train.push(shuttle);
    }

    fn mark(&self, axis: Axis) -> Mark {
        2 * self.step + axis as u64
    }
}
