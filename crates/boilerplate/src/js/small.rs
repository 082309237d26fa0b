//! Code for small machines, which are quicker to work out in full at every step than to watch.
//!
//! Machines that are alike share one loop, so the code does not grow with the number of copies.

use index_vec::IndexVec;
use indexmap::IndexMap;

use super::code::{Code, emit, number};
use super::decisions::{self, Style};
use crate::circuit::Var;
use crate::plan::{Machine, NodeId};
use crate::program::Program;

/// The most comparisons in a small machine, and so in a function.
const MAX_SIZE: usize = 256;
/// The most comparisons that are written for all kinds of machine together.
const MAX_TOTAL_SIZE: usize = 20_000;
/// So many machines that are alike get a loop.
const MIN_COPIES: usize = 4;

/// Machines whose code differs only in its variables.
struct Kind<'a> {
    size: usize,
    copies: Vec<&'a Machine>,
}

pub(super) struct Small<'a> {
    program: &'a Program,
    looped: Vec<Kind<'a>>,
    /// The other machines, in batches that each make one function.
    batches: Vec<Vec<&'a Machine>>,
}

impl<'a> Small<'a> {
    /// Divides the machines into the small ones and the rest.
    pub fn choose(program: &'a Program) -> (Self, Vec<&'a Machine>) {
        let sizes: IndexVec<NodeId, usize> = decisions::sizes(&program.plan);
        let mut kinds: IndexMap<_, Kind> = IndexMap::new();
        let (mut large, mut total) = (Vec::new(), 0);
        for machine in &program.plan.machines {
            let size =
                machine.diagrams.iter().map(|it| sizes[it.root]).fold(0, usize::saturating_add);
            if size > MAX_SIZE || !machine.crowds.is_empty() {
                large.push(machine);
                continue;
            }
            let mut code = Code::default();
            Locals { machine, is_copy: true }.write_decisions(&mut code, program);
            let counts: Vec<u32> =
                machine.vars.iter().map(|&var| program.circuit.state_counts[var]).collect();
            let key = (code.text().to_owned(), counts);
            if let Some(kind) = kinds.get_mut(&key) {
                kind.copies.push(machine);
            } else if total + size <= MAX_TOTAL_SIZE {
                total += size;
                kinds.insert(key, Kind { size, copies: vec![machine] });
            } else {
                large.push(machine);
            }
        }

        let (looped, single): (Vec<_>, Vec<_>) =
            kinds.into_values().partition(|kind| kind.copies.len() >= MIN_COPIES);
        let (mut batches, mut room) = (Vec::new(), 0);
        for Kind { size, copies } in single {
            for machine in copies {
                if size > room {
                    batches.push(Vec::new());
                    room = MAX_SIZE;
                }
                room -= size;
                batches.last_mut().into_iter().for_each(|batch| batch.push(machine));
            }
        }
        (Self { program, looped, batches }, large)
    }

    /// Writes what `step` does for these machines. The first batch needs no function of its own.
    pub fn write_step(&self, code: &mut Code) {
        self.batches.iter().take(1).for_each(|batch| self.write_batch(code, batch));
        (1..self.batches.len()).for_each(|index| emit!(code, "stepBatch{index}();"));
        (0..self.looped.len()).for_each(|index| emit!(code, "stepCopies{index}();"));
    }

    pub fn write_functions(&self, code: &mut Code) {
        for (index, batch) in self.batches.iter().enumerate().skip(1) {
            code.blank();
            code.open(format_args!("function stepBatch{index}() {{"));
            self.write_batch(code, batch);
            code.close("}");
        }
        for (index, kind) in self.looped.iter().enumerate() {
            self.write_loop(code, index, &kind.copies);
        }
    }

    fn write_batch(&self, code: &mut Code, batch: &[&Machine]) {
        for &machine in batch {
            let locals = Locals { machine, is_copy: false };
            locals.write_reads(code);
            locals.write_decisions(code, self.program);
        }
    }

    fn write_loop(&self, code: &mut Code, index: usize, copies: &[&Machine]) {
        let locals = Locals { machine: copies[0], is_copy: true };
        let width = locals.machine.vars.len();
        code.section(&format!(
            "The variables of {} machines that are alike, {width} to each.",
            copies.len()
        ));
        code.table(
            &format!("COPIES_{index}"),
            copies.iter().flat_map(|it| &it.vars).map(|&var| number(var)),
        );
        code.blank();
        code.open(format_args!("function stepCopies{index}() {{"));
        code.open(format_args!(
            "for (let at = 0; at < {}; at += {width}) {{",
            width * copies.len()
        ));
        (0..width).for_each(|local| emit!(code, "const v{local} = COPIES_{index}[at + {local}];"));
        locals.write_reads(code);
        locals.write_decisions(code, self.program);
        code.close("}");
        code.close("}");
    }
}

/// The style of a machine whose states are all read into constants first.
struct Locals<'a> {
    machine: &'a Machine,
    /// Whether its variables are named by their place in the machine, and found at run time.
    is_copy: bool,
}

impl Locals<'_> {
    fn write_reads(&self, code: &mut Code) {
        for &var in &self.machine.vars {
            emit!(code, "const {} = {};", self.state(var), self.slot(var));
        }
    }

    fn write_decisions(&self, code: &mut Code, program: &Program) {
        for diagram in &self.machine.diagrams {
            if !self.is_copy {
                emit!(code, "// {}", decisions::title(diagram));
            }
            decisions::write(code, &program.plan, diagram, self);
        }
    }

    fn name(&self, var: Var) -> usize {
        if self.is_copy {
            self.machine.vars.partition_point(|&other| other < var)
        } else {
            var.index()
        }
    }

    fn slot(&self, var: Var) -> String {
        format!("values[{}{}]", if self.is_copy { "v" } else { "" }, self.name(var))
    }
}

impl Style for Locals<'_> {
    fn read(&self, _: &mut Code, var: Var) -> String {
        self.state(var)
    }

    fn write(&self, code: &mut Code, var: Var, state: &str) {
        emit!(code, "{} = {state};", self.slot(var));
    }

    fn state(&self, var: Var) -> String {
        format!("s{}", self.name(var))
    }
}
