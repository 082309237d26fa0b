//! Pressure by flood fill, on demand.
//!
//! When a valve changes, a small body of air is forgotten. A large one is mended around the valve,
//! unless that takes a good part of the work of a new fill. So a move in a large room costs what it
//! does in a small one.
//!
//! Invariant: each known body is whole, given the valves that the flood has caught up with.

use std::sync::Arc;

use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};

use super::Board;
use super::bodies::{Bodies, BodyId, SHUT, UNKNOWN};
use crate::circuit::{Circuit, PipeId, SourceId, ValveId};
use crate::collections::Lists;

/// Work is counted in links followed. Each time the flood catches up, a body has credit for this part
/// of the work of its fill, unless that is too little to be of use.
const CREDIT_SHARE: u32 = 5;
const MIN_CREDIT: u32 = 80;

/// How many links a search for a way round a valve first follows.
const FIRST_REACH: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    circuit: Arc<Circuit>,
    valve_pipes: Lists<ValveId, PipeId>,
    bodies: Bodies,
    /// Counts the fills and searches.
    clock: u64,
    counted_at: IndexVec<SourceId, u64>,
    found_at: IndexVec<PipeId, u64>,
    /// The pipes of the latest fill or search.
    found: Vec<PipeId>,
    /// The neighbours of a valve that may have been cut off from one another.
    ends: VecDeque<PipeId>,
}

/// The mending of one body.
struct Repair {
    body: BodyId,
    work: u32,
    most_work: u32,
    change: i32,
}

/// How a search ended.
#[derive(PartialEq, Eq)]
enum Search {
    MetAnEnd,
    FoundAll,
    GaveUp,
}

impl Flood {
    /// Starts with every valve open, as a board does.
    pub fn new(circuit: &Arc<Circuit>) -> Self {
        let by_valve = circuit.pipes.indices().map(|pipe| (circuit.valve_id(pipe), pipe)).collect();
        Self {
            circuit: circuit.clone(),
            valve_pipes: Lists::grouped(circuit.valve_count(), by_valve),
            bodies: Bodies::new(circuit.pipes.len()),
            clock: 0,
            counted_at: index_vec![0; circuit.source_pressure.len()],
            found_at: index_vec![0; circuit.pipes.len()],
            found: Vec::new(),
            ends: VecDeque::new(),
        }
    }

    /// Takes in what has changed on the board. Until then, pressures are those of the board as it was.
    pub fn catch_up(&mut self, board: &mut Board) {
        self.bodies.renew();
        while let Some(valve) = board.valves.take_changed() {
            for index in self.valve_pipes.range(valve) {
                let pipe = self.valve_pipes.items()[index];
                if board.valves.is_shut(valve) { self.shut(pipe) } else { self.open(pipe) }
            }
        }
    }

    #[inline]
    pub fn pressure(&mut self, pipe: PipeId) -> i32 {
        self.bodies.pressure(pipe).unwrap_or_else(|| self.fill(pipe))
    }

    /// The same, and the pipe will count as disturbed when that may no longer hold.
    #[inline]
    pub fn watch(&mut self, pipe: PipeId) -> i32 {
        let pressure = self.pressure(pipe);
        self.bodies.watch(pipe);
        pressure
    }

    pub fn take_disturbed(&mut self) -> Option<PipeId> {
        self.bodies.disturbed.pop()
    }

    fn fill(&mut self, start: PipeId) -> i32 {
        let (circuit, body) = (&*self.circuit, self.bodies.next_id());
        let Self { bodies, clock, counted_at, found, .. } = self;
        *clock += 1;
        bodies.of[start] = body;
        found.clear();
        found.push(start);
        let (mut pressure, mut next, mut work) = (0, 0, 0);
        while let Some(&pipe) = found.get(next) {
            next += 1;
            for &source in &circuit.pipe_sources[pipe] {
                if std::mem::replace(&mut counted_at[source], *clock) != *clock {
                    pressure += circuit.source_pressure[source];
                }
            }
            let links = &circuit.links[pipe];
            work += links.len() as u32;
            for &other in links {
                if bodies.of[other] != body && bodies.of[other] != SHUT {
                    bodies.of[other] = body;
                    found.push(other);
                }
            }
        }
        let credit = work / CREDIT_SHARE;
        bodies.add(pressure, if credit < MIN_CREDIT { 0 } else { credit });
        pressure
    }

