import { STILL, actionOfValue, actions, learn, listMoves } from "./actions.js";
import { moves } from "./changes.js";
import { follow } from "./rows.js";
import { BANKS_AT, DIGITS, DIGITS_AT, READERS, READERS_AT, awake, change, registers } from "./world.js";

// A bank sleeps until one of its diagrams' variables changes. `| 0` spares the checks for overflow.

/** Room for the action of every bank. */
const due = new Int32Array(BANKS_AT.length);

/** Makes the moves that the banks' actions hold, and lists those that rows decide. */
export function stepDiagrams() {
  const count = lookUp();
  for (let i = 0; i < count; i++) {
    for (let at = (due[i] + 1) | 0, end = actions[due[i]]; at < end; at = (at + 2) | 0) {
      const outcome = follow(actions[(at + 1) | 0]);
      if (outcome !== 0) listMoves(actions[at], outcome, moves);
    }
  }
  for (let i = 0; i < count; i++) {
    const list = actions[due[i]];
    for (let at = (list + 1) | 0, end = actions[list]; at < end; at = (at + 2) | 0) {
      change(actions[at], actions[(at + 1) | 0]);
    }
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
 * Adds to the registers that hold a variable, and wakes the banks that read it.
 * @param {number} variable
 * @param {number} by
 */
export function updateRegisters(variable, by) {
  for (let i = DIGITS_AT[variable], end = DIGITS_AT[variable + 1]; i < end; i = (i + 2) | 0) {
    const register = DIGITS[i];
    registers[register] = (registers[register] + Math.imul(by, DIGITS[i | 1])) | 0;
  }
  for (let i = READERS_AT[variable], end = READERS_AT[variable + 1]; i < end; i = (i + 2) | 0) {
    awake[READERS[i]] |= READERS[i | 1];
  }
}
