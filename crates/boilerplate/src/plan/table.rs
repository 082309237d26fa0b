//! Diagrams laid out so that one look-up answers several tests.
//!
//! A *register* holds the states of a few variables as the digits of one number, and is adjusted
//! whenever one of them changes. A *row* says, for each value of a register, where a diagram first
//! asks about a variable that the register does not hold. The back ends fill rows on demand.
//!
//! A diagram's first row is looked up by the sum of its own register and a partner. Those rows come
//! first, and the own register counts from the row's place. Any other test may get a row later.
//!
//! A diagram sleeps until one of its variables changes. It has one bit in a block for that.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::diagrams::{Diagram, Moves, Node, NodeId};
use super::registers::{RegisterId, Registers};
use crate::circuit::{Circuit, Var};
use crate::collections::Lists;

/// The number of diagrams in a block.
pub(crate) const BLOCK: usize = u128::BITS as usize;

/// For each variable: blocks, with the bits of their diagrams that read it.
type Readers = Lists<Var, (usize, u128)>;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Each test as its variable, its register, and then where to go for each state. A positive
    /// number is the place of another test, and a negative one is an outcome's id, inverted.
    pub tests: Vec<i32>,
    /// For each diagram: the place of its first test, and the partner of its own register.
    pub roots: Vec<i32>,
    pub partners: Vec<RegisterId>,
    /// For each register: its variables, its number of values, and its value at the start.
    pub held: Lists<RegisterId, Var>,
    pub sizes: IndexVec<RegisterId, u32>,
    pub initial: IndexVec<RegisterId, u32>,
    /// For each variable: the registers that hold it, with what one unit of it is worth there.
    pub digits: Lists<Var, (RegisterId, u32)>,
    /// The entries of the first rows together.
    pub first_rows_size: usize,
    /// The same for all rows that could be needed, with one more before each of the others.
    pub rows_size: usize,
    /// The blocks of each list, whose diagrams take their bits in order.
    pub blocks: Vec<Range<usize>>,
    /// For each block: the bits of all its diagrams.
    pub all_awake: Vec<u128>,
    pub readers: Readers,
}

impl Table {
    /// Lays out lists of diagrams, each from the start of a block.
    pub fn of(nodes: &IndexVec<NodeId, Node>, circuit: &Circuit, lists: &[Vec<&Diagram>]) -> Self {
        let diagrams = lists.concat();
        let Registers { held, partners, of_node } = Registers::choose(nodes, circuit, &diagrams);
        let (tests, places) = tests(nodes, &of_node);
        let size =
            |(_, vars): (_, &[Var])| vars.iter().map(|&var| circuit.state_counts[var]).product();
        let sizes: IndexVec<RegisterId, u32> = held.iter().map(size).collect();

        let (mut initial, mut digits, mut first_rows_size) = (IndexVec::new(), Vec::new(), 0);
        for (register, vars) in held.iter() {
            let partner = partners.get(register.index());
            let (mut value, mut worth) = partner.map_or((0, 1), |&id| (first_rows_size, sizes[id]));
            for &var in vars {
                digits.push((var, (register, worth)));
                value += worth * circuit.initial[var];
                worth *= circuit.state_counts[var];
            }
            first_rows_size += partner.map_or(0, |_| worth);
            initial.push(value);
        }
        let is_shared = |id: &&RegisterId| id.index() >= partners.len();
        let later_rows =
            of_node.iter().flatten().filter(is_shared).map(|&id| 1 + sizes[id] as usize);

        let (blocks, readers) = readers(lists, circuit.initial.len());
        let all_bits = |block: &[_]| u128::MAX >> (BLOCK - block.len());
        Self {
            tests,
            roots: diagrams.iter().map(|diagram| places[diagram.root]).collect(),
            digits: Lists::grouped(circuit.initial.len(), digits),
            first_rows_size: first_rows_size as usize,
            rows_size: first_rows_size as usize + later_rows.sum::<usize>(),
            all_awake: lists.iter().flat_map(|list| list.chunks(BLOCK)).map(all_bits).collect(),
            partners,
            held,
            sizes,
            initial,
            blocks,
            readers,
        }
    }
}

/// How far an outcome moves the first member, if it moves no other, as most do not. Else 0.
pub(crate) fn lone_move(moves: &Moves) -> i32 {
    if let [(0, by)] = moves[..] { by } else { 0 }
}

/// The tests that have a register, end to end, and what stands for each node there.
fn tests(
    nodes: &IndexVec<NodeId, Node>,
    registers: &IndexVec<NodeId, Option<RegisterId>>,
) -> (Vec<i32>, IndexVec<NodeId, i32>) {
    let mut tests = vec![0];
    let mut places: IndexVec<NodeId, i32> = IndexVec::with_capacity(nodes.len());
    for (node, &register) in nodes.iter().zip(registers) {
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
    (tests, places)
}

fn readers(lists: &[Vec<&Diagram>], vars: usize) -> (Vec<Range<usize>>, Readers) {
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
