//! Writes a diagram as nested `if` statements.

use super::code::{Code, emit};
use crate::circuit::Var;
use crate::plan::{Arm, Diagram, Machine, Node, outcome};
use crate::program::Program;

/// The number of comparisons that it takes to write a machine out in full, if that is at most `most`.
pub(super) fn size(program: &Program, machine: &Machine, most: usize) -> Option<usize> {
    let mut pending: Vec<Node> = machine.diagrams.iter().map(|diagram| diagram.root).collect();
    let mut size = 0;
    while let Some(node) = pending.pop() {
        if outcome(node).is_none() {
            let before = pending.len();
            pending.extend(program.plan.tests.arms(node, &program.circuit).map(|arm| arm.then));
            size += pending.len() - before - 1;
        }
        if size > most {
            return None;
        }
    }
    Some(size)
}

/// How the code of one machine names its variables.
#[derive(Clone, Copy)]
pub(super) enum Names<'a> {
    /// By their ids.
    Own,
    /// By their places in this list, with their ids in constants, so that copies can share the code.
    Local(&'a [Var]),
}

impl Names<'_> {
    /// The constant that holds a variable's state from the start of the step.
    pub fn state(self, var: Var) -> String {
        format!("s{}", self.number(var))
    }

    /// Where the variable is stored.
    pub fn slot(self, var: Var) -> String {
        let prefix = if matches!(self, Self::Own) { "" } else { "v" };
        format!("values[{prefix}{}]", self.number(var))
    }

    fn number(self, var: Var) -> usize {
        match self {
            Self::Own => var.index(),
            Self::Local(vars) => vars.partition_point(|&other| other < var),
        }
    }
}

pub(super) fn write(code: &mut Code, program: &Program, diagram: &Diagram, names: Names) {
    if matches!(names, Names::Own) {
        let ids: Vec<String> = diagram.members.iter().map(ToString::to_string).collect();
        emit!(code, "// Shuttle{} {}", if ids.len() == 1 { "" } else { "s" }, ids.join(", "));
    }
    Writer { code, program, diagram, names, path: Vec::new() }.node(diagram.root);
}

struct Writer<'a, 'out> {
    code: &'a mut Code<'out>,
    program: &'a Program,
    diagram: &'a Diagram,
    names: Names<'a>,
    /// The tests that lead here, each with the state if they leave only one.
    path: Vec<(Var, Option<u32>)>,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: Node) {
        let Program { plan, circuit, .. } = self.program;
        match outcome(node) {
            Some(outcome) => {
                for &(member, by) in &plan.outcomes[outcome] {
                    let var = Var::from(self.diagram.members[member]);
                    let state = match self.path.iter().find(|step| step.0 == var) {
                        Some((_, Some(state))) => state.wrapping_add_signed(by).to_string(),
                        _ if by < 0 => format!("{} - {}", self.names.state(var), -by),
                        _ => format!("{} + {by}", self.names.state(var)),
                    };
                    emit!(self.code, "{} = {state};", self.names.slot(var));
                }
            }
            None => {
                let (var, arms) = (plan.tests.var(node), plan.tests.arms(node, circuit));
                self.arms(var, &self.names.state(var), 0, &arms.collect::<Vec<_>>());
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
        matches!(arms, [arm] if outcome(arm.then).is_some_and(|id| id == 0))
    }
}
