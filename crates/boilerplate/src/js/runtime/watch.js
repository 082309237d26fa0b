import { READERS, READERS_AT, WATCHED_WORDS, awake, values } from "./world.js";

// A diagram sleeps until a variable that its last walk read has changed. It has one bit in `awake`,
// and a walk sets that bit in the four words of `watch` of each variable that it reads.

/** The values at the start of the step. */
export const seen = values.slice();
export const watch = new Int32Array(4 * values.length);
const words = new Int32Array(values.buffer);
const seenWords = new Int32Array(seen.buffer);
const PER_WORD = 4 / values.BYTES_PER_ELEMENT;
const moved = new Int32Array(values.length);
let movedCount = 0;

/** Notices what the caller has written since the last step, by comparing a word at a time. */
export function noticeWrites() {
  for (let i = 0; i < WATCHED_WORDS.length; i++) {
    const word = WATCHED_WORDS[i];
    if (words[word] === seenWords[word]) continue;
    for (let variable = word * PER_WORD; variable < (word + 1) * PER_WORD; variable++) {
      if (values[variable] !== seen[variable]) wake(variable);
    }
  }
}

/**
 * @param {number} shuttle
 * @param {number} state
 */
export function move(shuttle, state) {
  values[shuttle] = state;
  moved[movedCount++] = shuttle;
}

/** Ends a step, in which every diagram that was awake has been walked. */
export function noticeMoves() {
  for (let i = 0; i < movedCount; i++) wake(moved[i]);
  movedCount = 0;
}

/** @param {number} variable */
function wake(variable) {
  const at = 4 * variable;
  for (let i = READERS_AT[variable], end = READERS_AT[variable + 1]; i < end; i += 5) {
    const word = READERS[i];
    awake[word] |= watch[at] & READERS[i + 1];
    awake[word + 1] |= watch[at + 1] & READERS[i + 2];
    awake[word + 2] |= watch[at + 2] & READERS[i + 3];
    awake[word + 3] |= watch[at + 3] & READERS[i + 4];
  }
  watch[at] = watch[at + 1] = watch[at + 2] = watch[at + 3] = 0;
  seen[variable] = values[variable];
}
