//! Roamers in the event-driven engine: the shuttles that are not switches, and move on a board.
//!
//! Only those that are awake take turns, so a jam costs nothing. A step in which a mover comes to touch a
//! sleeper is undone, and taken again with the sleeper awake.
//!
//! Invariant: while a group takes a step, no sleeper touches a roamer that is awake, and sleepers that
//! touch one another would not move if they took their turns.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use super::Agenda;
use super::bodies::Bodies;
use crate::analysis::{Axis, FloorId, GroupId, Shuttles};
use crate::board::{Board, Mover};
use crate::collections::Lists;
use crate::native::slots::Move;
use crate::plan::Netlist;
use crate::program::Program;
use crate::world::ShuttleId;

/// While a group keeps moving, its roamers can fall asleep only once in so many steps. One that is
/// bumped again and again would otherwise have every step taken twice.
const STEPS_AWAKE: u32 = 64;

#[derive(Clone, Debug, Default)]
struct Group {
    awake: Vec<ShuttleId>,
    /// How many of those have had their neighbours woken.
    checked: usize,
    /// The steps since any fell asleep.
    age: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Roamers {
    shuttles: Arc<Shuttles>,
    board: Board,
    mover: Mover,
    /// The cell under each part, as the air has it. The board is ahead during a step.
    cells: Lists<ShuttleId, FloorId>,
    /// By axis, as it was last worked out.
    forces: IndexVec<ShuttleId, [i64; 2]>,
    is_stale: IndexVec<ShuttleId, bool>,
    is_awake: IndexVec<ShuttleId, bool>,
    groups: IndexVec<GroupId, Group>,
}

impl Roamers {
    pub fn new(program: &Program) -> Self {
        let shuttles = &program.analysis.shuttles;
        let board = Board::new(shuttles);
        Self {
            shuttles: Arc::clone(shuttles),
            cells: board.cells.clone(),
            board,
            mover: Mover::new(program.world().rules(), shuttles),
            forces: index_vec![[0; 2]; shuttles.len()],
            is_stale: index_vec![false; shuttles.len()],
            is_awake: index_vec![false; shuttles.len()],
            groups: index_vec![Group::default(); shuttles.groups.len()],
        }
    }

    pub fn mark_stale(&mut self, shuttle: ShuttleId, agenda: &mut Agenda) {
        if !std::mem::replace(&mut self.is_stale[shuttle], true) {
            agenda.roamers.push(shuttle);
        }
    }

    /// Notes that the pressure against a cell has changed.
    pub fn disturb(&mut self, cell: FloorId, agenda: &mut Agenda) {
        if let Some(shuttle) = self.board.occupant(cell) {
            self.mark_stale(shuttle, agenda);
        }
    }

    /// Takes in a roamer's new state. Unless that comes from its own step, its whole group wakes.
    pub fn update(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        shuttle: ShuttleId,
        state: u32,
    ) {
        let group = self.shuttles.group_of[shuttle];
        let members = self.shuttles.groups.range(group);
        if self.board.place(shuttle, state) && self.groups[group].awake.len() < members.len() {
            members.for_each(|at| self.wake(self.shuttles.groups.items()[at], agenda));
        }
        let valves = |cells| solid_cells(&self.shuttles, cells, shuttle).map(|it| &net.valves[it]);
        valves(&self.board.cells).for_each(|links| bodies.block(links));
        valves(&self.board.cells).for_each(|links| bodies.cut(net, links, &mut agenda.nodes));
        valves(&self.cells).for_each(|links| bodies.open(net, links, &mut agenda.nodes));
        self.cells.get_mut(shuttle).copy_from_slice(&self.board.cells[shuttle]);
        self.mark_stale(shuttle, agenda);
    }

    /// Takes a step on the board, and lists its moves.
    pub fn decide(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        moves: &mut Vec<Move>,
    ) {
        while let Some(shuttle) = agenda.roamers.pop() {
            self.is_stale[shuttle] = false;
            let mut force = [0; 2];
            for axis in Axis::ALL {
                self.board.faces(shuttle, axis, &net.facing, |node, sign| {
                    let pressure = bodies.pressure(node);
                    bodies.watch(node, pressure..=pressure);
                    force[axis as usize] += i64::from(sign * pressure);
                });
            }
            if std::mem::replace(&mut self.forces[shuttle], force) != force {
                self.wake(shuttle, agenda);
            }
        }
        agenda.groups.retain(|&group| {
            self.step(group);
            let Board { moved, states, .. } = &self.board;
            moves
                .extend(moved.iter().map(|&(id, old)| (id.into(), states[id] as i32 - old as i32)));
            self.let_sleep(group)
        });
    }

    fn step(&mut self, id: GroupId) {
        loop {
            while let Some(&shuttle) = self.groups[id].awake.get(self.groups[id].checked) {
                self.groups[id].checked += 1;
                for part in self.board.cells.range(shuttle) {
                    self.wake_around(self.board.cells.items()[part], id);
                }
            }
            let awake = &mut self.groups[id].awake;
            awake.sort_unstable();
            awake.iter().for_each(|&shuttle| self.board.forces[shuttle] = self.forces[shuttle]);
            self.mover.step(&mut self.board, awake);
            if awake.len() == self.shuttles.groups[id].len() || !self.wake_along_trail(id) {
                return;
            }
            self.board.undo();
        }
    }

    /// Puts to sleep those that the last step left alone, if it is time. Says whether any are awake.
    fn let_sleep(&mut self, id: GroupId) -> bool {
        let group = &mut self.groups[id];
        group.age += 1;
        if group.age < STEPS_AWAKE && !self.board.moved.is_empty() {
            return true;
        }
        (group.age, group.checked) = (0, 0);
        group.awake.drain(..).for_each(|shuttle| self.is_awake[shuttle] = false);
        self.wake_along_trail(id)
    }

    fn wake(&mut self, shuttle: ShuttleId, agenda: &mut Agenda) {
        let group = self.shuttles.group_of[shuttle];
        if self.groups[group].awake.is_empty() {
            agenda.groups.push(group);
        }
        if !std::mem::replace(&mut self.is_awake[shuttle], true) {
            self.groups[group].awake.push(shuttle);
        }
    }

    /// Wakes those that the last step moved or touched, and says whether any was asleep.
    fn wake_along_trail(&mut self, group: GroupId) -> bool {
        let before = self.groups[group].awake.len();
        (0..self.board.trail.len()).for_each(|at| self.wake_around(self.board.trail[at], group));
        self.groups[group].awake.len() > before
    }

    #[inline]
    fn wake_around(&mut self, cell: FloorId, group: GroupId) {
        for next in self.shuttles.floor[cell].neighbours {
            if let Some(shuttle) = self.board.occupant(next)
                && !self.is_awake[shuttle]
                && self.shuttles.group_of[shuttle] == group
            {
                self.is_awake[shuttle] = true;
                self.groups[group].awake.push(shuttle);
            }
        }
    }
}

fn solid_cells(
    shuttles: &Shuttles,
    cells: &Lists<ShuttleId, FloorId>,
    shuttle: ShuttleId,
) -> impl Iterator<Item = FloorId> {
    let parts = cells[shuttle].iter().zip(&shuttles.range(shuttle).shape.parts);
    parts.filter(|(_, part)| part.solid).map(|(&cell, _)| cell)
}
