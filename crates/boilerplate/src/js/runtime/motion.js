import { placed, toggle } from "./board.js";
import { NEIGHBOURS } from "./world.js";

// What both rule sets move shuttles with.

/** @typedef {import("./board.js").Shuttle} Shuttle */

export const Y = 0;
export const X = 1;

/** The force on each shuttle, at twice its id plus the axis. Moving uses it up. */
export const forces = new Float64Array(2 * placed.length);

/**
 * The shuttles that were shifted, each once for every cell.
 * @type {Shuttle[]}
 */
export const shifted = [];

/**
 * The side that a force points to: 0 is up, 1 right, 2 down and 3 left.
 * @param {number} axis
 * @param {number} force
 */
export function sideOf(axis, force) {
  if (axis === Y) return force > 0 ? 2 : 0;
  return force > 0 ? 1 : 3;
}

/**
 * @param {number[]} cells
 * @param {number} side
 */
export function isWalled(cells, side) {
  for (let part = 0; part < cells.length; part++) {
    if (NEIGHBOURS[4 * cells[part] + side] === cells[part]) return true;
  }
  return false;
}

/**
 * Moves a shuttle by one cell, and leaves its state to `findState`. No wall may be in the way.
 * @param {Shuttle} shuttle
 * @param {number} side
 */
export function shift(shuttle, side) {
  const { cells } = shuttle;
  shifted.push(shuttle);
  toggle(shuttle);
  for (let part = 0; part < cells.length; part++) cells[part] = NEIGHBOURS[4 * cells[part] + side];
  toggle(shuttle);
}

/**
 * Finds the state of a shuttle that was shifted.
 * @param {Shuttle} shuttle
 */
export function findState(shuttle) {
  const { cells, range } = shuttle;
  if (range.anchors[placed[shuttle.id]] === cells[0]) return;
  let low = 0;
  for (let high = range.anchors.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (range.anchors[middle] < cells[0]) low = middle + 1;
    else high = middle;
  }
  placed[shuttle.id] = low;
}
