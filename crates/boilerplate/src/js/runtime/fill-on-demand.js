import { isShut } from "./board.js";
import { changedAt, fill, filledAt, pressures } from "./flood.js";
import { NETWORKS, VALVES } from "./world.js";

/**
 * The pressure in a pipe, or in none for -1. A fill starts wherever pressure is asked for.
 * @param {number} pipe
 * @returns {number}
 */
export function pressureIn(pipe) {
  if (pipe < 0 || isShut[VALVES[pipe]] === 1) return 0;
  if (filledAt[pipe] <= changedAt[NETWORKS[pipe]]) fill(pipe);
  return pressures[pipe];
}
