//! The nodes of reduced, ordered decision diagrams.
//!
//! Each node asks whether one state is below a bound, so a track of a thousand states that matters
//! only at its ends takes two nodes.
//!
//! Invariant: equal functions have equal ids. Along any path the ranks rise, and the bounds of one
//! variable rise along the `rest` edges.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use index_vec::IndexVec;
use rustc_hash::FxBuildHasher;

use super::order::Rank;

index_vec::define_index_type! {
    /// Names a whole-number function of the states, in a [`Store`].
    pub(super) struct Func = u32;
}

pub(super) const ZERO: Func = Func::from_raw_unchecked(0);
pub(super) const ONE: Func = Func::from_raw_unchecked(1);

/// Whether the state of the variable of some rank is below a bound. Questions sort in the order of
/// asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Question(u64);

impl Question {
    /// What a constant asks, which comes after every real question.
    pub const NONE: Self = Self(u64::MAX);

    pub fn new(rank: Rank, bound: u32) -> Self {
        Self(u64::from(rank.raw()) << 32 | u64::from(bound))
    }

    pub fn rank(self) -> Rank {
        Rank::from_raw_unchecked((self.0 >> 32) as u32)
    }

    pub fn bound(self) -> u32 {
        self.0 as u32
    }
}

/// A question with the ids of what follows each answer, or no question and a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    question: u64,
    payload: u64,
}

pub(super) struct Store {
    nodes: IndexVec<Func, Node>,
    ids: HashTable<Func>,
}

impl Store {
    pub fn with_capacity(nodes: usize) -> Self {
        let (nodes, ids) = (IndexVec::with_capacity(nodes), HashTable::with_capacity(nodes));
        let mut store = Self { nodes, ids };
        store.constant(0);
        store.constant(1);
        store
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn constant(&mut self, value: i64) -> Func {
        self.intern(Node { question: Question::NONE.0, payload: value.cast_unsigned() })
    }

    /// The function that is `below` if the answer is yes, and else `rest`.
    #[inline]
    pub fn ask(&mut self, question: Question, below: Func, rest: Func) -> Func {
        if self.split(rest, question)[0] == below {
            return rest;
        }
        let payload = u64::from(below.raw()) << 32 | u64::from(rest.raw());
        self.intern(Node { question: question.0, payload })
    }

    /// The first question that a function asks.
    #[inline]
    pub fn question(&self, func: Func) -> Question {
        Question(self.nodes[func].question)
    }

    /// The value of a function that asks nothing.
    pub fn value(&self, constant: Func) -> i64 {
        self.nodes[constant].payload.cast_signed()
    }

    /// What is left of a function after each answer to a question that comes no later than its own.
    #[inline]
    pub fn split(&self, func: Func, asked: Question) -> [Func; 2] {
        let Node { question, payload } = self.nodes[func];
        let [below, rest] = [payload >> 32, payload].map(|id| Func::from_raw_unchecked(id as u32));
        match Question(question) {
            own if own == asked => [below, rest],
            own if own.rank() == asked.rank() => [below, func],
            _ => [func, func],
        }
    }

    /// The first span of the states of a variable over which a function stays the same: where the span
    /// ends, the function within it, and the function beyond it. Nothing is asked before that variable.
    pub fn first_case(&self, func: Func, rank: Rank) -> (u32, Func, Func) {
        let question = self.question(func);
        if question.rank() != rank {
            return (u32::MAX, func, func);
        }
        let [below, rest] = self.split(func, question);
        (question.bound(), below, rest)
    }

    #[inline]
    fn intern(&mut self, node: Node) -> Func {
        let Self { nodes, ids } = self;
        let hash = |node: Node| FxBuildHasher.hash_one(node);
        let entry = ids.entry(hash(node), |&id| nodes[id] == node, |&id| hash(nodes[id]));
        *entry.or_insert_with(|| nodes.push(node)).get()
    }
}
