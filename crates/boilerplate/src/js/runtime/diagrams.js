import { STILL, actionOfValue, actions, learn, listMoves } from "./actions.js";
import { follow } from "./rows.js";
import { BANKS_AT, DIGITS, DIGITS_AT, END_WORD, FIRST_WORD, PER_WORD } from "./world.js";
import { READERS, READERS_AT, awake, registers, values } from "./world.js";

// A bank sleeps until one of its diagrams' variables changes. `| 0` spares the checks for overflow.

/** The values that the registers hold. */
const seen = values.slice();
const words = new Int32Array(values.buffer);
const seenWords = new Int32Array(seen.buffer);
/** Room for the action of every bank. */
const due = new Int32Array(BANKS_AT.length);
/**
 * The moves that were in doubt in the present step.
 * @type {number[]}
 */
const late = [];

export function stepDiagrams() {
  for (let word = FIRST_WORD; word < END_WORD; word += 4) {
    const low = (words[word] ^ seenWords[word]) | (words[word | 1] ^ seenWords[word | 1]);
    const high = (words[word | 2] ^ seenWords[word | 2]) | (words[word | 3] ^ seenWords[word | 3]);
    if ((low | high) !== 0) noticeWrites(word);
  }
  const count = lookUp();
  for (let i = 0; i < count; i++) {
    for (let at = (due[i] + 1) | 0, end = actions[due[i]]; at < end; at = (at + 2) | 0) {
      const outcome = follow(actions[(at + 1) | 0]);
      if (outcome !== 0) listMoves(actions[at], outcome, late);
    }
  }
  for (let i = 0; i < count; i++) {
    const moves = actions[due[i]];
    for (let at = (moves + 1) | 0, end = actions[moves]; at < end; at = (at + 2) | 0) {
      change(actions[at], actions[(at + 1) | 0]);
    }
  }
  while (late.length > 0) {
    const by = /** @type {number} */ (late.pop());
    change(/** @type {number} */ (late.pop()), by);
  }
}

/**
 * Fills the start of `due`. Whether a bank has anything to do is hard to predict, so it is counted and
 * not branched on.
 * @returns {number} How many have.
 */
function lookUp() {
  let count = 0;
  for (let word = 0; word < awake.length; word++) {
    for (let bits = awake[word]; bits !== 0; ) {
      const bit = 31 - Math.clz32(bits);
      const bank = (word << 5) | bit;
      bits ^= 1 << bit;
      const action = actionOfValue[registers[bank]] || learn(bank);
      due[count] = action;
      count = (count + ((STILL - action) >>> 31)) | 0;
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
 * Adds to a variable as it was last seen, and to its registers, and wakes the banks that read it.
 * @param {number} variable
 * @param {number} by
 */
function change(variable, by) {
  values[variable] = seen[variable] = (seen[variable] + by) | 0;
  for (let i = DIGITS_AT[variable], end = DIGITS_AT[variable + 1]; i < end; i = (i + 2) | 0) {
    const register = DIGITS[i];
    registers[register] = (registers[register] + Math.imul(by, DIGITS[i | 1])) | 0;
  }
  for (let i = READERS_AT[variable], end = READERS_AT[variable + 1]; i < end; i = (i + 2) | 0) {
    awake[READERS[i]] |= READERS[i | 1];
  }
}
