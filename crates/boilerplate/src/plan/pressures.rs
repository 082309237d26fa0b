//! The pressure in the pipes of a network, as functions of the states.
//!
//! It is found as a system of equations is solved, by elimination. Pipes are taken out one at a time,
//! the least connected first. A pipe that goes hands its engines to the first neighbour that it is
//! open to, and its neighbours are linked to one another in its place. A pipe then has the pressure of
//! that neighbour, or if there is none, of its own engines. That is worked out only on demand.
//!
//! Invariant: taking a pipe out changes neither which of the others are joined, nor their pressure.

use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::functions::Functions;
use super::store::{Func, ONE, ZERO};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, NetworkId, PipeId, SourceId, Valve, Var};

/// The work of adding to a link, besides its condition.
const LINK_WORK: usize = 4;

/// A pipe with more links than this at its turn is in a mesh, whose diagram would be too large.
const MAX_DEGREE: usize = 16;

/// The last priority is that of all the pipes that have too many links.
const PRIORITIES: usize = 2 * MAX_DEGREE + 6;

/// Neighbours, each with the condition under which air passes to it.
type Links = SmallVec<[(PipeId, Func); 2]>;

/// A pipe, with all that has been handed to it.
#[derive(Clone)]
struct Junction {
    /// Until it is out: every pipe that it has been linked to, and how many of those are still in.
    /// After that: the links that it had when it went, and only then with their conditions.
    links: Links,
    degree: u32,
    is_out: bool,
    /// The pressure of the sources that no other pipe has.
    load: Func,
    /// Sources that other pipes have too, each with a condition under which it is here.
    shared: Vec<(SourceId, Func)>,
}

/// Solves each network when it is first asked for, in the store of whoever asks. So all who ask for
/// one network must share a store.
pub(super) struct Pressures<'a> {
    circuit: &'a Circuit,
    is_solved: IndexVec<NetworkId, Option<bool>>,
    pressures: IndexVec<PipeId, Option<Func>>,
    junctions: IndexVec<PipeId, Junction>,
    is_open: IndexVec<PipeId, Func>,
    /// How many times each source is listed as shared.
    holders: IndexVec<SourceId, usize>,
    /// The condition of each link of the network at hand, by its lesser and greater end.
    links: FxHashMap<(PipeId, PipeId), Func>,
}

