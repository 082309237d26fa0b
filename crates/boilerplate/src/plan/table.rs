//! Diagrams laid out so that one look-up answers several tests.
//!
//! A *register* holds the states of a few variables as the digits of one number, and is adjusted
//! whenever one of them changes. Each test is given a register that holds its variable and, if
//! possible, those that come next. A back end keeps a *row* for the test, which says for each value
//! of the register where the diagram first leaves those variables. It fills rows as it needs them.
//!
//! A diagram sleeps until one of its variables changes. It has one bit in a block for that.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::diagrams::{Diagram, Node, NodeId};
use crate::circuit::{Circuit, Var};
use crate::collections::Lists;

/// The number of diagrams in a block.
pub(crate) const BLOCK: usize = u128::BITS as usize;

/// The most values that a register of several variables has.
const MAX_REGISTER_SIZE: usize = 256;

/// Registers are made smaller if all the rows together would otherwise have more entries than this.
const MAX_ROW_ENTRIES: usize = 1 << 25;

index_vec::define_index_type! {
    /// Names a register.
    pub(crate) struct RegisterId = u32;
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Each test as its variable, its register, and then where to go for each state. A positive
    /// number is the place of another test, and a negative one is an outcome's id, inverted.
    pub tests: Vec<i32>,
    /// The place of each diagram's first test.
    pub roots: Vec<i32>,
    pub registers: Lists<RegisterId, Var>,
    /// How many values each register has.
    pub sizes: IndexVec<RegisterId, u32>,
    /// For each variable: the registers that hold it, with what one unit of it is worth there.
    pub digits: Lists<Var, (RegisterId, u32)>,
    /// The size of all the rows that could be needed, with two places more for each.
    pub rows_size: usize,
    /// The blocks of each list, whose diagrams take their bits in order.
    pub blocks: Vec<Range<usize>>,
    /// For each block: the bits of all its diagrams.
    pub all_awake: Vec<u128>,
    /// For each variable: blocks, with the bits of their diagrams that read it.
    pub readers: Lists<Var, (usize, u128)>,
}

impl Table {
    /// Lays out lists of diagrams, each from the start of a block.
    pub fn of(nodes: &IndexVec<NodeId, Node>, circuit: &Circuit, lists: &[Vec<&Diagram>]) -> Self {
        let mut registers = Registers::new(nodes, circuit);
        lists.iter().flatten().for_each(|diagram| registers.assign(diagram));

        let mut tests = vec![0];
        let mut places: IndexVec<NodeId, i32> = IndexVec::with_capacity(nodes.len());
        for (node, &register) in nodes.iter().zip(&registers.of_node) {
            places.push(match (node, register) {
                (Node::Outcome(outcome), _) => !outcome.raw().cast_signed(),
                (Node::Test { .. }, None) => 0,
                (Node::Test { var, arms }, Some(register)) => {
                    let place = tests.len();
                    tests.extend([var.raw(), register.raw()].map(u32::cast_signed));
                    for arm in arms {
                        tests.resize(place + 2 + arm.end as usize, places[arm.then]);
                    }
                    place as i32
                }
            });
        }

        let (mut sizes, mut digits) = (IndexVec::<RegisterId, u32>::new(), Vec::new());
        for (register, vars) in registers.lists.iter() {
            sizes.push(vars.iter().fold(1, |worth, &var| {
                digits.push((var, (register, worth)));
                worth * circuit.state_counts[var]
            }));
        }
        let rows_size = registers.of_node.iter().flatten().map(|&id| 2 + sizes[id] as usize).sum();
        let (blocks, readers) = readers(lists, circuit.initial.len());
        Self {
            tests,
            roots: lists.iter().flatten().map(|diagram| places[diagram.root]).collect(),
            registers: registers.lists,
            sizes,
            digits: Lists::grouped(circuit.initial.len(), digits),
            rows_size,
            blocks,
            all_awake: (lists.iter().flat_map(|list| list.chunks(BLOCK)))
                .map(|block| u128::MAX >> (BLOCK - block.len()))
                .collect(),
            readers,
        }
    }

    /// The value of each register for these states.
    pub fn register_values(&self, states: &IndexVec<Var, u32>) -> IndexVec<RegisterId, u32> {
        let mut values = index_vec![0; self.sizes.len()];
        for (var, digits) in self.digits.iter() {
            digits.iter().for_each(|&(register, worth)| values[register] += states[var] * worth);
        }
        values
    }
}

/// The registers while they are chosen.
struct Registers<'a> {
    nodes: &'a IndexVec<NodeId, Node>,
    circuit: &'a Circuit,
    max_size: usize,
    lists: Lists<RegisterId, Var>,
    ids: FxHashMap<&'a [Var], RegisterId>,
    of_node: IndexVec<NodeId, Option<RegisterId>>,
    /// The variables that each is grouped with in the diagram at hand.
    groups: IndexVec<Var, &'a [Var]>,
}

impl<'a> Registers<'a> {
    fn new(nodes: &'a IndexVec<NodeId, Node>, circuit: &'a Circuit) -> Self {
        Self {
            nodes,
            circuit,
            max_size: MAX_REGISTER_SIZE.min(MAX_ROW_ENTRIES / nodes.len().max(1)),
            lists: Lists::new(),
            ids: FxHashMap::default(),
            of_node: index_vec![None; nodes.len()],
            groups: index_vec![&[][..]; circuit.initial.len()],
        }
    }

    /// Gives a register to each test of a diagram that has none from an earlier one.
    fn assign(&mut self, diagram: &'a Diagram) {
        let mut size = 0;
        let fits = |&last: &Var, &next: &Var| {
            let count = |var: Var| self.circuit.state_counts[var] as usize;
            size = size.max(count(last)) * count(next);
            let fits = size <= self.max_size;
            size = if fits { size } else { 0 };
            fits
        };
        for group in diagram.vars.chunk_by(fits) {
            group.iter().for_each(|&var| self.groups[var] = group);
        }
        let mut pending = vec![diagram.root];
        while let Some(node) = pending.pop() {
            if let (Node::Test { var, arms }, None) = (&self.nodes[node], self.of_node[node]) {
                let group = self.groups[*var];
                let register =
                    self.ids.entry(group).or_insert_with(|| self.lists.push(group.iter().copied()));
                self.of_node[node] = Some(*register);
                pending.extend(arms.iter().map(|arm| arm.then));
            }
        }
    }
}

fn readers(lists: &[Vec<&Diagram>], vars: usize) -> (Vec<Range<usize>>, Lists<Var, (usize, u128)>) {
    let (mut blocks, mut readers) = (Vec::<Range<usize>>::new(), Vec::new());
    let mut bits: IndexVec<Var, u128> = index_vec![0; vars];
    for diagrams in lists {
        let first = blocks.last().map_or(0, |last| last.end);
        blocks.push(first..first + diagrams.len().div_ceil(BLOCK));
        for (diagrams, block) in diagrams.chunks(BLOCK).zip(first..) {
            for (bit, diagram) in diagrams.iter().enumerate() {
                diagram.vars.iter().for_each(|&var| bits[var] |= 1 << bit);
            }
            let vars = diagrams.iter().flat_map(|diagram| &diagram.vars);
            let read = vars.map(|&var| (var, (block, std::mem::take(&mut bits[var]))));
            readers.extend(read.filter(|&(_, (_, bits))| bits != 0));
        }
    }
    (blocks, Lists::grouped(vars, readers))
}
