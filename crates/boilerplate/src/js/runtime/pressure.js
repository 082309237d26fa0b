import { cellAt, eachPart } from "./cells.js";
import { recountNetwork } from "./networks.js";
import { fillFromSeeds } from "./seeds.js";
import { BUTTON_PIPES, CELL_PIPES, HAS_BUTTONS, HAS_SEEDS, IS_LARGE, LINKS, LINKS_AT } from "./world.js";
import { SOURCES, SOURCES_AT, SOURCE_PRESSURES, states, values } from "./world.js";

// The pressure in any cell, by a plain flood fill on demand. Stepping never uses it.

/** The values that `covers` counts. */
export const counted = values.slice();
/** How many solid parts and raised buttons shut each pipe. */
const covers = new Int32Array(LINKS_AT.length);
const pressures = covers.slice();
/** The version at which each pipe was last filled. */
const filled = new Float64Array(covers);
/** Goes up whenever the covers change. They are first counted when they are first needed. */
export let version = 0;

/**
 * The pressure in a cell for the present states, or 0 where there is no air.
 * @param {number} x
 * @param {number} y
 * @param {number} [passage] On a bridge, 0 across or 1 down. On a ribbon, the lane from 0 to 15.
 *   On a ribbon bridge, the lane, plus 16 for down. Other cells have only one, and ignore this.
 */
export function getPressure(x, y, passage) {
  if (!version) countAll();
  const pipe = pipeAt(x, y, passage);
  if (IS_LARGE) if (pipe >= 0) recountNetwork(pipe);
  if (!IS_LARGE) recount(0, values.length);
  return pressureIn(pipe);
}

/**
 * A quicker `getPressure` for reading many cells, which holds until a state or a button changes.
 * @returns {typeof getPressure}
 */
export function measure() {
  if (!version) countAll();
  recount(0, values.length);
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

function countAll() {
  version = 1;
  counted.forEach((_, id) => cover(id, 1));
}

/**
 * Brings the covers up to date with some of the variables.
 * @param {number} id
 * @param {number} end
 */
export function recount(id, end) {
  for (; id < end; id++) {
    if (counted[id] === values[id]) continue;
    cover(id, -1);
    counted[id] = values[id];
    cover(id, 1);
    version++;
  }
}

/**
 * Counts a shuttle or a button in, or out.
 * @param {number} id
 * @param {number} by
 */
function cover(id, by) {
  if (HAS_BUTTONS) if (id >= states.length && !counted[id]) covers[BUTTON_PIPES[id - states.length]] += by;
  if (id >= states.length) return;
  eachPart(id, counted[id], ({ start, end }, number) => {
    while (number & 64 && start < end) covers[CELL_PIPES[start++]] += by;
  });
}

/** @param {number} pipe */
function pressureIn(pipe) {
  if (pipe < 0 || covers[pipe]) return 0;
  if (HAS_SEEDS) fillFromSeeds(pipe);
  fill(pipe);
  return pressures[pipe];
}

/** @param {number} start */
export function fill(start) {
  if (filled[start] === version || covers[start]) return;
  filled[start] = version;
  const body = [start];
  /** @type {number[]} */
  const sources = [];
  for (const pipe of body) {
    for (let i = SOURCES_AT[pipe]; i < SOURCES_AT[pipe + 1]; i++) sources.push(SOURCES[i]);
    for (let i = LINKS_AT[pipe]; i < LINKS_AT[pipe + 1]; i++) {
      if (filled[LINKS[i]] < version && !covers[LINKS[i]]) body.push(LINKS[i]);
      filled[LINKS[i]] = version;
    }
  }
  let pressure = 0;
  for (const source of new Set(sources)) pressure += SOURCE_PRESSURES[source];
  for (const pipe of body) pressures[pipe] = pressure;
}
