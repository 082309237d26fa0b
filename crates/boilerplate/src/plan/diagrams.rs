//! How groups of shuttles move, as decision diagrams over the present states.
//!
//! Invariant: no path asks about a variable twice, and a group's own states are asked about first.

use index_vec::{IndexVec, index_vec};

use super::functions::Functions;
use super::order::Order;
use super::store::{Func, Question, Store, ZERO};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, Var};
use crate::world::ShuttleId;

index_vec::define_index_type! {
    /// Names one way for a group to move. In the first, nothing does.
    pub(crate) struct OutcomeId = u32;
}

/// For each shuttle that moves: its place in its group, and what is added to its state.
pub(crate) type Moves = Vec<(usize, i32)>;

/// A point in a diagram: the place of a test in [`Tests`] if it is positive, and else an outcome's
/// id, inverted.
pub(crate) type Node = i32;

/// The outcome that a node stands for, unless it is a test.
#[inline]
pub(crate) fn outcome(node: Node) -> Option<OutcomeId> {
    (node < 0).then(|| OutcomeId::from_raw_unchecked(!node.cast_unsigned()))
}

/// The tests of all the diagrams, which share them.
#[derive(Debug)]
pub(crate) struct Tests {
    /// Each test as its variable, and then a node for each state. None is at place 0.
    pub numbers: Vec<i32>,
    /// How many ask about each variable.
    pub counts: IndexVec<Var, usize>,
}

/// The states from the end of the arm before to just below `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub end: u32,
    pub then: Node,
}

impl Tests {
    pub fn var(&self, test: Node) -> Var {
        Var::new(self.numbers[test as usize] as usize)
    }

    pub fn next(&self, test: Node, state: u32) -> Node {
        self.numbers[test as usize + 1 + state as usize]
    }

    /// The ways on from a test. There are at least two, and they cover every state.
    pub fn arms(&self, test: Node, circuit: &Circuit) -> impl Iterator<Item = Arm> {
        let states = circuit.state_counts[self.var(test)] as usize;
        self.numbers[test as usize + 1..][..states].chunk_by(Node::eq).scan(0, |end, alike| {
            *end += alike.len() as u32;
            Some(Arm { end: *end, then: alike[0] })
        })
    }
}

/// How one group moves.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// Always a test, because no shuttle can move the same way from every state.
    pub root: Node,
    pub members: Vec<ShuttleId>,
    /// The members and all that is tested, in the order of asking.
    pub vars: Vec<Var>,
}

/// Copies diagrams from stores of functions into one flat list of tests.
/// It recurses no deeper than the arithmetic that made them.
pub(super) struct Flattener<'a> {
    circuit: &'a Circuit,
    order: &'a Order,
    pub tests: Tests,
    /// The copy of each function, or 0.
    copies: IndexVec<Func, Node>,
    /// The number of the last diagram found to have each function, and each variable.
    func_marks: IndexVec<Func, u32>,
    var_marks: IndexVec<Var, u32>,
    diagrams: u32,
}

impl<'a> Flattener<'a> {
    pub fn new(circuit: &'a Circuit, order: &'a Order) -> Self {
        let vars = circuit.initial.len();
        let tests = Tests { numbers: vec![0], counts: index_vec![0; vars] };
        let (copies, func_marks) = Default::default();
        Self {
            circuit,
            order,
            tests,
            copies,
            func_marks,
            var_marks: index_vec![0; vars],
            diagrams: 0,
        }
    }

    /// Forgets the functions that were copied so far.
    pub fn change_store(&mut self) {
        self.copies.clear();
    }

    /// The diagram of a group whose outcome is the given function, unless the group never moves.
    pub fn add(
        &mut self,
        functions: &mut Functions,
        outcome: Func,
        members: &[ShuttleId],
    ) -> Result<Option<Diagram>, OverBudget> {
        if outcome == ZERO {
            return Ok(None);
        }
        self.copies.resize(functions.store.len(), 0);
        self.func_marks.resize(functions.store.len(), 0);
        let root = self.copy(functions, outcome)?;

        self.diagrams += 1;
        let mut vars: Vec<Var> = members.iter().map(|&member| member.into()).collect();
        vars.iter().for_each(|&var| self.var_marks[var] = self.diagrams);
        self.list_vars(&functions.store, outcome, &mut vars);
        vars[members.len()..].sort_unstable_by_key(|&var| self.order.rank(var));
        Ok(Some(Diagram { root, members: members.to_vec(), vars }))
    }

    fn copy(&mut self, functions: &mut Functions, func: Func) -> Result<Node, OverBudget> {
        let question = functions.store.question(func);
        if question == Question::NONE {
            return Ok(!(functions.store.value(func) as Node));
        }
        if self.copies[func] == 0 {
            let var = self.order.var(question.rank());
            let states = self.circuit.state_counts[var];
            functions.meter.spend(states as usize)?;
            let place = self.tests.numbers.len();
            self.tests.numbers.resize(place + 1 + states as usize, var.raw().cast_signed());
            self.tests.counts[var] += 1;
            let (mut start, mut rest) = (0, func);
            while start < states {
                let (end, case);
                (end, case, rest) = functions.store.first_case(rest, question.rank());
                let next = self.copy(functions, case)?;
                self.tests.numbers[place + 1..][start as usize..end.min(states) as usize]
                    .fill(next);
                start = end;
            }
            self.copies[func] = place as Node;
        }
        Ok(self.copies[func])
    }

    /// Adds the variables that a function asks about, but for those that are marked.
    fn list_vars(&mut self, store: &Store, mut func: Func, vars: &mut Vec<Var>) {
        let diagram = self.diagrams;
        let is_new = |mark: &mut u32| std::mem::replace(mark, diagram) != diagram;
        while let question = store.question(func)
            && question != Question::NONE
            && is_new(&mut self.func_marks[func])
        {
            let var = self.order.var(question.rank());
            vars.extend(is_new(&mut self.var_marks[var]).then_some(var));
            let [below, rest] = store.split(func, question);
            self.list_vars(store, below, vars);
            func = rest;
        }
    }
}
