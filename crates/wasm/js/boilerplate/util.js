// Helpers for flat grids, under the names that boilerplate-compiler's `util` has.

import { stdout } from "../host.js";

/** @import { Stream } from "../host.js" */
/** @import { Grid, Shuttle } from "./types.js" */

/**
 * The outermost rows and columns of a grid. An empty grid has none.
 * @typedef {Record<"top" | "left" | "bottom" | "right", number | null>} Extents
 */

/** The characters that `printGrid` has for cells. */
const PRINTED = new Map(
  Object.entries({ solid: ";", nothing: " ", thinsolid: "x", bridge: "b", positive: "+", negative: "-", shuttle: "S", thinshuttle: "s" }),
);

/**
 * The place that a key such as `"3,-1"` names.
 * @param {string} key
 */
export function parseXY(key) {
  const [x, y] = key.split(",").map(Number);
  return { x, y };
}

/**
 * @param {Grid} grid
 * @returns {Extents}
 */
export function gridExtents(grid) {
  const places = Object.keys(grid).map(parseXY);
  /** @type {(axis: "x" | "y", pick: (a: number, b: number) => number) => number | null} */
  const outermost = (axis, pick) => (places.length > 0 ? places.map((place) => place[axis]).reduce((a, b) => pick(a, b)) : null);
  return { top: outermost("y", Math.min), left: outermost("x", Math.min), bottom: outermost("y", Math.max), right: outermost("x", Math.max) };
}

/**
 * Prints a grid as a drawing with a rim of rock, in which `;` is rock and a space is empty.
 * @param {Extents} extents
 * @param {Grid} grid
 * @param {Stream} [stream]
 */
export function printGrid(extents, grid, stream) {
  printCustomGrid(extents, (x, y) => grid[`${x},${y}`], stream);
}

/**
 * Like `printGrid`, with the cells from a function. A value that is no cell's name shows as its first character.
 * @param {Extents} extents
 * @param {(x: number, y: number) => unknown} cellAt
 * @param {Stream} [stream]
 */
export function printCustomGrid({ top, left, bottom, right }, cellAt, stream = stdout()) {
  /** @param {string} name */
  const symbol = (name) => PRINTED.get(name) ?? name.charAt(0);
  for (let y = (top ?? 0) - 1; y <= (bottom ?? 0) + 1; y++) {
    let row = "";
    for (let x = (left ?? 0) - 1; x <= (right ?? 0) + 1; x++) row += symbol(String(cellAt(x, y) ?? "solid"));
    stream.write(`${row}\n`);
  }
}

/**
 * Redraws a shuttle in a grid after its state has changed.
 * @param {Grid} grid
 * @param {Shuttle[]} shuttles Those of the analysis.
 * @param {number} id
 * @param {number} from
 * @param {number} to
 */
export function moveShuttle(grid, shuttles, id, from, to) {
  if (from === to) return;
  const { points, states } = shuttles[id];
  /** @param {number} state */
  const keysIn = (state) => points.map(({ x, y }) => `${x + states[state].dx},${y + states[state].dy}`);
  const [before, after] = [keysIn(from), keysIn(to)];
  if (before.some((key, at) => grid[key] !== points[at].v)) {
    throw new RangeError(`the grid does not have shuttle ${id} in state ${from}`);
  }
  for (const key of before) grid[key] = "nothing";
  after.forEach((key, at) => (grid[key] = points[at].v));
}
