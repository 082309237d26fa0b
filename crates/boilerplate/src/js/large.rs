//! Tables for machines that are too large to work out in full at every step. `runtime/diagrams.js`
//! reads them.

use super::code::{Code, emit, number};
use super::runtime::File;
use super::tables::{self, WORDS_AT_ONCE};
use crate::plan::{Machine, Table};
use crate::program::Program;

const WORD: usize = i32::BITS as usize;

pub(super) fn write(code: &mut Code, program: &Program, machines: &[&Machine]) {
    let table = Table::of(&program.plan, &program.circuit, machines);
    write_tests(code, program, &table);
    write_registers(code, program, &table);
    write_watched_words(code, program, &table);
    write_readers(code, &table);
    [File::ROWS, File::ACTIONS, File::DIAGRAMS].iter().for_each(|file| file.write(code));
}

fn write_tests(code: &mut Code, program: &Program, table: &Table) {
    code.section(
        "Decision diagrams, one for each group of shuttles. A test is a variable, and then where to go for\n\
         each state: to the test at a positive place, or else to that outcome, inverted. An outcome lists\n\
         members of the group, each with what is added to its state.",
    );
    code.table("TESTS", program.plan.tests.numbers.iter().copied());
    code.table("ROOTS", table.roots.iter().copied());
    let moves = |&(member, by): &(usize, i32)| [member as i32, by];
    code.number_lists(
        "OUTCOMES",
        program.plan.outcomes.iter().map(|list| list.iter().flat_map(moves)),
    );
    code.lists("MEMBERS", &table.members);
}

fn write_registers(code: &mut Code, program: &Program, table: &Table) {
    code.section(
        "A register holds the states of a few variables as the digits of one number. Each variable lists\n\
         the registers that hold it, with what one unit of it is worth there.",
    );
    code.table("registers", table.initial.iter().map(|value| value.cast_signed()));
    code.table("REGISTER_SIZES", table.sizes.iter().map(|size| size.cast_signed()));
    code.lists("HELD", &table.held);
    let digit = |&(register, worth): &(_, u32)| [number(register), worth.cast_signed()];
    code.number_lists("DIGITS", table.digits.iter().map(|(_, list)| list.iter().flat_map(digit)));

    code.section(
        "A bank is diagrams that are looked up together, by the register of its own number. What that\n\
         leaves open is looked up in rows, by the register that is listed for the variable asked about.",
    );
    code.lists("BANKS", &table.banks);
    code.table("ROW_REGISTERS", table.row_registers.iter().map(|id| id.map_or(-1, number)));
    let tests = table.row_registers.iter().zip(&program.plan.tests.counts);
    let rows = tests.filter_map(|(&id, count)| Some(count * (2 + table.sizes[id?] as usize)));
    emit!(code, "const BANK_VALUES = {};", table.bank_values());
    emit!(code, "const ROWS_SIZE = {};", rows.sum::<usize>());
}

fn write_readers(code: &mut Code, table: &Table) {
    code.section(
        "Each bank has a bit in `awake`. Each variable lists words of that, with the bits of its readers.",
    );
    let banks = table.banks.len();
    let all_bits = |first: usize| (u32::MAX >> (first + WORD).saturating_sub(banks)).cast_signed();
    code.table("awake", (0..banks).step_by(WORD).map(all_bits));
    let lists = table.readers.iter().map(|(_, banks)| {
        banks.chunk_by(|a, b| a.index() / WORD == b.index() / WORD).flat_map(|banks| {
            let bits = banks.iter().fold(0, |bits, bank| bits | 1 << (bank.index() % WORD));
            [(banks[0].index() / WORD) as i32, bits]
        })
    });
    code.number_lists("READERS", lists);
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
