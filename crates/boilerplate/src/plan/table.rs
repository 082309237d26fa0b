//! Diagrams laid out for walking, and for waking.
//!
//! A diagram need be walked again only when a variable that its last walk read has changed. So each
//! diagram has a bit, which a walk sets in the *watch* of each variable that it reads. A watch has
//! the bits of one block. Diagrams a whole number of blocks apart share a bit, and the variable's
//! readers tell them apart.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::diagrams::{Diagram, Node, NodeId};
use crate::circuit::{Circuit, Var};
use crate::collections::Lists;

/// The number of diagrams in a block.
pub(crate) const BLOCK: usize = u128::BITS as usize;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Each test as its variable, and then where to go for each state. A positive number is the
    /// place of another test, and any other is an outcome's id, negated.
    pub tests: Vec<i32>,
    /// What stands for each node that was laid out.
    pub entries: IndexVec<NodeId, i32>,
    /// The blocks of each list, whose diagrams take their bits in order.
    pub blocks: Vec<Range<usize>>,
    /// For each variable: blocks, with the bits of their diagrams that may read it.
    pub readers: Lists<Var, (usize, u128)>,
}

impl Table {
    /// Lays out lists of diagrams, each from the start of a block.
    pub fn of<'a>(
        nodes: &IndexVec<NodeId, Node>,
        circuit: &Circuit,
        lists: impl IntoIterator<Item = Vec<&'a Diagram>>,
    ) -> Self {
        let mut is_used: IndexVec<NodeId, bool> = index_vec![false; nodes.len()];
        let (mut blocks, mut readers) = (Vec::<Range<usize>>::new(), Vec::new());
        let mut bits: IndexVec<Var, u128> = index_vec![0; circuit.initial.len()];
        for diagrams in lists {
            let first = blocks.last().map_or(0, |last| last.end);
            blocks.push(first..first + diagrams.len().div_ceil(BLOCK));
            for (diagrams, block) in diagrams.chunks(BLOCK).zip(first..) {
                for (bit, diagram) in diagrams.iter().enumerate() {
                    is_used[diagram.root] = true;
                    diagram.vars.iter().for_each(|&var| bits[var] |= 1 << bit);
                }
                let vars = diagrams.iter().flat_map(|diagram| &diagram.vars);
                let read = vars.map(|&var| (var, (block, std::mem::take(&mut bits[var]))));
                readers.extend(read.filter(|&(_, (_, bits))| bits != 0));
            }
        }
        for (id, node) in nodes.iter_enumerated().rev() {
            if let (Node::Test { arms, .. }, true) = (node, is_used[id]) {
                arms.iter().for_each(|arm| is_used[arm.then] = true);
            }
        }

        let mut tests = vec![0];
        let mut entries: IndexVec<NodeId, i32> = index_vec![0; nodes.len()];
        for (id, node) in nodes.iter_enumerated().filter(|&(id, _)| is_used[id]) {
            entries[id] = match node {
                Node::Outcome(outcome) => -outcome.raw().cast_signed(),
                Node::Test { var, arms } => {
                    let place = tests.len();
                    tests.push(var.raw().cast_signed());
                    for arm in arms {
                        tests.resize(place + 1 + arm.end as usize, entries[arm.then]);
                    }
                    place as i32
                }
            };
        }
        Self { tests, entries, blocks, readers: Lists::grouped(bits.len(), readers) }
    }
}
