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
use crate::board::{Board, Mover, Piece};
use crate::native::slots::Move;
use crate::plan::Netlist;
use crate::program::Program;
use crate::world::ShuttleId;

/// While a group keeps moving, its roamers can fall asleep only once in so many steps. One that is
/// bumped again and again would otherwise have every step taken twice.
const STEPS_AWAKE: u32 = 64;
/// A roamer is polled until its force has been the same for so many steps. Only then does it set
/// watches, which cost more than a poll if they fire at once.
const POLLS: u8 = 4;

#[derive(Clone, Debug)]
struct Roamer {
    group: GroupId,
    /// The cell under each solid part, as the air has it. The board is ahead during a step.
    cells: Box<[FloorId]>,
    /// By axis, as it was last worked out.
    force: [i64; 2],
    /// It is on the agenda unless this is 0.
    polls_left: u8,
    is_awake: bool,
}

#[derive(Clone, Debug, Default)]
struct Group {
    awake: Vec<ShuttleId>,
    /// How many of those have had their neighbours woken.
    checked: usize,
    /// The steps since any fell asleep.
    age: u32,
    /// How many times that has happened, plus 1.
    round: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Roamers {
    shuttles: Arc<Shuttles>,
    board: Board,
    mover: Mover,
    roamers: IndexVec<ShuttleId, Roamer>,
    groups: IndexVec<GroupId, Group>,
    /// Its group's `round` when the sleepers around each cell were last woken. No more can come there
    /// in that round.
    cleared_in: IndexVec<FloorId, u64>,
}

impl Roamers {
    pub fn new(program: &Program) -> Self {
        let shuttles = &program.analysis.shuttles;
        let board = Board::new(shuttles);
        let roamer = |(piece, &group): (&Piece, _)| Roamer {
            group,
            cells: piece.solid_cells().collect(),
            force: [0; 2],
            polls_left: 0,
            is_awake: false,
        };
        Self {
            shuttles: Arc::clone(shuttles),
            roamers: board.pieces.iter().zip(&shuttles.group_of).map(roamer).collect(),
            board,
            mover: Mover::new(program.world().rules()),
            groups: index_vec![Group { round: 1, ..Group::default() }; shuttles.groups.len()],
            cleared_in: index_vec![0; shuttles.floor.len()],
        }
    }

