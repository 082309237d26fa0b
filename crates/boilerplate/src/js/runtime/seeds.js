import { fill, version } from "./pressure.js";
import { NETWORKS, SEEDS, SEEDS_AT } from "./world.js";

/** The version at which each network was last filled from its seeds. */
const seeded = new Float64Array(SEEDS_AT.length);

/**
 * Fills a pipe's network from where the fill mode says that fills start.
 * @param {number} pipe
 */
export function fillFromSeeds(pipe) {
  const network = NETWORKS[pipe];
  if (seeded[network] === version) return;
  seeded[network] = version;
  for (let i = SEEDS_AT[network]; i < SEEDS_AT[network + 1]; i++) fill(SEEDS[i]);
}
