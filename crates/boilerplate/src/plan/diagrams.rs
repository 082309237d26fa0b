//! How groups of shuttles move, as decision diagrams over the present states.
//!
//! Invariant: a node comes after all that it leads to, no path asks about a variable twice, and a
//! group's own states are asked about first.

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use super::functions::Functions;
use super::order::Order;
use super::store::{Func, Question, ZERO};
use crate::budget::OverBudget;
use crate::circuit::{Circuit, Var};
use crate::world::ShuttleId;

index_vec::define_index_type! {
    /// Names a [`Node`]. Diagrams share nodes.
    pub(crate) struct NodeId = u32;
}

index_vec::define_index_type! {
    /// Names one way for a group to move. In the first, nothing does.
    pub(crate) struct OutcomeId = u32;
}

/// For each shuttle that moves: its place in its group, and what is added to its state.
pub(crate) type Moves = Vec<(usize, i32)>;

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Outcome(OutcomeId),
    /// Goes on by the state of `var`. There are at least two arms, and they cover every state.
    Test {
        var: Var,
        arms: SmallVec<[Arm; 2]>,
    },
}

/// The states from the end of the arm before to just below `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub end: u32,
    pub then: NodeId,
}

/// How one group moves.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// Always a test, because no shuttle can move the same way from every state.
    pub root: NodeId,
    pub members: Vec<ShuttleId>,
    /// The members and all that is tested, in the order of asking.
    pub vars: Vec<Var>,
}

/// The nodes while they are copied out of stores of functions.
pub(super) struct Nodes<'a> {
    circuit: &'a Circuit,
    order: &'a Order,
    nodes: IndexVec<NodeId, Node>,
    copies: IndexVec<Func, Option<NodeId>>,
    /// The number of the last diagram found to have each node, and each variable.
    node_marks: IndexVec<NodeId, u32>,
    var_marks: IndexVec<Var, u32>,
    diagrams: u32,
}

impl<'a> Nodes<'a> {
    pub fn new(circuit: &'a Circuit, order: &'a Order) -> Self {
        let (nodes, copies, node_marks) = Default::default();
        let var_marks = index_vec![0; circuit.initial.len()];
        Self { circuit, order, nodes, copies, node_marks, var_marks, diagrams: 0 }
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
        let root = self.copy(functions, outcome)?;
        Ok(Some(Diagram { root, members: members.to_vec(), vars: self.vars(root, members) }))
    }

    pub fn finish(self) -> IndexVec<NodeId, Node> {
        self.nodes
    }

    fn copy(&mut self, functions: &mut Functions, root: Func) -> Result<NodeId, OverBudget> {
        let store = &functions.store;
        self.copies.resize(store.len(), None);
        let mut pending = vec![root];
        loop {
            if let Some(copy) = self.copies[root] {
                return Ok(copy);
            }
            let Some(func) = pending.pop().filter(|&func| self.copies[func].is_none()) else {
                continue;
            };
            let node = match store.question(func) {
                Question::NONE => Node::Outcome(OutcomeId::new(store.value(func) as usize)),
                question => {
                    let var = self.order.var(question.rank());
                    let (states, cases) = (self.circuit.state_counts[var], store.cases(func));
                    let arm = |&(end, case): &(u32, Func)| {
                        Some(Arm { end: end.min(states), then: self.copies[case]? })
                    };
                    let Some(arms) = cases.iter().map(arm).collect() else {
                        pending.push(func);
                        pending.extend(cases.iter().map(|&(_, case)| case));
                        continue;
                    };
                    // A table has an entry for every state.
                    functions.meter.spend(states as usize)?;
                    Node::Test { var, arms }
                }
            };
            self.copies[func] = Some(self.nodes.push(node));
        }
    }

    fn vars(&mut self, root: NodeId, members: &[ShuttleId]) -> Vec<Var> {
        self.diagrams += 1;
        self.node_marks.resize(self.nodes.len(), 0);
        let is_new = |mark: &mut u32| std::mem::replace(mark, self.diagrams) != self.diagrams;
        let mut vars: Vec<Var> = members.iter().map(|&member| member.into()).collect();
        vars.iter().for_each(|&var| self.var_marks[var] = self.diagrams);
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if let Node::Test { var, arms } = &self.nodes[node] {
                vars.extend(is_new(&mut self.var_marks[*var]).then_some(var));
                let next = arms.iter().map(|arm| arm.then);
                pending.extend(next.filter(|&next| is_new(&mut self.node_marks[next])));
            }
        }
        vars[members.len()..].sort_unstable_by_key(|&var| self.order.rank(var));
        vars
    }
}
