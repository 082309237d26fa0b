//! Code for small machines, which are quicker to work out in full at every step than to watch.
//!
//! Machines that are alike share one loop, so the code does not grow with the number of copies.

use indexmap::IndexMap;

use super::code::{Code, emit, number};
use super::decisions::{self, Names};
use crate::plan::Machine;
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
        let mut kinds: IndexMap<_, Kind> = IndexMap::new();
        let (mut large, mut total) = (Vec::new(), 0);
        for machine in &program.plan.machines {
            let size = decisions::size(program, machine, MAX_SIZE);
            let Some(size) = size.filter(|_| !machine.has_events) else {
                large.push(machine);
                continue;
            };
            let (mut key, names) = (Vec::new(), Names::Local(&machine.vars));
            Code::write(&mut key, |code| write_machine(code, program, machine, names))
                .expect("a vector takes any text");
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
        batch.iter().for_each(|machine| write_machine(code, self.program, machine, Names::Own));
    }

    fn write_loop(&self, code: &mut Code, index: usize, copies: &[&Machine]) {
        let width = copies[0].vars.len();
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
        write_machine(code, self.program, copies[0], Names::Local(&copies[0].vars));
        code.close("}");
        code.close("}");
    }
}

/// Reads all of a machine's states, and then decides each move.
fn write_machine(code: &mut Code, program: &Program, machine: &Machine, names: Names) {
    for &var in &machine.vars {
        emit!(code, "const {} = {};", names.state(var), names.slot(var));
    }
    machine.diagrams.iter().for_each(|diagram| decisions::write(code, program, diagram, names));
}
