//! Classic movement: one cell at the most, y before x, shuttles in id order.

use super::Board;
use crate::analysis::Axis;
use crate::world::{Dir, ShuttleId};

pub(super) fn step(board: &mut Board, members: &[ShuttleId]) {
    for &shuttle in members {
        for axis in Axis::ALL {
            let force = board.forces[shuttle][axis as usize];
            if force != 0 && has_room(board, shuttle, axis.dir(force)) {
                board.shift(shuttle, axis.dir(force));
                break;
            }
        }
    }
}

fn has_room(board: &Board, shuttle: ShuttleId, dir: Dir) -> bool {
    board.cells[shuttle].iter().all(|&cell| {
        let next = board.beside(cell, dir);
        next != cell && board.occupant(next).is_none_or(|other| other == shuttle)
    })
}
