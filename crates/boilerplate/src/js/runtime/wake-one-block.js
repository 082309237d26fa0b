import { READERS, awake } from "./world.js";

/**
 * Wakes a variable's readers, for which it has four words of bits.
 * @param {number} variable
 */
export function wakeReaders(variable) {
  const at = variable << 2;
  awake[0] |= READERS[at];
  awake[1] |= READERS[at | 1];
  awake[2] |= READERS[at | 2];
  awake[3] |= READERS[at | 3];
}
