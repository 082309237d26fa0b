//! Tables for the diagrams of machines that are too large to work out in full at every step.
//! `runtime/world.d.ts` says what each one holds.

use super::code::{Code, emit, number, optional};
use super::runtime::File;
use crate::plan::{Machine, Table};
use crate::program::Program;

const WORD: usize = i32::BITS as usize;

pub(super) fn write(code: &mut Code, program: &Program, machines: &[&Machine]) {
    let table = Table::of(&program.plan, &program.circuit, machines);
    code.blank();
    write_tests(code, program, &table);
    write_registers(code, program, &table);
    write_readers(code, &table);
    [File::ROWS, File::ACTIONS, File::DIAGRAMS].iter().for_each(|file| file.write(code));
}

fn write_tests(code: &mut Code, program: &Program, table: &Table) {
    code.table("TESTS", program.plan.tests.numbers.iter().copied());
    code.table("ROOTS", table.roots.iter().copied());
    let moves = |&(member, by): &(usize, i32)| [member as i32, by];
    code.number_lists(
        "OUTCOMES",
        program.plan.outcomes.iter().map(|list| list.iter().flat_map(moves)),
    );
    code.lists("MEMBERS", &table.members, number);
}

fn write_registers(code: &mut Code, program: &Program, table: &Table) {
    code.table("registers", table.initial.iter().map(|value| value.cast_signed()));
    code.table("REGISTER_SIZES", table.sizes.iter().map(|size| size.cast_signed()));
    code.lists("HELD", &table.held, number);
    let digit = |&(register, worth): &(_, u32)| [number(register), worth.cast_signed()];
    code.number_lists("DIGITS", table.digits.iter().map(|(_, list)| list.iter().flat_map(digit)));

    code.lists("BANKS", &table.banks, number);
    code.table("ROW_REGISTERS", table.row_registers.iter().copied().map(optional));
    let tests = table.row_registers.iter().zip(&program.plan.tests.counts);
    let rows = tests.filter_map(|(&id, count)| Some(count * (2 + table.sizes[id?] as usize)));
    emit!(code, "const BANK_VALUES = {};", table.bank_values());
    emit!(code, "const ROWS_SIZE = {};", rows.sum::<usize>());
}

fn write_readers(code: &mut Code, table: &Table) {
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
