import { learn, rowOf, rows } from "./rows.js";
import { DIGITS, DIGITS_AT, MEMBERS, MEMBERS_AT, OUTCOMES, OUTCOMES_AT, READERS } from "./world.js";
import { READERS_AT, ROOTS, WATCHED_WORDS, awake, registers, values } from "./world.js";

// A diagram sleeps until one of its variables changes.

/** The values that the registers hold. */
const seen = values.slice();
const words = new Int32Array(values.buffer);
const seenWords = new Int32Array(seen.buffer);
const PER_WORD = 4 / values.BYTES_PER_ELEMENT;
const rootRows = ROOTS.map(rowOf);
const rootRegisters = rootRows.map((row) => rows[row - 1]);
/** The diagrams that move something in this step, and their outcomes. */
const fired = new Int32Array(ROOTS.length + 1);
const firedOutcomes = new Int32Array(ROOTS.length + 1);

export function stepDiagrams() {
  noticeWrites();
  const count = decide();
  for (let i = 0; i < count; i++) {
    const members = MEMBERS_AT[fired[i]];
    const outcome = firedOutcomes[i];
    for (let at = OUTCOMES_AT[outcome], end = OUTCOMES_AT[outcome + 1]; at < end; at += 2) {
      const shuttle = MEMBERS[members + OUTCOMES[at]];
      values[shuttle] += OUTCOMES[at + 1];
      notice(shuttle, OUTCOMES[at + 1]);
    }
  }
}

/** Finds what has been written from outside, by comparing a word at a time. */
function noticeWrites() {
  for (let i = 0; i < WATCHED_WORDS.length; i++) {
    const word = WATCHED_WORDS[i];
    if (words[word] === seenWords[word]) continue;
    for (let variable = word * PER_WORD; variable < (word + 1) * PER_WORD; variable++) {
      if (values[variable] !== seen[variable]) notice(variable, values[variable] - seen[variable]);
    }
  }
}

/**
 * Looks up the outcome of each diagram that is awake. Whether one fires is hard to predict, so it is
 * counted and not branched on.
 * @returns {number} How many fired.
 */
function decide() {
  let count = 0;
  for (let word = 0; word < awake.length; word++) {
    for (let due = awake[word]; due !== 0; ) {
      const bit = 31 - Math.clz32(due);
      const diagram = 32 * word + bit;
      due ^= 1 << bit;
      let entry = rows[rootRows[diagram] + registers[rootRegisters[diagram]]];
      while (entry >= 0) {
        entry = entry === 0 ? learn(rootRows[diagram]) : rows[entry + registers[rows[entry - 1]]];
      }
      fired[count] = diagram;
      firedOutcomes[count] = ~entry;
      count += (entry + 1) >>> 31;
    }
    awake[word] = 0;
  }
  return count;
}

/**
 * Brings the registers up to date with a change, and wakes the diagrams that read the variable.
 * @param {number} variable
 * @param {number} by
 */
function notice(variable, by) {
  seen[variable] = values[variable];
  for (let i = DIGITS_AT[variable], end = DIGITS_AT[variable + 1]; i < end; i += 2) {
    registers[DIGITS[i]] += Math.imul(by, DIGITS[i + 1]);
  }
  for (let i = READERS_AT[variable], end = READERS_AT[variable + 1]; i < end; i += 5) {
    const word = READERS[i];
    awake[word] |= READERS[i + 1];
    awake[word + 1] |= READERS[i + 2];
    awake[word + 2] |= READERS[i + 3];
    awake[word + 3] |= READERS[i + 4];
  }
}