    /// The largest body beside the pipe takes in all that is now joined to it.
    fn open(&mut self, pipe: PipeId) {
        self.bodies.put(pipe, UNKNOWN);
        let mut largest = UNKNOWN;
        for &other in &self.circuit.links[pipe] {
            let mut body = self.bodies.of[other];
            if body != SHUT && body != largest {
                if self.bodies.credit(body) > self.bodies.credit(largest) {
                    std::mem::swap(&mut body, &mut largest);
                }
                self.bodies.forget(body);
            }
        }
        self.mend(largest, |flood, repair| {
            flood.search(repair, pipe, repair.body, repair.most_work) == Search::FoundAll
                && flood.move_found(repair, repair.body)
        });
    }

    /// Searches from each neighbour in turn, ever further, until all but one have met another or
    /// turned out to be cut off. So the largest part is never searched in full.
    fn shut(&mut self, pipe: PipeId) {
        let body = self.bodies.of[pipe];
        self.bodies.put(pipe, SHUT);
        self.mend(body, |flood, repair| {
            let links = &flood.circuit.links[pipe];
            flood.ends.extend(links.iter().filter(|&&other| flood.bodies.of[other] == body));
            let mut reach = FIRST_REACH;
            while let Some(end) = flood.ends.pop_front().filter(|_| !flood.ends.is_empty()) {
                match flood.search(repair, end, SHUT, reach) {
                    _ if repair.work > repair.most_work => return false,
                    Search::MetAnEnd => {}
                    Search::FoundAll if flood.move_found(repair, UNKNOWN) => {}
                    Search::FoundAll => return false,
                    Search::GaveUp => {
                        flood.ends.push_back(end);
                        reach += reach / 2;
                    }
                }
            }
            true
        });
    }

    /// Forgets a body unless it has the credit for a repair, and that succeeds.
    fn mend(&mut self, body: BodyId, attempt: impl FnOnce(&mut Self, &mut Repair) -> bool) {
        let credit = self.bodies.credit(body);
        let mut repair = Repair { body, work: 0, most_work: credit, change: 0 };
        self.ends.clear();
        if credit > 0 && attempt(self, &mut repair) {
            self.bodies.mended(body, repair.work, repair.change);
        } else {
            self.bodies.forget(body);
        }
    }

    /// Follows about `reach` links from a pipe, through open pipes that are not in the body `avoided`.
    fn search(
        &mut self,
        repair: &mut Repair,
        start: PipeId,
        avoided: BodyId,
        reach: u32,
    ) -> Search {
        self.clock += 2;
        let (is_end, is_found) = (self.clock - 1, self.clock);
        self.ends.iter().for_each(|&end| self.found_at[end] = is_end);
        repair.work += self.ends.len() as u32;
        self.found_at[start] = is_found;
        self.found.clear();
        self.found.push(start);
        let (mut next, most_work) = (0, repair.work + reach);
        while let Some(&pipe) = self.found.get(next) {
            next += 1;
            repair.work += self.circuit.links[pipe].len() as u32;
            if repair.work > most_work {
                return Search::GaveUp;
            }
            for &other in &self.circuit.links[pipe] {
                let mark = std::mem::replace(&mut self.found_at[other], is_found);
                if mark == is_end {
                    return Search::MetAnEnd;
                }
                if mark != is_found && ![SHUT, avoided].contains(&self.bodies.of[other]) {
                    self.found.push(other);
                }
            }
        }
        Search::FoundAll
    }

    /// Moves what a search found into the body under repair, or out of it, if there is the credit.
    fn move_found(&mut self, repair: &mut Repair, to: BodyId) -> bool {
        let sign = if to == repair.body { 1 } else { -1 };
        for &pipe in &self.found {
            self.bodies.put(pipe, to);
            for &source in &self.circuit.pipe_sources[pipe] {
                let faces = &self.circuit.source_pipes[source];
                repair.work += faces.len() as u32;
                if repair.work > repair.most_work {
                    return false;
                }
                if faces.iter().all(|&face| face == pipe || self.bodies.of[face] != repair.body) {
                    repair.change += sign * self.circuit.source_pressure[source];
                }
            }
        }
        true
    }
}
