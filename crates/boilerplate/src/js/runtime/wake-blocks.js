import { READERS, READERS_AT, awake } from "./world.js";

/**
 * Wakes a variable's readers, which it lists as places in `awake`, each with four words of bits.
 * @param {number} variable
 */
export function wakeReaders(variable) {
  for (let i = READERS_AT[variable], end = READERS_AT[variable + 1]; i < end; i += 5) {
    const word = READERS[i];
    awake[word] |= READERS[i + 1];
    awake[word | 1] |= READERS[i + 2];
    awake[word | 2] |= READERS[i + 3];
    awake[word | 3] |= READERS[i + 4];
  }
}
