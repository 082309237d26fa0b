import { NEIGHBOURS, RANGES, SHUTTLE_RANGES, VARIABLES, values } from "./world.js";

// The board: shuttles laid out on the floor. It lags behind `values`, and is brought up to date
// where it is needed. Laying a shuttle down and lifting it are the same exclusive-or.

/**
 * @typedef {object} Shuttle
 * @property {number} id
 * @property {import("./world.js").Range} range
 * @property {number[]} cells The floor cell under each part.
 */

export const SOLID = 64;
const FLOOR_SIZE = NEIGHBOURS.length / 4;

/** The state that each shuttle and button is laid out in. */
export const placed = values.slice();
/** One more than the id of the shuttle on each floor cell, or 0. */
export const occupants = new Int32Array(FLOOR_SIZE);
/** Whether each valve is shut: the floor cells, then the buttons, and lastly one that never is. */
export const isShut = new Uint8Array(FLOOR_SIZE + VARIABLES - SHUTTLE_RANGES.length + 1);

/** @type {Shuttle[]} */
export const shuttles = Array.from(SHUTTLE_RANGES, (index, id) => {
  const range = RANGES[index];
  return { id, range, cells: range.joints.map(() => 0) };
});

/** @param {Shuttle} shuttle */
export function toggle({ id, range, cells }) {
  for (let part = 0; part < cells.length; part++) {
    occupants[cells[part]] ^= id + 1;
    isShut[cells[part]] ^= (range.numbers[part] & SOLID) / SOLID;
  }
}

/**
 * Lays down a lifted shuttle, or sets a button, as `placed` has it.
 * @param {number} variable
 */
export function layDown(variable) {
  if (variable >= shuttles.length) {
    isShut[FLOOR_SIZE + variable - shuttles.length] = 1 - placed[variable];
    return;
  }
  const { range, cells } = shuttles[variable];
  cells[0] = range.anchors[placed[variable]];
  for (let part = 1; part < cells.length; part++) {
    const joint = range.joints[part];
    cells[part] = NEIGHBOURS[4 * cells[joint >> 2] + (joint & 3)];
  }
  toggle(shuttles[variable]);
}

for (let variable = 0; variable < VARIABLES; variable++) layDown(variable);