impl<'a> Pressures<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        let junction = |(_, sources): (_, &[SourceId])| Junction {
            links: Links::new(),
            degree: 0,
            is_out: false,
            load: ZERO,
            shared: sources.iter().map(|&source| (source, ONE)).collect(),
        };
        Self {
            circuit,
            is_solved: index_vec![None; circuit.inputs.len()],
            pressures: index_vec![None; circuit.pipes.len()],
            is_open: index_vec![ZERO; circuit.pipes.len()],
            junctions: circuit.pipe_sources.iter().map(junction).collect(),
            holders: circuit.source_pipes.iter().map(|(_, pipes)| pipes.len()).collect(),
            links: FxHashMap::default(),
        }
    }

    /// Solves a network, as a job of its own, and says whether the budget sufficed.
    pub fn prepare(&mut self, functions: &mut Functions, network: NetworkId) -> bool {
        let known = self.is_solved[network];
        let is_solved = known.unwrap_or_else(|| self.solve(functions, network).is_ok());
        *self.is_solved[network].insert(is_solved)
    }

    /// The pressure in a pipe of a prepared network. If that is too much work, the network is given
    /// up: events must then follow it anyway, and its other pipes would mostly fail too.
    pub fn of(&mut self, functions: &mut Functions, pipe: PipeId) -> Result<Func, OverBudget> {
        let network = self.circuit.pipes[pipe].network;
        self.work_out(functions, pipe).inspect_err(|_| self.is_solved[network] = Some(false))
    }

    fn work_out(&mut self, functions: &mut Functions, pipe: PipeId) -> Result<Func, OverBudget> {
        let mut pending = SmallVec::<[PipeId; 8]>::new();
        loop {
            if let Some(pressure) = self.pressures[pipe] {
                return Ok(pressure);
            }
            let next = pending.last().copied().unwrap_or(pipe);
            match self.junctions[next].links.iter().find(|link| self.pressures[link.0].is_none()) {
                Some(&(unknown, _)) => pending.push(unknown),
                None => {
                    self.pressures[next] = Some(self.put_back(functions, next)?);
                    pending.pop();
                }
            }
            functions.meter.spend(1)?;
        }
    }

    fn solve(&mut self, functions: &mut Functions, network: NetworkId) -> Result<(), OverBudget> {
        let pipes = &self.circuit.network_pipes[network];
        functions.meter.start(pipes.len());
        self.lay_links(functions, pipes)?;

        let mut queue = Queue::new();
        pipes.iter().for_each(|&pipe| queue.push(self.priority(pipe), pipe));
        while let Some((priority, pipe)) = queue.pop() {
            if self.junctions[pipe].is_out || self.priority(pipe) > priority {
                continue;
            }
            let links = self.take_out(functions, pipe)?;
            links.iter().for_each(|&(next, _)| queue.push(self.priority(next), next));
            self.junctions[pipe].links = links;
        }
        Ok(())
    }

    /// The lower, the sooner a pipe goes. Plain stretches go first, so that a load or a pressure
    /// crosses a whole line of valves at once.
    fn priority(&self, pipe: PipeId) -> usize {
        let Junction { degree, load, shared, .. } = &self.junctions[pipe];
        let is_plain = *load == ZERO && shared.is_empty();
        match *degree as usize {
            degree @ ..=2 if is_plain => 2 - degree,
            degree => (3 + 2 * degree + usize::from(!is_plain)).min(PRIORITIES - 1),
        }
    }

    fn lay_links(&mut self, functions: &mut Functions, pipes: &[PipeId]) -> Result<(), OverBudget> {
        let circuit = self.circuit;
        self.links = FxHashMap::with_capacity_and_hasher(pipes.len(), Default::default());
        for &pipe in pipes {
            let here = open_condition(functions, circuit, pipe)?;
            for &earlier in circuit.links[pipe].iter().take_while(|&&other| other < pipe) {
                let both = functions.choose(here, self.is_open[earlier], ZERO)?;
                self.link(functions, pipe, earlier, both)?;
            }
            self.is_open[pipe] = here;
        }
        Ok(())
    }

    /// Adds a way for air to pass between two pipes.
    fn link(
        &mut self,
        functions: &mut Functions,
        a: PipeId,
        b: PipeId,
        when: Func,
    ) -> Result<(), OverBudget> {
        functions.meter.spend(LINK_WORK)?;
        if when == ZERO {
            return Ok(());
        }
        let condition = self.links.entry((a.min(b), a.max(b))).or_insert_with(|| {
            for (near, far) in [(a, b), (b, a)] {
                self.junctions[near].links.push((far, ZERO));
                self.junctions[near].degree += 1;
            }
            ZERO
        });
        *condition = functions.choose(*condition, ONE, when)?;
        Ok(())
    }

    /// Takes a pipe out, and gives the links that it had.
    fn take_out(&mut self, functions: &mut Functions, pipe: PipeId) -> Result<Links, OverBudget> {
        self.junctions[pipe].is_out = true;
        let mut links = std::mem::take(&mut self.junctions[pipe].links);
        links.retain(|(next, when)| {
            let condition = self.links.remove(&(pipe.min(*next), pipe.max(*next)));
            *when = condition.unwrap_or(ZERO);
            condition.is_some()
        });
        if links.len() > MAX_DEGREE {
            return Err(OverBudget);
        }
        self.gather_sources(functions, pipe)?;

        let (load, shared) = (self.junctions[pipe].load, self.junctions[pipe].shared.clone());
        let mut is_unclaimed = if load == ZERO && shared.is_empty() { ZERO } else { ONE };
        for (index, &(next, when)) in links.iter().enumerate() {
            let is_taken = functions.choose(when, is_unclaimed, ZERO)?;
            is_unclaimed = functions.choose(when, ZERO, is_unclaimed)?;
            let handed = functions.choose(is_taken, load, ZERO)?;
            let receiver = &mut self.junctions[next];
            receiver.degree -= 1;
            receiver.load = functions.add_scaled(receiver.load, 1, handed)?;
            functions.meter.spend(shared.len())?;
            for &(source, is_here) in &shared {
                let is_handed = functions.choose(is_taken, is_here, ZERO)?;
                if is_handed != ZERO {
                    receiver.shared.push((source, is_handed));
                    self.holders[source] += 1;
                }
            }
            for &(other, also) in &links[..index] {
                let through = functions.choose(when, also, ZERO)?;
                self.link(functions, next, other, through)?;
            }
        }
        Ok(links)
    }

    /// Lists each source of a departing pipe once, and moves those that it alone has into its load.
    fn gather_sources(
        &mut self,
        functions: &mut Functions,
        pipe: PipeId,
    ) -> Result<(), OverBudget> {
        let junction = &mut self.junctions[pipe];
        let mut listed = std::mem::take(&mut junction.shared);
        listed.sort_unstable();
        for ways in listed.chunk_by(|a, b| a.0 == b.0) {
            let source = ways[0].0;
            let is_here =
                ways.iter().try_fold(ZERO, |any, way| functions.choose(any, ONE, way.1))?;
            self.holders[source] -= ways.len();
            if self.holders[source] == 0 {
                let pressure = self.circuit.source_pressure[source].into();
                junction.load = functions.add_scaled(junction.load, pressure, is_here)?;
            } else {
                junction.shared.push((source, is_here));
            }
        }
        Ok(())
    }

    /// The pressure in a pipe, given that of the pipes that it was linked to.
    fn put_back(&self, functions: &mut Functions, pipe: PipeId) -> Result<Func, OverBudget> {
        let junction = &self.junctions[pipe];
        let mut pressure = junction.load;
        for &(source, is_here) in &junction.shared {
            let worth = self.circuit.source_pressure[source].into();
            pressure = functions.add_scaled(pressure, worth, is_here)?;
        }
        for &(next, when) in junction.links.iter().rev() {
            pressure = functions.choose(when, self.pressures[next].unwrap_or(ZERO), pressure)?;
        }
        Ok(pressure)
    }
}

