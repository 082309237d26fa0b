//! Chooses the registers of a [`Table`](super::Table).
//!
//! A diagram's variables are cut, in the order of asking, into groups that each make a register. The
//! first group, its own shuttles, is kept apart, so that shuttles which are worked by the same lines
//! can share the rest.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::diagrams::{Diagram, Node, NodeId};
use crate::circuit::{Circuit, Var};
use crate::collections::Lists;

/// The most values that a register of several variables has.
const MAX_SIZE: usize = 256;

/// Registers are made smaller if all the rows together would have more entries than about this.
const MAX_ROW_ENTRIES: usize = 1 << 25;

index_vec::define_index_type! {
    /// Names a register. The first ones are the diagrams' own, in order.
    pub(crate) struct RegisterId = u32;
}

pub(super) struct Registers {
    pub held: Lists<RegisterId, Var>,
    /// For each diagram: the register that is read together with its own.
    pub partners: Vec<RegisterId>,
    /// The register of each test that some diagram has.
    pub of_node: IndexVec<NodeId, Option<RegisterId>>,
}

impl Registers {
    pub fn choose(
        nodes: &IndexVec<NodeId, Node>,
        circuit: &Circuit,
        diagrams: &[&Diagram],
    ) -> Self {
        let max_size = MAX_SIZE.min(MAX_ROW_ENTRIES / nodes.len().max(1));
        let mut held = Lists::new();
        let mut rests = Vec::new();
        for diagram in diagrams {
            let (own, size) = take(&diagram.vars[..diagram.members.len()], max_size, 1, circuit);
            held.push(own.iter().copied());
            rests.push((&diagram.vars[own.len()..], 2 * max_size / size));
        }

        let mut ids: FxHashMap<&[Var], RegisterId> = FxHashMap::default();
        let mut register =
            |group| *ids.entry(group).or_insert_with(|| held.push(group.iter().copied()));
        let mut groups: IndexVec<Var, Option<&[Var]>> = index_vec![None; circuit.initial.len()];
        let (mut partners, mut of_node) = (Vec::new(), index_vec![None; nodes.len()]);
        for (index, (diagram, (mut rest, room))) in diagrams.iter().zip(rests).enumerate() {
            diagram.vars.iter().for_each(|&var| groups[var] = None);
            let mut group = take(rest, room.min(max_size), 0, circuit).0;
            partners.push(register(group));
            while !rest.is_empty() {
                group.iter().for_each(|&var| groups[var] = Some(group));
                rest = &rest[group.len()..];
                group = take(rest, max_size, 1, circuit).0;
            }
            // A test keeps the register that it got in an earlier diagram, unless that was the
            // diagram's own, which is of use to no other.
            let is_settled = |id: RegisterId| id == index || id >= diagrams.len();
            let mut pending = vec![diagram.root];
            while let Some(node) = pending.pop() {
                if let Node::Test { var, arms } = &nodes[node]
                    && !of_node[node].is_some_and(is_settled)
                {
                    of_node[node] =
                        Some(groups[*var].map_or(RegisterId::new(index), &mut register));
                    pending.extend(arms.iter().map(|arm| arm.then));
                }
            }
        }
        Self { held, partners, of_node }
    }
}

/// The longest start of `vars` that has at most `room` combinations of states, and their number. It
/// has `least` variables even if those have more.
fn take<'a>(vars: &'a [Var], room: usize, least: usize, circuit: &Circuit) -> (&'a [Var], usize) {
    let mut size = 1;
    for (taken, &var) in vars.iter().enumerate() {
        let grown = size * circuit.state_counts[var] as usize;
        if grown > room && taken >= least {
            return (&vars[..taken], size);
        }
        size = grown;
    }
    (vars, size)
}
