//! Reduces each switch to what it does in its two positions: the pipes that it joins, the pressure
//! that it feeds them, and the pipes that push it.
//!
//! A *switch* is a shuttle with two states whose valves touch no others. Those valves are its
//! *inside*, with the dead ends that lead only to them, such as the face of an engine. In each
//! position the inside falls into *chambers*, and a chamber has the pressure of the first pipe
//! outside that it opens onto.
//!
//! Invariant: no other shuttle feels the inside of a switch.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::Board;
use crate::circuit::{Circuit, PipeId, Valve, Var};
use crate::collections::{Partition, sum_by_key};

index_vec::define_index_type! {
    /// Names a switch in one of its states: twice its variable, plus the state.
    pub(crate) struct Position = u32;
}

impl Position {
    pub fn of(var: Var, state: u32) -> Self {
        Self::from_raw_unchecked(2 * var.raw() + state)
    }

    pub fn var(self) -> Var {
        Var::from_raw_unchecked(self.raw() / 2)
    }

    pub fn other(self) -> Self {
        Self::from_raw_unchecked(self.raw() ^ 1)
    }
}

/// What the switches do in each position.
#[derive(Default)]
pub(super) struct Reduced {
    pub contacts: Vec<(Position, [PipeId; 2])>,
    /// The pressure that a chamber adds to a pipe. A sealed chamber is a pipe to itself.
    pub feeds: Vec<(Position, (PipeId, i32))>,
    /// A pipe, and the force away from this position that each unit of its pressure exerts.
    pub pushes: Vec<(Position, (PipeId, i32))>,
}

pub(super) struct Switches<'a> {
    shuttles: &'a Shuttles,
    circuit: &'a Circuit,
    pipes: &'a [PipeId],
    is_switch: IndexVec<GroupId, bool>,
    /// The switch that each pipe is inside.
    owners: IndexVec<PipeId, Option<GroupId>>,
}

impl<'a> Switches<'a> {
    /// Finds the switches, as far as these pipes go. They are whole networks.
    pub fn among(pipes: &'a [PipeId], shuttles: &'a Shuttles, circuit: &'a Circuit) -> Self {
        let worker = |pipe: PipeId| circuit.worker(shuttles, pipe);
        let has_valve = |pipe: &PipeId| circuit.pipes[*pipe].valve != Valve::None;
        let faced = || {
            (shuttles.floor.iter().zip(&circuit.facing)).flat_map(|(cell, sides)| {
                sides.iter().flatten().map(|&pipe| (pipe, Some(cell.group)))
            })
        };
        let linked =
            pipes.iter().copied().filter(has_valve).flat_map(|pipe| {
                circuit.links[pipe].iter().map(move |&other| (other, worker(pipe)))
            });

        let mut is_switch: IndexVec<GroupId, _> = (shuttles.groups.iter())
            .map(|(_, members)| matches!(members, &[only] if shuttles.state_count(only) == 2))
            .collect();
        for (pipe, neighbour) in faced().chain(linked) {
            if let Some(group) = worker(pipe).filter(|&group| Some(group) != neighbour) {
                is_switch[group] = false;
            }
        }

        let mut owners: IndexVec<PipeId, _> = index_vec![None; circuit.pipes.len()];
        for &pipe in pipes {
            let links = &circuit.links[pipe];
            let is_private = |&source| circuit.source_pipes[source].len() == 1;
            let owner = match links.first() {
                _ if has_valve(&pipe) => worker(pipe),
                Some(&first) if circuit.pipe_sources[pipe].iter().all(is_private) => worker(first)
                    .filter(|_| links.iter().all(|&other| worker(other) == worker(first))),
                _ => None,
            };
            owners[pipe] = owner.filter(|&group| is_switch[group]);
        }
        for (pipe, group) in faced() {
            owners[pipe].take_if(|&mut owner| Some(owner) != group);
        }
        Self { shuttles, circuit, pipes, is_switch, owners }
    }

