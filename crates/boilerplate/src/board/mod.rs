//! Shuttles laid out on the floor, and the rules of movement. The event-driven engine moves shuttles
//! on a board, and the planner tries moves on one to fill its diagrams.
//!
//! Invariant: laying a shuttle down and lifting it are the same exclusive-or, so shuttles may
//! overlap while several are placed in turn.

mod classic;
mod steam;

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use crate::analysis::{Axis, FloorId, Shuttles};
use crate::collections::Lists;
use crate::world::{Dir, Rules, ShuttleId};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    shuttles: Arc<Shuttles>,
    pub states: IndexVec<ShuttleId, u32>,
    /// The cell under each part of each shuttle.
    pub cells: Lists<ShuttleId, FloorId>,
    /// For each of those parts: twice one more than its shuttle's id, plus 1 if it is solid.
    tags: Vec<u32>,
    /// The tag of the part on each cell, or 0.
    occupants: IndexVec<FloorId, u32>,
    /// A bit for each side on which a shuttle stands against a wall.
    walls: IndexVec<ShuttleId, u8>,
    /// By axis: the force on each shuttle, which moving uses up.
    pub forces: IndexVec<ShuttleId, [i64; 2]>,
    /// The shuttles that the last step moved, each with the state that it left.
    pub moved: Vec<(ShuttleId, u32)>,
    /// Every cell that those stood on during the step.
    pub trail: Vec<FloorId>,
}

impl Board {
    /// Lays the world out as its file has it.
    pub fn new(shuttles: &Arc<Shuttles>) -> Self {
        let mut board = Self {
            shuttles: Arc::clone(shuttles),
            states: shuttles.initial.clone(),
            cells: Lists::new(),
            occupants: index_vec![0; shuttles.floor.len()],
            tags: Vec::new(),
            walls: index_vec![0; shuttles.len()],
            forces: index_vec![[0; 2]; shuttles.len()],
            moved: Vec::new(),
            trail: Vec::new(),
        };
        for (shuttle, &state) in shuttles.initial.iter_enumerated() {
            let parts = &shuttles.range(shuttle).shape.parts;
            board.cells.push(parts.iter().map(|_| FloorId::new(0)));
            board
                .tags
                .extend(parts.iter().map(|part| 2 * (shuttle.raw() + 1) + u32::from(part.solid)));
            shuttles.lay_out(shuttle, state, board.cells.get_mut(shuttle));
            board.toggle(shuttle);
        }
        board
    }

    /// Puts a shuttle in a state, and says whether that is a change.
    #[inline]
    pub fn place(&mut self, shuttle: ShuttleId, state: u32) -> bool {
        if std::mem::replace(&mut self.states[shuttle], state) == state {
            return false;
        }
        self.toggle(shuttle);
        self.shuttles.lay_out(shuttle, state, self.cells.get_mut(shuttle));
        self.toggle(shuttle);
        true
    }

    /// Puts back the shuttles that the last step moved.
    pub fn undo(&mut self) {
        while let Some((shuttle, state)) = self.moved.pop() {
            self.place(shuttle, state);
        }
    }

    /// Another shuttle that stands on one of this one's cells.
    pub fn overlap(&self, shuttle: ShuttleId) -> Option<ShuttleId> {
        let cell =
            self.cells[shuttle].iter().find(|&&cell| self.occupant(cell) != Some(shuttle))?;
        let group = &self.shuttles.groups[self.shuttles.group_of[shuttle]];
        group.iter().copied().find(|&other| other != shuttle && self.cells[other].contains(cell))
    }

    /// Visits what lies against each solid face of a shuttle on an axis, with the sign that its
    /// pressure has in the force. There is nothing to visit if walls leave no room either way.
    #[inline]
    pub fn faces<T: Copy>(
        &self,
        shuttle: ShuttleId,
        axis: Axis,
        facing: &IndexVec<FloorId, [Option<T>; 4]>,
        mut visit: impl FnMut(T, i32),
    ) {
        let (forward, back) = (axis.dir(1), axis.dir(-1));
        if self.is_walled(shuttle, forward) && self.is_walled(shuttle, back) {
            return;
        }
        for &cell in self.cells[shuttle].iter().filter(|&&cell| self.is_blocked(cell)) {
            for (side, sign) in [(back, 1), (forward, -1)] {
                if let Some(against) = facing[cell][side as usize] {
                    visit(against, sign);
                }
            }
        }
    }

