import { FIRST_ROWS_SIZE, HELD, HELD_AT, PARTNERS, REGISTER_SIZES, ROOTS } from "./world.js";
import { ROWS_SIZE, TESTS, registers, values } from "./world.js";

// A row says, for each value of a register, where a diagram first asks about a variable that the
// register does not hold: the place of another row, which its register stands just before, or an
// outcome, inverted. An entry is 0 until it is first needed.

export const rows = new Int32Array(ROWS_SIZE);
const rowOfTest = new Int32Array(TESTS.length);
let rowsUsed = FIRST_ROWS_SIZE;

/**
 * Follows a diagram's tests to an outcome, and fills the entries on the way.
 * @param {number} diagram
 */
export function learn(diagram) {
  let [register, partner] = [diagram, PARTNERS[diagram]];
  let entry = registers[register] + registers[partner];
  for (let test = ROOTS[diagram]; ; ) {
    while (test > 0 && (holds(register, TESTS[test]) || holds(partner, TESTS[test]))) {
      test = TESTS[test + 2 + values[TESTS[test]]];
    }
    if (test > 0) {
      rows[entry] = rowOf(test);
      register = partner = TESTS[test + 1];
      entry = rowOf(test) + registers[register];
    } else {
      rows[entry] = test;
      return test;
    }
  }
}

/** @param {number} test */
function rowOf(test) {
  if (rowOfTest[test] === 0) {
    rows[rowsUsed++] = TESTS[test + 1];
    rowOfTest[test] = rowsUsed;
    rowsUsed += REGISTER_SIZES[TESTS[test + 1]];
  }
  return rowOfTest[test];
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