    pub fn is_switch(&self, group: GroupId) -> bool {
        self.is_switch[group]
    }

    pub fn is_inside(&self, pipe: PipeId) -> bool {
        self.owners[pipe].is_some()
    }

    /// Tries every switch in both positions. Only those among the `driven` groups get pushes.
    pub fn reduce(&self, board: &mut Board, driven: &[GroupId]) -> Reduced {
        let mut reduced = Reduced::default();
        for state in [0, 1] {
            for (_, members) in self.shuttles.groups.iter().filter(|it| self.is_switch[it.0]) {
                board.place(members[0], state);
            }
            self.reduce_position(board, driven, state, &mut reduced);
        }
        reduced.contacts.sort_unstable();
        reduced.contacts.dedup();
        reduced
    }

    fn reduce_position(&self, board: &Board, driven: &[GroupId], state: u32, to: &mut Reduced) {
        let Self { shuttles, circuit, .. } = self;
        let position = |group: GroupId| Position::of(shuttles.groups[group][0].into(), state);
        let is_open = |pipe: PipeId| match circuit.pipes[pipe].valve {
            Valve::Shuttle(cell, _) => !board.is_blocked(cell),
            Valve::None | Valve::Button(_) => true,
        };
        let inside: Vec<_> = (self.pipes.iter())
            .filter_map(|&pipe| {
                Some((pipe, position(self.owners[pipe].filter(|_| is_open(pipe))?)))
            })
            .collect();

        let mut chambers = Partition::new(circuit.pipes.len());
        for &(pipe, _) in &inside {
            let joined =
                circuit.links[pipe].iter().filter(|&&it| self.is_inside(it) && is_open(it));
            joined.for_each(|&other| chambers.join(pipe, other));
        }
        let mut outlets: IndexVec<PipeId, Option<PipeId>> = index_vec![None; circuit.pipes.len()];
        let mut loads: IndexVec<PipeId, i32> = index_vec![0; circuit.pipes.len()];
        for &(pipe, position) in &inside {
            let chamber = chambers.root(pipe);
            let sources = circuit.pipe_sources[pipe].iter();
            loads[chamber] += sources.map(|&source| circuit.source_pressure[source]).sum::<i32>();
            for &other in circuit.links[pipe].iter().filter(|&&other| !self.is_inside(other)) {
                let outlet = *outlets[chamber].get_or_insert(other);
                to.contacts.extend((outlet != other).then_some((position, [outlet, other])));
            }
        }

        // Most faces cancel, once each is put under the one pipe that stands for all that it is
        // joined to.
        let joined: FxHashMap<_, _> =
            to.contacts.iter().map(|&(at, [outlet, other])| ((at, other), outlet)).collect();
        let (way, mut faces) = (if state == 0 { 1 } else { -1 }, Vec::new());
        for &group in driven.iter().filter(|&&group| self.is_switch[group]) {
            let piece = &board.pieces[shuttles.groups[group][0]];
            for axis in Axis::ALL {
                for (pipe, sign) in piece.signed_faces(axis, &circuit.facing) {
                    let chamber = chambers.root(pipe);
                    let pipe = outlets[chamber].unwrap_or(chamber);
                    faces
                        .push((*joined.get(&(position(group), pipe)).unwrap_or(&pipe), way * sign));
                }
            }
            sum_by_key(&mut faces);
            for (pipe, factor) in faces.drain(..) {
                if loads[pipe] != 0 {
                    outlets[pipe] = Some(pipe);
                } else if self.is_inside(pipe) {
                    continue;
                }
                to.pushes.push((position(group), (pipe, factor)));
            }
        }
        for &(pipe, position) in inside.iter().filter(|&&(pipe, _)| loads[pipe] != 0) {
            to.feeds.extend(outlets[pipe].map(|outlet| (position, (outlet, loads[pipe]))));
        }
    }
}