    #[inline]
    pub fn mark_stale(&mut self, shuttle: ShuttleId, agenda: &mut Agenda) {
        if std::mem::replace(&mut self.roamers[shuttle].polls_left, POLLS) == 0 {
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
    #[inline(never)]
    pub fn update(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        shuttle: ShuttleId,
        state: u32,
    ) {
        if self.board.place(shuttle, state) {
            self.wake_group(self.roamers[shuttle].group, agenda);
        }
        self.mark_stale(shuttle, agenda);
        let solid = self.board.pieces[shuttle].solid_cells();
        for cell in solid.clone() {
            bodies.block(&net.valves[cell]);
        }
        bodies.cut(net, &mut agenda.nodes);
        for (new, old) in solid.zip(&mut self.roamers[shuttle].cells) {
            bodies.open(net, &net.valves[std::mem::replace(old, new)], &mut agenda.nodes);
        }
    }

    /// Takes a step on the board, and lists its moves.
    #[inline(never)]
    pub fn decide(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        moves: &mut Vec<Move>,
    ) {
        for at in (0..agenda.roamers.len()).rev() {
            if !self.poll(net, bodies, agenda, agenda.roamers[at]) {
                agenda.roamers.swap_remove(at);
            }
        }
        for at in (0..agenda.groups.len()).rev() {
            self.step(agenda.groups[at]);
            for &(id, old) in &self.board.moved {
                moves.push((id.into(), self.board.pieces[id].state as i32 - old as i32));
            }
            if !self.let_sleep(agenda.groups[at]) {
                agenda.groups.swap_remove(at);
            }
        }
    }

    /// Works out a roamer's force again. Says whether that must be done in the next step too.
    #[inline(always)]
    fn poll(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        shuttle: ShuttleId,
    ) -> bool {
        let (piece, roamer) = (&self.board.pieces[shuttle], &mut self.roamers[shuttle]);
        let faces = |axis| piece.faces(axis, &net.facing);
        let force = [bodies.force(faces(Axis::Y)), bodies.force(faces(Axis::X))];
        if std::mem::replace(&mut roamer.force, force) != force {
            roamer.polls_left = POLLS;
            self.wake(shuttle, agenda);
            return true;
        }
        roamer.polls_left -= 1;
        if roamer.polls_left == 0 {
            Axis::ALL.into_iter().flat_map(faces).for_each(|pair| bodies.watch_difference(pair));
        }
        roamer.polls_left > 0
    }

    #[inline(always)]
    fn step(&mut self, id: GroupId) {
        loop {
            if self.groups[id].checked < self.groups[id].awake.len() {
                self.wake_neighbours(id);
            }
            let awake = &self.groups[id].awake;
            for &shuttle in awake {
                self.board.pieces[shuttle].force = self.roamers[shuttle].force;
            }
            self.mover.step(&mut self.board, awake);
            if awake.len() == self.shuttles.groups.range(id).len() || !self.wake_along_trail(id) {
                return;
            }
            self.board.undo();
        }
    }

    /// Wakes all that touch those who have newly woken, and all that touch those in turn.
    fn wake_neighbours(&mut self, id: GroupId) {
        while let Some(&shuttle) = self.groups[id].awake.get(self.groups[id].checked) {
            self.groups[id].checked += 1;
            for part in 0..self.board.pieces[shuttle].parts.len() {
                self.wake_around(self.board.pieces[shuttle].parts[part].cell, id);
            }
        }
        self.groups[id].awake.sort_unstable();
    }

    /// Puts to sleep those that the last step left alone, if it is time. Says whether any are awake.
    #[inline(always)]
    fn let_sleep(&mut self, id: GroupId) -> bool {
        let group = &mut self.groups[id];
        group.age += 1;
        if group.age < STEPS_AWAKE && !self.board.moved.is_empty() {
            return true;
        }
        (group.age, group.checked, group.round) = (0, 0, group.round + 1);
        group.awake.drain(..).for_each(|shuttle| self.roamers[shuttle].is_awake = false);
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
        let group = self.roamers[shuttle].group;
        if self.wake_in(group, shuttle) && self.groups[group].awake.len() == 1 {
            agenda.groups.push(group);
        }
    }

    /// Wakes those that the last step moved or touched, and says whether any was asleep.
    #[inline(always)]
    fn wake_along_trail(&mut self, group: GroupId) -> bool {
        let (round, before) = (self.groups[group].round, self.groups[group].awake.len());
        for at in 0..self.board.moved.len() {
            self.wake_in(group, self.board.moved[at].0);
        }
        for at in 0..self.board.trail.len() {
            let cell = self.board.trail[at];
            if std::mem::replace(&mut self.cleared_in[cell], round) != round {
                self.wake_around(cell, group);
            }
        }
        self.groups[group].awake.len() > before
    }

    #[inline(never)]
    fn wake_around(&mut self, cell: FloorId, group: GroupId) {
        for next in self.shuttles.floor[cell].neighbours {
            if let Some(shuttle) = self.board.occupant(next) {
                self.wake_in(group, shuttle);
            }
        }
    }

    /// Wakes a roamer if it is one of a group's sleepers, and says whether it was.
    #[inline(always)]
    fn wake_in(&mut self, group: GroupId, shuttle: ShuttleId) -> bool {
        let roamer = &mut self.roamers[shuttle];
        let was_asleep = !roamer.is_awake && roamer.group == group;
        if was_asleep {
            roamer.is_awake = true;
            self.groups[group].awake.push(shuttle);
        }
        was_asleep
    }
}
