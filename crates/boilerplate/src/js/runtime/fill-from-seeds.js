import { isShut } from "./board.js";
import { changedAt, clock, fill, filledAt, pressures } from "./flood.js";
import { NETWORKS, SEEDS, SEEDS_AT, VALVES } from "./world.js";

const sweptAt = new Float64Array(changedAt.length);

/**
 * The pressure in a pipe, or in none for -1. Fills start at every seed of its network, and a pipe
 * that they do not reach has no pressure.
 * @param {number} pipe
 * @returns {number}
 */
export function pressureIn(pipe) {
  if (pipe < 0) return 0;
  const network = NETWORKS[pipe];
  const since = changedAt[network];
  if (sweptAt[network] <= since) {
    for (let i = SEEDS_AT[network]; i < SEEDS_AT[network + 1]; i++) {
      if (filledAt[SEEDS[i]] <= since && isShut[VALVES[SEEDS[i]]] === 0) fill(SEEDS[i]);
    }
    sweptAt[network] = clock;
  }
  return filledAt[pipe] > since ? pressures[pipe] : 0;
}
