//! The order in which diagrams ask about the variables, which decides their size.
//!
//! A variable comes early if it works many valves, as an address line does, or valves far from the
//! engines, as a write-enable does. Either way its answer makes most other questions needless.
//! Ties follow the pipes, which keeps the valves of one branch together.

use std::cmp::Reverse;
use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};

use crate::circuit::{Circuit, PipeId, Valve, Var};

/// The most shuttles that one valve counts for.
const MAX_WORKERS: usize = 8;

index_vec::define_index_type! {
    /// A place in the order.
    pub(super) struct Rank = u32;
}

#[derive(Debug)]
pub(super) struct Order {
    vars: IndexVec<Rank, Var>,
    ranks: IndexVec<Var, Rank>,
}

impl Order {
    pub fn of(circuit: &Circuit) -> Self {
        let keys = sort_keys(circuit);
        let mut vars: IndexVec<Rank, Var> = keys.indices().collect();
        vars.sort_by_key(|&var| keys[var]);
        let mut ranks = index_vec![Rank::new(0); vars.len()];
        vars.iter_enumerated().for_each(|(rank, &var)| ranks[var] = rank);
        Self { vars, ranks }
    }

    pub fn rank(&self, var: Var) -> Rank {
        self.ranks[var]
    }

    pub fn var(&self, rank: Rank) -> Var {
        self.vars[rank]
    }
}

/// For each variable: the distances of its valves summed, and where the pipes first come to one.
fn sort_keys(circuit: &Circuit) -> IndexVec<Var, (Reverse<u64>, usize)> {
    let distances = distances(circuit);
    let mut keys: IndexVec<Var, _> = index_vec![(Reverse(0), usize::MAX); circuit.initial.len()];
    for (place, pipe) in depth_first(circuit).into_iter().enumerate() {
        let mut count = |var: Var| {
            let (Reverse(weight), first_place) = &mut keys[var];
            *weight += u64::from(distances[pipe].unwrap_or(0));
            *first_place = place.min(*first_place);
        };
        match circuit.pipes[pipe].valve {
            _ if circuit.links[pipe].len() < 2 => {}
            Valve::Shuttle(_, Some(cover)) => {
                let spans = circuit.covers.spans(cover).take(MAX_WORKERS);
                spans.for_each(|(shuttle, ..)| count(shuttle.into()));
            }
            Valve::Button(button) => count(circuit.button_var(button)),
            Valve::None | Valve::Shuttle(_, None) => {}
        }
    }
    keys
}

/// The number of links from each pipe to the nearest source.
fn distances(circuit: &Circuit) -> IndexVec<PipeId, Option<u32>> {
    let mut distances: IndexVec<PipeId, _> = index_vec![None; circuit.pipes.len()];
    let mut queue: VecDeque<_> =
        circuit.source_pipes.items().iter().map(|&pipe| (pipe, 0)).collect();
    while let Some((pipe, distance)) = queue.pop_front() {
        if distances[pipe].is_none() {
            distances[pipe] = Some(distance);
            queue.extend(circuit.links[pipe].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

fn depth_first(circuit: &Circuit) -> Vec<PipeId> {
    let mut is_seen: IndexVec<PipeId, bool> = index_vec![false; circuit.pipes.len()];
    let mut order = Vec::with_capacity(circuit.pipes.len());
    let mut pending: Vec<PipeId> = circuit.pipes.indices().rev().collect();
    while let Some(pipe) = pending.pop() {
        if !std::mem::replace(&mut is_seen[pipe], true) {
            order.push(pipe);
            pending.extend(&circuit.links[pipe]);
        }
    }
    order
}
