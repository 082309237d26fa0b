//! Steam movement: a force is a budget of cells, and shuttles push one another in trains.
//!
//! Invariant: within a step, moves on the two axes never touch the same shuttle or cell.

use std::cmp::Reverse;

use super::Board;
use crate::analysis::{Axis, FloorId};
use crate::world::ShuttleId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trains {
    turns: Vec<(Reverse<i64>, Axis, FloorId, ShuttleId)>,
    /// How many turns there have ever been.
    turn: u64,
    train: Vec<ShuttleId>,
}

impl Trains {
    pub(super) fn step(&mut self, board: &mut Board, members: &[ShuttleId]) {
        self.turns.clear();
        for &shuttle in members {
            let piece = &board.pieces[shuttle];
            for axis in Axis::ALL {
                let force = piece.force[axis as usize];
                // A shuttle is pushed back from a wall only once it has no force left towards it.
                if force != 0 && !piece.is_walled(axis.dir(force)) {
                    self.turns.push((Reverse(force.abs()), axis, piece.anchor(), shuttle));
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
    #[inline(never)]
    fn take_turn(&mut self, board: &mut Board, leader: ShuttleId, axis: Axis) {
        let (along, piece) = (axis as usize, &mut board.pieces[leader]);
        let (sign, dir) = (piece.force[along].signum(), axis.dir(piece.force[along]));
        self.turn += 1;
        piece.last_train = self.turn;
        self.train.clear();
        self.train.push(leader);
        while board.pieces[leader].force[along] != 0
            && self.gather(board, axis, sign)
            && self.cancel(board, leader, along, sign)
        {
            for &member in &self.train {
                let force = &mut board.shift(member, axis, dir).force;
                force[axis.other() as usize] = 0;
                if force[along] * sign > 0 {
                    force[along] -= sign;
                }
            }
        }
    }

    /// Adds every shuttle that is in the train's way, and says whether the train can then move.
    #[inline(always)]
    fn gather(&mut self, board: &mut Board, axis: Axis, sign: i64) -> bool {
        let (dir, crossing) = (axis.dir(sign), board.mark(axis.other()));
        let (pieces, squares, mut next) = (&mut board.pieces[..], &board.squares[..], 0);
        while let Some(&member) = self.train.get(next) {
            next += 1;
            if pieces[member].is_walled(dir) {
                return false;
            }
            for part in 0..pieces[member].parts.len() {
                let cell = pieces[member].parts[part].cell;
                let ahead = &squares[squares[cell].neighbours[dir as usize]];
                if ahead.left == crossing {
                    return false;
                }
                let Some(id) = ahead.occupant() else { continue };
                let other = &mut pieces[id];
                if other.last_move == crossing {
                    return false;
                }
                if std::mem::replace(&mut other.last_train, self.turn) != self.turn {
                    self.train.push(id);
                }
            }
        }
        true
    }

    /// Sets the leader's force against that of the members which oppose it, in order of position.
    /// Says whether any is left.
    #[inline(always)]
    fn cancel(&mut self, board: &mut Board, leader: ShuttleId, along: usize, sign: i64) -> bool {
        let pieces = &mut board.pieces[..];
        if self.train.len() == 1 || self.train.iter().all(|&it| pieces[it].force[along] * sign >= 0)
        {
            return true;
        }
        self.train.sort_unstable_by_key(|&member| pieces[member].anchor());
        for &member in &self.train {
            let against = -sign * pieces[member].force[along];
            let lost = against.clamp(0, sign * pieces[leader].force[along]);
            pieces[member].force[along] += sign * lost;
            pieces[leader].force[along] -= sign * lost;
        }
        pieces[leader].force[along] != 0
    }
}
