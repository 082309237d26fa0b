import { HELD, HELD_AT, REGISTER_SIZES, ROW_REGISTERS, ROWS_SIZE, TESTS } from "./world.js";
import { registers, values } from "./world.js";

// A row says, for each value of a register, where a diagram next asks about a variable that the
// register does not hold: the place of another row, or an outcome, inverted. An entry is 0 until it
// is first needed. Just before a row stand its test and its register.

const rows = new Int32Array(ROWS_SIZE);
const rowOfTest = new Int32Array(TESTS.length);
let rowsUsed = 0;

/**
 * The outcome that a row leads to in the present states.
 * @param {number} entry
 */
export function follow(entry) {
  while (entry > 0) {
    const register = rows[(entry - 1) | 0];
    const place = (entry + registers[register]) | 0;
    entry = rows[place] ||= answer(register, rows[entry - 2]);
  }
  return ~entry;
}

/**
 * Answers tests for as long as a register holds their variables, and gives what is left as an entry.
 * @param {number} register
 * @param {number} test
 */
export function answer(register, test) {
  while (test > 0 && holds(register, TESTS[test])) test = TESTS[test + 1 + values[TESTS[test]]];
  return test > 0 ? (rowOfTest[test] ||= newRow(test)) : test;
}

/** @param {number} test */
function newRow(test) {
  const register = ROW_REGISTERS[TESTS[test]];
  const row = rowsUsed + 2;
  rows.set([test, register], rowsUsed);
  rowsUsed = row + REGISTER_SIZES[register];
  return row;
}

/**
 * @param {number} register
 * @param {number} variable
 */
function holds(register, variable) {
  for (let i = HELD_AT[register]; i < HELD_AT[register + 1]; i++) {
    if (HELD[i] === variable) return true;
  }
  return false;
}
