import { learn, rows } from "./rows.js";
import { wakeReaders } from "./wake-blocks.js";
import { AWAKE_WORDS, DIGITS, DIGITS_AT, END_WORD, FIRST_WORD, LONE_MOVES } from "./world.js";
import { MEMBERS, MEMBERS_AT, OUTCOMES, OUTCOMES_AT, PARTNERS, PER_WORD } from "./world.js";
import { awake, registers, values } from "./world.js";

// A diagram sleeps until one of its variables changes. `| 0` spares the checks for overflow.

/** The values that the registers hold. */
const seen = values.slice();
const words = new Int32Array(values.buffer);
const seenWords = new Int32Array(seen.buffer);
const firstMembers = PARTNERS.map((_, diagram) => MEMBERS[MEMBERS_AT[diagram]]);
/** The diagrams that move something in this step, and their outcomes. */
const fired = new Int32Array(PARTNERS.length + 1);
const firedOutcomes = new Int32Array(PARTNERS.length + 1);

export function stepDiagrams() {
  for (let word = FIRST_WORD; word < END_WORD; word += 4) {
    const low = (words[word] ^ seenWords[word]) | (words[word | 1] ^ seenWords[word | 1]);
    const high = (words[word | 2] ^ seenWords[word | 2]) | (words[word | 3] ^ seenWords[word | 3]);
    if ((low | high) !== 0) noticeWrites(word);
  }
  const count = decide();
  for (let i = 0; i < count; i++) {
    const by = LONE_MOVES[firedOutcomes[i]];
    if (by !== 0) change(firstMembers[fired[i]], by);
    else moveMembers(fired[i], firedOutcomes[i]);
  }
}

/**
 * Looks up the outcome of each diagram that is awake. Whether one fires is hard to predict, so it is
 * counted and not branched on.
 * @returns {number} How many fired.
 */
function decide() {
  let count = 0;
  for (let word = 0; word < AWAKE_WORDS; word++) {
    for (let due = awake[word]; due !== 0; ) {
      const bit = 31 - Math.clz32(due);
      const diagram = (word << 5) | bit;
      due ^= 1 << bit;
      let entry = rows[(registers[diagram] + registers[PARTNERS[diagram]]) | 0];
      while (entry > 0) entry = rows[(entry + registers[rows[(entry - 1) | 0]]) | 0];
      if (entry === 0) entry = learn(diagram);
      fired[count] = diagram;
      firedOutcomes[count] = ~entry;
      count = (count + ((entry + 1) >>> 31)) | 0;
    }
    awake[word] = 0;
  }
  return count;
}

/**
 * Takes in what has been written from outside to four words of `values`.
 * @param {number} word
 */
function noticeWrites(word) {
  for (let variable = word * PER_WORD; variable < (word + 4) * PER_WORD; variable++) {
    if (values[variable] !== seen[variable]) change(variable, values[variable] - seen[variable]);
  }
}

/**
 * @param {number} diagram
 * @param {number} outcome
 */
function moveMembers(diagram, outcome) {
  for (let i = OUTCOMES_AT[outcome]; i < OUTCOMES_AT[outcome + 1]; i += 2) {
    change(MEMBERS[MEMBERS_AT[diagram] + OUTCOMES[i]], OUTCOMES[i + 1]);
  }
}

/**
 * Adds to a variable as it was last seen, and to its registers, and wakes the diagrams that read it.
 * @param {number} variable
 * @param {number} by
 */
function change(variable, by) {
  values[variable] = seen[variable] = (seen[variable] + by) | 0;
  for (let i = DIGITS_AT[variable], end = DIGITS_AT[variable + 1]; i < end; i = (i + 2) | 0) {
    const register = DIGITS[i];
    registers[register] = (registers[register] + Math.imul(by, DIGITS[i | 1])) | 0;
  }
  wakeReaders(variable);
}
