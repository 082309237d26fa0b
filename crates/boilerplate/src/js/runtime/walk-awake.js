import { walk } from "./walk.js";
import { ROOTS, awake } from "./world.js";

/** Walks each diagram that is awake, and puts it to sleep. */
export function decide() {
  for (let word = 0; word < awake.length; word++) {
    for (let due = awake[word]; due !== 0; due &= due - 1) {
      const diagram = 32 * word + 31 - Math.clz32(due & -due);
      walk(diagram, ROOTS[diagram]);
    }
    awake[word] = 0;
  }
}
