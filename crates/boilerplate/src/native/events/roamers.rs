//! Roamers in the event-driven engine: the shuttles that are not switches, and move on a board.
//!
//! Only those that are awake take turns, so a jam costs nothing. A step in which a mover comes to
//! touch a sleeper is undone, and taken again with the sleeper awake.
//!
//! Invariant: while a group takes a step, no sleeper touches a roamer that is awake, and sleepers that
//! touch one another would not move if they took their turns.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use super::Agenda;
use super::bodies::Bodies;
use crate::analysis::{Axis, FloorId, GroupId, Shuttles};
use crate::board::{Board, Mover};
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
    /// The cell under each solid part, as the air has it. The board is ahead during a step.
    cells: Vec<FloorId>,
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
            cells: board.cells.items().to_vec(),
            board,
            mover: Mover::new(program.world().rules(), shuttles),
            forces: index_vec![[0; 2]; shuttles.len()],
            is_stale: index_vec![false; shuttles.len()],
            is_awake: index_vec![false; shuttles.len()],
            groups: index_vec![Group::default(); shuttles.groups.len()],
        }
    }

    #[inline]
    pub fn mark_stale(&mut self, shuttle: ShuttleId, agenda: &mut Agenda) {
        if !std::mem::replace(&mut self.is_stale[shuttle], true) {
            agenda.roamers.push(shuttle);
        }
    }

    /// Notes that the pressure against a cell has changed.
    #[inline]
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
        if self.board.place(shuttle, state) {
            self.wake_group(self.shuttles.group_of[shuttle], agenda);
        }
        let new = self.board.cells.items();
        let solid = self.board.cells.range(shuttle).filter(|&part| self.board.is_solid(part));
        for part in solid.clone() {
            bodies.block(&net.valves[new[part]]);
        }
        for part in solid.clone() {
            bodies.cut(net, &net.valves[new[part]], &mut agenda.nodes);
        }
        for part in solid {
            let old = std::mem::replace(&mut self.cells[part], new[part]);
            bodies.open(net, &net.valves[old], &mut agenda.nodes);
        }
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
            if self.groups[id].checked < self.groups[id].awake.len() {
                self.wake_neighbours(id);
            }
            let awake = &self.groups[id].awake;
            awake.iter().for_each(|&shuttle| self.board.forces[shuttle] = self.forces[shuttle]);
            self.mover.step(&mut self.board, awake);
            if awake.len() == self.shuttles.groups[id].len() || !self.wake_along_trail(id) {
                return;
            }
            self.board.undo();
        }
    }

    /// Wakes all that touch those who have newly woken, and all that touch those in turn.
    fn wake_neighbours(&mut self, id: GroupId) {
        while let Some(&shuttle) = self.groups[id].awake.get(self.groups[id].checked) {
            self.groups[id].checked += 1;
            for part in self.board.cells.range(shuttle) {
                self.wake_around(self.board.cells.items()[part], id);
            }
        }
        self.groups[id].awake.sort_unstable();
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

    fn wake_group(&mut self, group: GroupId, agenda: &mut Agenda) {
        let members = self.shuttles.groups.range(group);
        if self.groups[group].awake.len() < members.len() {
            members.for_each(|at| self.wake(self.shuttles.groups.items()[at], agenda));
        }
    }

    #[inline]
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

    #[inline(always)]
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
