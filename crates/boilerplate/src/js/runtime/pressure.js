import { cellAt, eachPart } from "./cells.js";
import { BUTTON_PIPES, CELL_PIPES, END_WORDS, FIRST_WORDS, LINKS, LINKS_AT, NETWORKS } from "./world.js";
import { PER_WORD, SEEDS, SEEDS_AT, SOURCES, SOURCES_AT, SOURCE_PRESSURES } from "./world.js";
import { states, values, words, wordsOf } from "./world.js";

// The pressure in any cell, by a plain flood fill on demand. Stepping never uses it.

/** The values that `covers` counts. */
const counted = values.slice();
const countedWords = wordsOf(counted);
/** How many solid parts and raised buttons shut each pipe. */
const covers = new Int32Array(NETWORKS.length);
const pressures = covers.slice();
/** The version at which each pipe was last filled, and each network from its seeds. */
const filled = new Float64Array(covers.length);
const seeded = filled.slice();
/** Goes up whenever the covers change. */
let version = 0;

/**
 * The pressure in a cell for the present states, or 0 where there is no air.
 * @param {number} x
 * @param {number} y
 * @param {number} [passage] On a bridge, 0 across or 1 down. On a ribbon, the lane from 0 to 15.
 *   On a ribbon bridge, the lane, plus 16 for down. Other cells have only one, and ignore this.
 */
export function getPressure(x, y, passage) {
  const pipe = pipeAt(x, y, passage);
  if (pipe >= 0) recount(FIRST_WORDS[NETWORKS[pipe]], END_WORDS[NETWORKS[pipe]]);
  return pressureIn(pipe);
}

/**
 * A quicker `getPressure` for reading many cells, which holds until a state or a button changes.
 * @returns {typeof getPressure}
 */
export function measure() {
  recount(0, words.length);
  return (x, y, passage) => pressureIn(pipeAt(x, y, passage));
}

/**
 * @param {number} x
 * @param {number} y
 */
function pipeAt(x, y, passage = 0) {
  if (y === undefined) throw new TypeError("getPressure takes x and y");
  const cell = cellAt(x, y);
  if (!cell) return -1;
  const at = cell.start + (cell.end - cell.start > 1 ? passage : 0);
  return at >= cell.start && at < cell.end ? CELL_PIPES[at] : -1;
}

/**
 * Brings the covers up to date with some words of `values`.
 * @param {number} word
 * @param {number} end
 */
function recount(word, end) {
  if (version === 0) {
    version++;
    counted.forEach((_, id) => cover(id, 1));
  }
  for (; word < end; word++) {
    if (words[word] === countedWords[word]) continue;
    for (let id = word * PER_WORD; id < (word + 1) * PER_WORD; id++) {
      if (counted[id] === values[id]) continue;
      cover(id, -1);
      counted[id] = values[id];
      cover(id, 1);
    }
  }
}

/**
 * Counts a shuttle or a button in, or out.
 * @param {number} id
 * @param {number} by
 */
function cover(id, by) {
  version++;
  if (id >= states.length) covers[BUTTON_PIPES[id - states.length]] += counted[id] ? 0 : by;
  else eachPart(id, counted[id], ({ start, end }, number) => {
    while (number & 64 && start < end) covers[CELL_PIPES[start++]] += by;
  });
}

/**
 * Fills start at the seeds of the pipe's network, and then at the pipe itself if they did not reach it.
 * @param {number} pipe
 */
function pressureIn(pipe) {
  if (pipe < 0 || covers[pipe] > 0) return 0;
  const network = NETWORKS[pipe];
  if (seeded[network] < version) SEEDS.subarray(SEEDS_AT[network], SEEDS_AT[network + 1]).forEach(fill);
  seeded[network] = version;
  fill(pipe);
  return pressures[pipe];
}

/** @param {number} start */
function fill(start) {
  if (filled[start] === version || covers[start] > 0) return;
  filled[start] = version;
  const body = [start];
  /** @type {number[]} */
  const sources = [];
  for (const pipe of body) {
    for (let i = SOURCES_AT[pipe]; i < SOURCES_AT[pipe + 1]; i++) sources.push(SOURCES[i]);
    for (let i = LINKS_AT[pipe]; i < LINKS_AT[pipe + 1]; i++) {
      if (filled[LINKS[i]] < version && covers[LINKS[i]] === 0) body.push(LINKS[i]);
      filled[LINKS[i]] = version;
    }
  }
  let pressure = 0;
  for (const source of sources.length > 1 ? new Set(sources) : sources) pressure += SOURCE_PRESSURES[source];
  for (const pipe of body) pressures[pipe] = pressure;
}
