import { counted, recount } from "./pressure.js";
import { END_WORDS, FIRST_WORDS, NETWORKS, PER_WORD, words, wordsOf } from "./world.js";

const countedWords = wordsOf(counted);

/**
 * Brings the covers of a pipe's network up to date, without looking at every variable of a large world.
 * @param {number} pipe
 */
export function recountNetwork(pipe) {
  for (let word = FIRST_WORDS[NETWORKS[pipe]], end = END_WORDS[NETWORKS[pipe]]; word < end; word++) {
    if (words[word] !== countedWords[word]) recount(word * PER_WORD, (word + 1) * PER_WORD);
  }
}
