import { HELD, HELD_AT, REGISTER_SIZES, ROWS_SIZE, TESTS, registers, values } from "./world.js";

// A test's row says, for each value of its register, where the diagram first asks about a variable
// that the register does not hold: the place of that test's row, or an outcome, inverted. An entry is
// 0 until it is first needed. Just before a row stand its test and its register.

export const rows = new Int32Array(ROWS_SIZE);
const rowOfTest = new Int32Array(TESTS.length);
let rowsUsed = 0;

/** @param {number} test */
export function rowOf(test) {
  if (rowOfTest[test] === 0) {
    rows[rowsUsed++] = test;
    rows[rowsUsed++] = TESTS[test + 1];
    rowOfTest[test] = rowsUsed;
    rowsUsed += REGISTER_SIZES[TESTS[test + 1]];
  }
  return rowOfTest[test];
}

/**
 * Goes from a row to an outcome, and fills the entries on the way.
 * @param {number} row
 */
export function learn(row) {
  while (row > 0) {
    const register = rows[row - 1];
    let test = rows[row - 2];
    while (test > 0 && holds(register, TESTS[test])) test = TESTS[test + 2 + values[TESTS[test]]];
    const next = test > 0 ? rowOf(test) : test;
    rows[row + registers[register]] = next;
    row = next;
  }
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
