import { END_WORD, FIRST_WORD, PER_WORD, change, values, words, wordsOf } from "./world.js";

// Diagrams and events must hear of every change to a variable, so each goes through `change`.

/** The values that they have heard of. */
export const seen = values.slice();
const seenWords = wordsOf(seen);
/**
 * Variables, each followed by what the present step adds to it.
 * @type {number[]}
 */
export const moves = [];

/** Takes in what has been written to `values` from outside. */
export function noticeWrites() {
  for (let word = FIRST_WORD; word < END_WORD; word += 2) {
    if (words[word] !== seenWords[word]) noticeWord(word);
    if (words[word | 1] !== seenWords[word | 1]) noticeWord(word | 1);
  }
}

/** @param {number} word */
function noticeWord(word) {
  for (let variable = word * PER_WORD; variable < (word + 1) * PER_WORD; variable++) {
    if (values[variable] !== seen[variable]) change(variable, values[variable] - seen[variable]);
  }
}

export function applyMoves() {
  while (moves.length > 0) {
    const by = /** @type {number} */ (moves.pop());
    change(/** @type {number} */ (moves.pop()), by);
  }
}
