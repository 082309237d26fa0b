//! Tables for machines that are too large to work out in full at every step. `runtime/diagrams.js`
//! reads them.

use super::code::{Code, emit, number};
use super::runtime::File;
use super::tables;
use crate::plan::{Diagram, Table};
use crate::program::Program;

pub(super) fn write(code: &mut Code, program: &Program, diagrams: Vec<&Diagram>) {
    let lists = [diagrams];
    let table = Table::of(&program.plan.nodes, &program.circuit, &lists);
    write_tests(code, program, &table, &lists[0]);
    write_registers(code, program, &table);
    write_readers(code, program, &table);
    File::ROWS.write(code);
    File::DIAGRAMS.write(code);
}

fn write_tests(code: &mut Code, program: &Program, table: &Table, diagrams: &[&Diagram]) {
    code.section(
        "Decision diagrams, one for each group of shuttles. A test is a variable, a register, and then\n\
         where to go for each state: to the test at a positive place, or else to that outcome, inverted.\n\
         An outcome lists members of the group, each with what is added to its state.",
    );
    code.table("TESTS", table.tests.iter().copied());
    code.table("ROOTS", table.roots.iter().copied());
    let moves = |&(member, by): &(usize, i32)| [member as i32, by];
    code.number_lists(
        "OUTCOMES",
        program.plan.outcomes.iter().map(|list| list.iter().flat_map(moves)),
    );
    code.number_lists("MEMBERS", diagrams.iter().map(|it| it.members.iter().map(|&id| number(id))));
}

fn write_registers(code: &mut Code, program: &Program, table: &Table) {
    code.section(
        "A register holds the states of a few variables as the digits of one number. Each variable lists\n\
         the registers that hold it, with what one unit of it is worth there.",
    );
    let values = table.register_values(&program.circuit.initial);
    code.table("registers", values.iter().map(|value| value.cast_signed()));
    code.table("REGISTER_SIZES", table.sizes.iter().map(|size| size.cast_signed()));
    code.lists("HELD", &table.registers);
    let digit = |&(register, worth): &(_, u32)| [number(register), worth.cast_signed()];
    code.number_lists("DIGITS", table.digits.iter().map(|(_, list)| list.iter().flat_map(digit)));
    emit!(code, "const ROWS_SIZE = {};", table.rows_size);
}

fn write_readers(code: &mut Code, program: &Program, table: &Table) {
    let words = |bits: u128| [0, 32, 64, 96].map(|shift| (bits >> shift) as i32);
    code.section(
        "Each diagram has a bit in `awake`. Each variable lists places there, with four words of the\n\
         diagrams that read it. The watched words of `values` hold the variables that have any.",
    );
    code.table("awake", table.all_awake.iter().flat_map(|&bits| words(bits)));
    let reader =
        |&(block, bits): &(usize, u128)| std::iter::once(4 * block as i32).chain(words(bits));
    code.number_lists(
        "READERS",
        table.readers.iter().map(|(_, list)| list.iter().flat_map(reader)),
    );
    let per_word = tables::value_type(program).1;
    let read = table.readers.iter().filter(|(_, readers)| !readers.is_empty());
    let mut watched: Vec<_> = read.map(|(var, _)| (var.index() / per_word) as i32).collect();
    watched.dedup();
    code.table("WATCHED_WORDS", watched);
}