fn open_condition(
    functions: &mut Functions,
    circuit: &Circuit,
    pipe: PipeId,
) -> Result<Func, OverBudget> {
    match circuit.pipes[pipe].valve {
        Valve::None => Ok(ONE),
        Valve::Button(button) => Ok(functions.outside(circuit.button_var(button), 0..1, 2)),
        Valve::Shuttle(_, cover) => {
            let mut spans = circuit.covers.spans(cover.ok_or(OverBudget)?);
            spans.try_fold(ONE, |open, (shuttle, first, last)| {
                functions.meter.spend(1)?;
                let var = Var::from(shuttle);
                let is_away = functions.outside(var, first..last + 1, circuit.state_counts[var]);
                functions.choose(is_away, open, ZERO)
            })
        }
    }
}

/// Pipes by priority, and then in the order in which they came.
struct Queue {
    queues: [VecDeque<PipeId>; PRIORITIES],
    /// A bit for each queue that is not empty.
    waiting: u64,
}

impl Queue {
    fn new() -> Self {
        Self { queues: std::array::from_fn(|_| VecDeque::new()), waiting: 0 }
    }

    fn push(&mut self, priority: usize, pipe: PipeId) {
        self.queues[priority].push_back(pipe);
        self.waiting |= 1 << priority;
    }

    fn pop(&mut self) -> Option<(usize, PipeId)> {
        let priority = self.waiting.trailing_zeros() as usize;
        let queue = self.queues.get_mut(priority)?;
        let pipe = queue.pop_front()?;
        self.waiting ^= u64::from(queue.is_empty()) << priority;
        Some((priority, pipe))
    }
}
