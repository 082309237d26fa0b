//! Classic movement: one cell at the most, y before x, shuttles in id order.

use super::Board;
use crate::analysis::Axis;
use crate::world::{Dir, ShuttleId};

pub(super) fn step(board: &mut Board, members: &[ShuttleId]) {
    for &shuttle in members {
        for axis in Axis::ALL {
            let force = board.pieces[shuttle].force[axis as usize];
            if force != 0 && has_room(board, shuttle, axis.dir(force)) {
                board.shift(shuttle, axis, axis.dir(force));
                break;
            }
        }
    }
}

fn has_room(board: &Board, shuttle: ShuttleId, dir: Dir) -> bool {
    let piece = &board.pieces[shuttle];
    let mut ahead = piece.cells().map(|cell| board.squares[cell].neighbours[dir as usize]);
    !piece.is_walled(dir) && ahead.all(|next| board.occupant(next).is_none_or(|it| it == shuttle))
}
