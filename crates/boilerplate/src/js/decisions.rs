//! Writes a diagram as nested `if` statements.

use index_vec::IndexVec;

use super::code::Code;
use crate::circuit::Var;
use crate::plan::{Arm, Diagram, Node, NodeId, Plan};

/// For each node: the number of comparisons that it takes to write it out in full.
pub(super) fn sizes(plan: &Plan) -> IndexVec<NodeId, usize> {
    let mut sizes: IndexVec<NodeId, usize> = IndexVec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        sizes.push(match node {
            Node::Outcome(_) => 0,
            Node::Test { arms, .. } => {
                arms.iter().fold(arms.len() - 1, |sum, arm| sum.saturating_add(sizes[arm.then]))
            }
        });
    }
    sizes
}

/// The statements that a diagram is made of.
pub(super) trait Style {
    /// Prepares to read a variable, and gives the expression for its state.
    fn read(&self, code: &mut Code, var: Var) -> String;

    /// Puts a shuttle in the state that an expression gives.
    fn write(&self, code: &mut Code, var: Var, state: &str);

    /// The expression for a state that has been read.
    fn state(&self, var: Var) -> String;

    /// May write a test, so many others deep, in some other way. Says whether it did.
    fn divert(&self, _code: &mut Code, _test: NodeId, _depth: usize) -> bool {
        false
    }
}

pub(super) fn write(code: &mut Code, plan: &Plan, diagram: &Diagram, style: &impl Style) {
    Writer { code, plan, diagram, style, path: Vec::new() }.node(diagram.root);
}

struct Writer<'a, S> {
    code: &'a mut Code,
    plan: &'a Plan,
    diagram: &'a Diagram,
    style: &'a S,
    /// The tests that lead here, each with the state if they leave only one.
    path: Vec<(Var, Option<u32>)>,
}

impl<S: Style> Writer<'_, S> {
    fn node(&mut self, id: NodeId) {
        match &self.plan.nodes[id] {
            Node::Outcome(outcome) => {
                for &(member, by) in &self.plan.outcomes[*outcome] {
                    let var = Var::from(self.diagram.members[member]);
                    let state = match self.path.iter().find(|step| step.0 == var) {
                        Some((_, Some(state))) => state.wrapping_add_signed(by).to_string(),
                        _ if by < 0 => format!("{} - {}", self.style.state(var), -by),
                        _ => format!("{} + {by}", self.style.state(var)),
                    };
                    self.style.write(self.code, var, &state);
                }
            }
            Node::Test { .. } if self.style.divert(self.code, id, self.path.len()) => {}
            Node::Test { var, arms } => {
                let state = self.style.read(self.code, *var);
                self.arms(*var, &state, 0, arms);
            }
        }
    }

    /// Chooses among arms by halving. They cover the states from `start`.
    fn arms(&mut self, var: Var, state: &str, start: u32, arms: &[Arm]) {
        if let [arm] = arms {
            self.path.push((var, (arm.end == start + 1).then_some(start)));
            self.node(arm.then);
            self.path.pop();
            return;
        }
        let (low, high) = arms.split_at(arms.len() / 2);
        let (middle, end) = (low[low.len() - 1].end, high[high.len() - 1].end);
        if self.is_still(low) {
            let comparison = if end == middle + 1 { "===" } else { ">=" };
            self.code.open(format_args!("if ({state} {comparison} {middle}) {{"));
        } else {
            let (comparison, bound) =
                if middle == start + 1 { ("===", start) } else { ("<", middle) };
            self.code.open(format_args!("if ({state} {comparison} {bound}) {{"));
            self.arms(var, state, start, low);
            if self.is_still(high) {
                return self.code.close("}");
            }
            self.code.reopen("} else {");
        }
        self.arms(var, state, middle, high);
        self.code.close("}");
    }

    fn is_still(&self, arms: &[Arm]) -> bool {
        matches!(arms, [arm] if matches!(self.plan.nodes[arm.then], Node::Outcome(id) if id == 0))
    }
}

/// `Shuttle 3`, or `Shuttles 3, 4`.
pub(super) fn title(diagram: &Diagram) -> String {
    let ids: Vec<String> = diagram.members.iter().map(ToString::to_string).collect();
    format!("Shuttle{} {}", if ids.len() == 1 { "" } else { "s" }, ids.join(", "))
}
