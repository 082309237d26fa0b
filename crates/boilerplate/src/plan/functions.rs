//! Whole-number functions of the states, as reduced, ordered decision diagrams.
//!
//! Each node asks whether one state is below a bound, so a track of a thousand states that matters
//! only at its ends takes two nodes.
//!
//! Invariant: equal functions have equal ids. Along any path the ranks rise, and the bounds of
//! one variable rise along the `rest` edges.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::budget::{Meter, OverBudget};
use crate::circuit::Var;

/// The most nodes in one store, which bounds its memory.
const MAX_NODES: usize = 1 << 22;

/// The longest path that is followed, which bounds the stack of all who walk a diagram.
const MAX_DEPTH: u32 = 400;

index_vec::define_index_type! {
    /// Names a function in a [`Functions`].
    pub(super) struct Func = u32;
}

/// Whether the state of `var` is below `bound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Question {
    /// The variable's place in the order of asking.
    rank: u32,
    pub var: Var,
    pub bound: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Constant(i64),
    Ask { question: Question, below: Func, rest: Func },
}

/// An operation on three functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Op {
    Choose,
    AddScaled,
}

pub(super) const ZERO: Func = Func::from_raw_unchecked(0);
pub(super) const ONE: Func = Func::from_raw_unchecked(1);

/// A few functions.
pub(super) type Funcs = SmallVec<[Func; 4]>;

struct Restriction<F> {
    state: F,
    /// No variable is fixed past this place in the order.
    last_rank: u32,
    done: FxHashMap<Func, Func>,
}

type Answer = Result<Func, OverBudget>;

/// A store of functions, which pays for its work from a meter.
pub(super) struct Functions<'a> {
    pub meter: &'a mut Meter,
    ranks: &'a IndexVec<Var, u32>,
    nodes: IndexVec<Func, Node>,
    ids: FxHashMap<Node, Func>,
    results: FxHashMap<(Op, [Func; 3]), Func>,
}

impl<'a> Functions<'a> {
    pub fn new(meter: &'a mut Meter, ranks: &'a IndexVec<Var, u32>) -> Self {
        let (nodes, ids, results) = Default::default();
        let mut functions = Self { meter, ranks, nodes, ids, results };
        functions.constant(0);
        functions.constant(1);
        functions
    }

    pub fn node(&self, func: Func) -> Node {
        self.nodes[func]
    }

    /// What a function comes to for each span of the states of `var`, with the span's end. It must
    /// ask about no other variable before that one.
    pub fn cases(&self, mut func: Func, var: Var, state_count: u32) -> SmallVec<[(u32, Func); 2]> {
        let mut cases = SmallVec::new();
        while let Node::Ask { question, below, rest } = self.nodes[func]
            && question.var == var
        {
            cases.push((question.bound, below));
            func = rest;
        }
        cases.push((state_count, func));
        cases
    }

    fn constant(&mut self, value: i64) -> Func {
        self.intern(Node::Constant(value))
    }

    /// The function that is `cases[state]`. No case may ask about `var`.
    pub fn select(&mut self, var: Var, cases: &[Func]) -> Func {
        let mut cases = cases.iter().enumerate().rev();
        let last = cases.next().map_or(ZERO, |(_, &case)| case);
        cases.fold(last, |rest, (state, &below)| {
            self.ask(self.question(var, state as u32 + 1), below, rest)
        })
    }

    /// The function that is 0 while `var` is within `states`, and else 1.
    pub fn outside(&mut self, var: Var, states: Range<u32>, state_count: u32) -> Func {
        let mut func = ZERO;
        if states.end < state_count {
            func = self.ask(self.question(var, states.end), func, ONE);
        }
        if states.start > 0 {
            func = self.ask(self.question(var, states.start), ONE, func);
        }
        func
    }

    /// The function that is `then` where `condition` is 1, and `otherwise` where it is 0.
    pub fn choose(&mut self, condition: Func, then: Func, otherwise: Func) -> Answer {
        self.apply(0, Op::Choose, [condition, then, otherwise])
    }

    /// Adds `factor` times `term` to `sum`.
    pub fn add_scaled(&mut self, sum: Func, factor: i64, term: Func) -> Answer {
        let factor = self.constant(factor);
        self.apply(0, Op::AddScaled, [sum, factor, term])
    }