    pub fn occupant(&self, cell: FloorId) -> Option<ShuttleId> {
        (self.occupants[cell] / 2).checked_sub(1).map(ShuttleId::from_raw_unchecked)
    }

    /// Whether a solid part stands on a cell.
    pub fn is_blocked(&self, cell: FloorId) -> bool {
        self.occupants[cell] & 1 == 1
    }

    /// Whether a part, by its place in `cells`, is solid.
    pub fn is_solid(&self, part: usize) -> bool {
        self.tags[part] & 1 == 1
    }

    fn is_walled(&self, shuttle: ShuttleId, dir: Dir) -> bool {
        self.walls[shuttle] >> dir as u8 & 1 == 1
    }

    /// The next floor cell in a direction, or the same one if there is a wall.
    fn beside(&self, cell: FloorId, dir: Dir) -> FloorId {
        self.shuttles.floor[cell].neighbours[dir as usize]
    }

    /// The cell that stands for a shuttle's position.
    fn anchor(&self, shuttle: ShuttleId) -> FloorId {
        self.cells[shuttle][0]
    }

    /// Moves a shuttle by one cell, and leaves its state to `find_states`. No wall may be in the way.
    #[inline]
    fn shift(&mut self, shuttle: ShuttleId, dir: Dir) {
        self.moved.push((shuttle, self.states[shuttle]));
        let (floor, mut walls) = (&self.shuttles.floor, 0);
        let tags = &self.tags[self.cells.range(shuttle)];
        for (cell, tag) in self.cells.get_mut(shuttle).iter_mut().zip(tags) {
            self.trail.push(*cell);
            self.occupants[*cell] ^= tag;
            *cell = floor[*cell].neighbours[dir as usize];
            self.occupants[*cell] ^= tag;
            walls |= floor[*cell].walls;
        }
        self.walls[shuttle] = walls;
    }

    /// Finds the states of the shuttles that were shifted, and leaves each of them once in `moved`.
    fn find_states(&mut self) {
        self.moved.retain(|&(shuttle, _)| {
            let (cells, anchors) = (&self.cells[shuttle], &self.shuttles.range(shuttle).anchors);
            let state = &mut self.states[shuttle];
            let has_changed = anchors[*state as usize] != cells[0];
            if has_changed {
                *state = anchors.partition_point(|&other| other < cells[0]) as u32;
                cells.iter().for_each(|&cell| self.trail.push(cell));
            }
            has_changed
        });
    }

    /// Lays a shuttle down, or lifts it.
    fn toggle(&mut self, shuttle: ShuttleId) {
        self.walls[shuttle] = 0;
        for (&cell, tag) in self.cells[shuttle].iter().zip(&self.tags[self.cells.range(shuttle)]) {
            self.occupants[cell] ^= tag;
            self.walls[shuttle] |= self.shuttles.floor[cell].walls;
        }
    }
}

/// The rules of movement, with whatever they need to remember during a step.
#[derive(Clone, Debug)]
pub(crate) enum Mover {
    Classic,
    Steam(steam::Trains),
}

impl Mover {
    pub fn new(rules: Rules, shuttles: &Shuttles) -> Self {
        match rules {
            Rules::Classic => Self::Classic,
            Rules::Steam => Self::Steam(steam::Trains::new(shuttles)),
        }
    }

    /// Gives these shuttles their turns, by the board's `forces`. They must be in id order.
    pub fn step(&mut self, board: &mut Board, members: &[ShuttleId]) {
        board.moved.clear();
        board.trail.clear();
        match self {
            Self::Classic => classic::step(board, members),
            Self::Steam(trains) => trains.step(board, members),
        }
        board.find_states();
    }
}
