//! The general method: shuttles laid out on the floor, a flood fill for pressure, and the rules of
//! movement. It can step any world. The planner also runs it, to fill its diagrams.
//!
//! Invariant: laying a shuttle down and lifting it are the same exclusive-or, so shuttles may
//! overlap while several are placed in turn.

mod bodies;
mod classic;
mod flood;
mod steam;
mod valves;

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

pub(crate) use flood::Flood;
use valves::Valves;

use crate::analysis::{Axis, FloorId, Shuttles};
use crate::circuit::{Circuit, PipeId, Var};
use crate::collections::Lists;
use crate::world::{Dir, Rules, ShuttleId};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    shuttles: Arc<Shuttles>,
    circuit: Arc<Circuit>,
    /// The state that each shuttle and button is laid out in.
    states: IndexVec<Var, u32>,
    /// The cell under each part of each shuttle.
    cells: Lists<ShuttleId, FloorId>,
    /// One more than the id of the shuttle on each cell, or 0.
    occupants: IndexVec<FloorId, u32>,
    valves: Valves,
    /// By axis: the force on each shuttle, which moving uses up.
    pub forces: IndexVec<ShuttleId, [i64; 2]>,
    /// Counts every move of a shuttle by one cell.
    pub shifts: u64,
    /// The shuttles that the last step moved.
    pub moved: Vec<ShuttleId>,
}

impl Board {
    /// Lays the world out as its file has it.
    pub fn new(shuttles: &Arc<Shuttles>, circuit: &Arc<Circuit>) -> Self {
        let mut board = Self {
            shuttles: shuttles.clone(),
            circuit: circuit.clone(),
            states: circuit.initial.clone(),
            cells: Lists::new(),
            occupants: index_vec![0; shuttles.floor.len()],
            valves: Valves::new(circuit.valve_count()),
            forces: index_vec![[0; 2]; shuttles.len()],
            shifts: 0,
            moved: Vec::new(),
        };
        for (shuttle, &state) in shuttles.initial.iter_enumerated() {
            board.cells.push(shuttles.range(shuttle).shape.parts.iter().map(|_| FloorId::new(0)));
            shuttles.lay_out(shuttle, state, board.cells.get_mut(shuttle));
            board.toggle(shuttle);
        }
        for (var, _) in
            circuit.initial.iter_enumerated().skip(shuttles.len()).filter(|it| *it.1 == 0)
        {
            board.valves.toggle(circuit.button_valve(var));
        }
        board
    }

    pub fn state(&self, var: Var) -> u32 {
        self.states[var]
    }

    /// Puts a shuttle or button in a state, and says whether that is a change.
    #[inline]
    pub fn place(&mut self, var: Var, state: u32) -> bool {
        if std::mem::replace(&mut self.states[var], state) == state {
            return false;
        }
        if let Some(shuttle) = self.circuit.shuttle(var) {
            self.toggle(shuttle);
            self.shuttles.lay_out(shuttle, state, self.cells.get_mut(shuttle));
            self.toggle(shuttle);
        } else {
            self.valves.toggle(self.circuit.button_valve(var));
        }
        true
    }

    /// Two of these shuttles that stand on one cell, if any do.
    pub fn overlap(&self, members: &[ShuttleId]) -> Option<[ShuttleId; 2]> {
        let (first, cell) = members.iter().find_map(|&shuttle| {
            let is_shared = |&&cell: &&FloorId| self.occupants[cell] != shuttle.raw() + 1;
            Some((shuttle, self.cells[shuttle].iter().find(is_shared)?))
        })?;
        let second = members.iter().find(|&&id| id != first && self.cells[id].contains(cell))?;
        Some([first, *second])
    }

    pub fn is_shut(&self, pipe: PipeId) -> bool {
        self.valves.is_shut(self.circuit.valve_id(pipe))
    }

    /// Visits each pipe, open or shut, that adds to a shuttle's force on an axis, with the sign that it
    /// adds with. There are none if walls leave no room either way.
    pub fn faces(&self, shuttle: ShuttleId, axis: Axis, mut visit: impl FnMut(PipeId, i64)) {
        let (forward, back) = (axis.dir(1), axis.dir(-1));
        if self.is_walled(shuttle, forward) && self.is_walled(shuttle, back) {
            return;
        }
        let parts = &self.shuttles.range(shuttle).shape.parts;
        for (&cell, _) in self.cells[shuttle].iter().zip(parts).filter(|(_, part)| part.solid) {
            for (side, sign) in [(back, 1), (forward, -1)] {
                if let Some(pipe) = self.circuit.facing[cell][side as usize] {
                    visit(pipe, sign);
                }
            }
        }
    }

    fn is_walled(&self, shuttle: ShuttleId, dir: Dir) -> bool {
        self.cells[shuttle].iter().any(|&cell| self.beside(cell, dir) == cell)
    }

    /// The next floor cell in a direction, or the same one if there is a wall.
    fn beside(&self, cell: FloorId, dir: Dir) -> FloorId {
        self.shuttles.floor[cell].neighbours[dir as usize]
    }

    pub fn occupant(&self, cell: FloorId) -> Option<ShuttleId> {
        self.occupants[cell].checked_sub(1).map(ShuttleId::from_raw)
    }

    /// The cell that stands for a shuttle's position.
    fn anchor(&self, shuttle: ShuttleId) -> FloorId {
        self.cells[shuttle][0]
    }

    /// Moves a shuttle by one cell, and leaves its state to `find_states`. No wall may be in the way.
    fn shift(&mut self, shuttle: ShuttleId, dir: Dir) {
        self.shifts += 1;
        self.moved.push(shuttle);
        self.toggle(shuttle);
        for cell in self.cells.get_mut(shuttle) {
            *cell = self.shuttles.floor[*cell].neighbours[dir as usize];
        }
        self.toggle(shuttle);
    }

    /// Finds the states of the shuttles that were shifted, and leaves each of them once in `moved`.
    fn find_states(&mut self) {
        self.moved.retain(|&shuttle| {
            let (anchor, anchors) = (self.cells[shuttle][0], &self.shuttles.range(shuttle).anchors);
            let state = &mut self.states[Var::from(shuttle)];
            let has_changed = anchors[*state as usize] != anchor;
            if has_changed {
                *state = anchors.partition_point(|&other| other < anchor) as u32;
            }
            has_changed
        });
    }

    fn toggle(&mut self, shuttle: ShuttleId) {
        let parts = &self.shuttles.range(shuttle).shape.parts;
        for (&cell, part) in self.cells[shuttle].iter().zip(parts) {
            self.occupants[cell] ^= shuttle.raw() + 1;
            if part.solid {
                self.valves.toggle(cell.into());
            }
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

    /// Moves shuttles by the board's `forces`. They are whole groups, in id order.
    pub fn step(&mut self, board: &mut Board, members: &[ShuttleId]) {
        board.moved.clear();
        match self {
            Self::Classic => classic::step(board, members),
            Self::Steam(trains) => trains.step(board, members),
        }
        board.find_states();
    }
}