    /// Fixes some variables in each of `funcs`. `state` gives the state of those, and of no others.
    pub fn restrict<'f>(
        &mut self,
        funcs: impl Iterator<Item = &'f mut Func>,
        fixed: impl Iterator<Item = Var>,
        state: impl Fn(Var) -> Option<u32>,
    ) -> Result<(), OverBudget> {
        let last_rank = fixed.map(|var| self.ranks[var]).max().unwrap_or(0);
        let mut restriction = Restriction { state, last_rank, done: FxHashMap::default() };
        for func in funcs {
            *func = self.restrict_at(0, *func, &mut restriction)?;
        }
        Ok(())
    }

    /// The function whose value is `combine` of the values of `funcs`. That also gives its work.
    pub fn zip(
        &mut self,
        funcs: Funcs,
        combine: &mut impl FnMut(&[i64]) -> (i64, usize),
    ) -> Answer {
        self.zip_at(0, funcs, combine, &mut FxHashMap::default())
    }

    fn apply(&mut self, depth: u32, op: Op, operands: [Func; 3]) -> Answer {
        match (op, operands) {
            (Op::Choose, [ONE, result, _] | [ZERO, _, result] | [result, ONE, ZERO])
            | (Op::AddScaled, [result, ZERO, _] | [result, _, ZERO] | [ZERO, ONE, result]) => {
                return Ok(result);
            }
            (Op::Choose, [_, then, otherwise]) if then == otherwise => return Ok(then),
            _ => {}
        }
        let Some(question) = self.first_question(&operands) else {
            // A constant condition is 0 or 1, so this is a sum.
            let [sum, factor, term] = operands.map(|func| self.value(func).unwrap_or(0));
            return Ok(self.constant(sum + factor * term));
        };
        if let Some(&known) = self.results.get(&(op, operands)) {
            return Ok(known);
        }
        self.spend(depth, 1)?;
        let halves = operands.map(|func| self.split(func, question));
        let below = self.apply(depth + 1, op, halves.map(|[below, _]| below))?;
        let rest = self.apply(depth + 1, op, halves.map(|[_, rest]| rest))?;
        let result = self.ask(question, below, rest);
        self.results.insert((op, operands), result);
        Ok(result)
    }

    fn restrict_at(
        &mut self,
        depth: u32,
        func: Func,
        restriction: &mut Restriction<impl Fn(Var) -> Option<u32>>,
    ) -> Answer {
        let Node::Ask { question, below, rest } = self.nodes[func] else { return Ok(func) };
        if question.rank > restriction.last_rank {
            return Ok(func);
        }
        if let Some(&known) = restriction.done.get(&func) {
            return Ok(known);
        }
        self.spend(depth, 1)?;
        let state = (restriction.state)(question.var);
        let mut restrict = |func| self.restrict_at(depth + 1, func, restriction);
        let result = match state {
            Some(state) => restrict(if state < question.bound { below } else { rest })?,
            None => {
                let (below, rest) = (restrict(below)?, restrict(rest)?);
                self.ask(question, below, rest)
            }
        };
        restriction.done.insert(func, result);
        Ok(result)
    }

    fn zip_at(
        &mut self,
        depth: u32,
        funcs: Funcs,
        combine: &mut impl FnMut(&[i64]) -> (i64, usize),
        done: &mut FxHashMap<Funcs, Func>,
    ) -> Answer {
        if let Some(&known) = done.get(&funcs) {
            return Ok(known);
        }
        self.spend(depth, funcs.len())?;
        let result = match self.first_question(&funcs) {
            Some(question) => {
                let (below, rest) =
                    funcs.iter().map(|&func| self.split(func, question).into()).unzip();
                let below = self.zip_at(depth + 1, below, combine, done)?;
                let rest = self.zip_at(depth + 1, rest, combine, done)?;
                self.ask(question, below, rest)
            }
            None => {
                let values: SmallVec<[_; 4]> =
                    funcs.iter().filter_map(|&func| self.value(func)).collect();
                let (value, work) = combine(&values);
                self.spend(depth, work)?;
                self.constant(value)
            }
        };
        done.insert(funcs, result);
        Ok(result)
    }

    fn value(&self, func: Func) -> Option<i64> {
        match self.nodes[func] {
            Node::Constant(value) => Some(value),
            Node::Ask { .. } => None,
        }
    }

    fn question(&self, var: Var, bound: u32) -> Question {
        Question { rank: self.ranks[var], var, bound }
    }

    fn first_question(&self, funcs: &[Func]) -> Option<Question> {
        let question = |&func: &Func| match self.nodes[func] {
            Node::Constant(_) => None,
            Node::Ask { question, .. } => Some(question),
        };
        funcs.iter().filter_map(question).min()
    }

    /// What is left of a function after each answer to a question that comes no later than its own.
    fn split(&self, func: Func, asked: Question) -> [Func; 2] {
        match self.nodes[func] {
            Node::Ask { question, below, rest } if question == asked => [below, rest],
            Node::Ask { question, below, .. } if question.var == asked.var => [below, func],
            _ => [func, func],
        }
    }

    fn ask(&mut self, question: Question, below: Func, rest: Func) -> Func {
        if self.split(rest, question)[0] == below {
            return rest;
        }
        self.intern(Node::Ask { question, below, rest })
    }

    fn intern(&mut self, node: Node) -> Func {
        *self.ids.entry(node).or_insert_with(|| self.nodes.push(node))
    }

    fn spend(&mut self, depth: u32, work: usize) -> Result<(), OverBudget> {
        if depth > MAX_DEPTH || self.results.len().max(self.nodes.len()) > MAX_NODES {
            return Err(OverBudget);
        }
        self.meter.spend(work)
    }
}
