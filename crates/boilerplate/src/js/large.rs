//! Tables for machines that are too large to work out in full at every step. `runtime/diagrams.js`
//! reads them.

use super::code::{Code, emit, number};
use super::runtime::File;
use super::tables::{self, WORDS_AT_ONCE};
use crate::plan::{Diagram, Table, lone_move};
use crate::program::Program;

pub(super) fn write(code: &mut Code, program: &Program, diagrams: Vec<&Diagram>) {
    let lists = [diagrams];
    let table = Table::of(&program.plan.nodes, &program.circuit, &lists);
    write_tests(code, program, &table, &lists[0]);
    write_registers(code, &table);
    write_watched_words(code, program, &table);
    write_readers(code, &table);
    File::ROWS.write(code);
    File::DIAGRAMS.write(code);
}

fn write_tests(code: &mut Code, program: &Program, table: &Table, diagrams: &[&Diagram]) {
    code.section(
        "Decision diagrams, one for each group of shuttles. A test is a variable, a register, and then\n\
         where to go for each state: to the test at a positive place, or else to that outcome, inverted.\n\
         An outcome lists members of the group, each with what is added to its state. If it moves only the\n\
         first member, that is also its lone move.",
    );
    code.table("TESTS", table.tests.iter().copied());
    code.table("ROOTS", table.roots.iter().copied());
    code.table("LONE_MOVES", program.plan.outcomes.iter().map(lone_move));
    let moves = |&(member, by): &(usize, i32)| [member as i32, by];
    code.number_lists(
        "OUTCOMES",
        program.plan.outcomes.iter().map(|list| list.iter().flat_map(moves)),
    );
    code.number_lists("MEMBERS", diagrams.iter().map(|it| it.members.iter().map(|&id| number(id))));
}

fn write_registers(code: &mut Code, table: &Table) {
    code.section(
        "A register holds the states of a few variables as the digits of one number. Each variable lists\n\
         the registers that hold it, with what one unit of it is worth there.",
    );
    code.table("registers", table.initial.iter().map(|value| value.cast_signed()));
    code.table("REGISTER_SIZES", table.sizes.iter().map(|size| size.cast_signed()));
    code.lists("HELD", &table.held);
    let digit = |&(register, worth): &(_, u32)| [number(register), worth.cast_signed()];
    code.number_lists("DIGITS", table.digits.iter().map(|(_, list)| list.iter().flat_map(digit)));
    code.section("Each diagram has the register of its own number, and adds a partner to it to find its first entry.");
    code.table("PARTNERS", table.partners.iter().map(|&partner| number(partner)));
    emit!(code, "const FIRST_ROWS_SIZE = {};", table.first_rows_size);
    emit!(code, "const ROWS_SIZE = {};", table.rows_size);
}

fn write_readers(code: &mut Code, table: &Table) {
    let words = |bits: u128| [0, 32, 64, 96].map(|shift| (bits >> shift) as i32);
    code.section(
        "Each diagram has a bit in `awake`, and each variable has the bits of those that read it.",
    );
    code.table("awake", table.all_awake.iter().flat_map(|&bits| words(bits)));
    emit!(code, "const AWAKE_WORDS = {};", table.roots.len().div_ceil(32));
    let lists = table.readers.iter().map(|(_, list)| list);
    if table.all_awake.len() == 1 {
        code.table(
            "READERS",
            lists.flat_map(|list| words(list.first().map_or(0, |&(_, bits)| bits))),
        );
        File::WAKE_ONE_BLOCK.write(code);
    } else {
        let reader =
            |&(block, bits): &(usize, u128)| [4 * block as i32].into_iter().chain(words(bits));
        code.number_lists("READERS", lists.map(|list| list.iter().flat_map(reader)));
        File::WAKE_BLOCKS.write(code);
    }
}

fn write_watched_words(code: &mut Code, program: &Program, table: &Table) {
    let per_word = tables::value_type(program).1;
    let read = table.readers.iter().filter(|(_, list)| !list.is_empty());
    let words: Vec<usize> = read.map(|(var, _)| var.index() / per_word).collect();
    code.section("The words of `values` that diagrams read.");
    emit!(code, "const PER_WORD = {per_word};");
    emit!(code, "const FIRST_WORD = {};", words[0] - words[0] % WORDS_AT_ONCE);
    emit!(code, "const END_WORD = {};", words[words.len() - 1] + 1);
}
