import { move, seen, watch } from "./watch.js";
import { MEMBERS, MEMBERS_AT, OUTCOMES, OUTCOMES_AT, TESTS } from "./world.js";

/**
 * Follows a diagram from one of its tests to an outcome, and makes the moves.
 * @param {number} diagram
 * @param {number} test
 */
export function walk(diagram, test) {
  const word = (diagram >> 5) & 3;
  const bit = 1 << diagram;
  do {
    const variable = TESTS[test];
    watch[4 * variable + word] |= bit;
    test = TESTS[test + 1 + seen[variable]];
  } while (test > 0);
  if (test === 0) return;
  for (let i = OUTCOMES_AT[-test], end = OUTCOMES_AT[1 - test]; i < end; i += 2) {
    const shuttle = MEMBERS[MEMBERS_AT[diagram] + OUTCOMES[i]];
    move(shuttle, seen[shuttle] + OUTCOMES[i + 1]);
  }
}
