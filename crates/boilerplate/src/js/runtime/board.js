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
/** Set when a variable is laid out anew, and not by a move on the board. */
export const wasPlaced = new Uint8Array(VARIABLES);
/** One more than the id of the shuttle on each floor cell, or 0. */
export const occupants = new Int32Array(FLOOR_SIZE);
/** Whether each valve is shut: the floor cells, then the buttons, and lastly one that never is. */
export const isShut = new Uint8Array(FLOOR_SIZE + VARIABLES - SHUTTLE_RANGES.length + 1);
/** The valves that were toggled since they were last taken. */
const touched = new Int32Array(isShut.length);
let touchedCount = 0;
/** For each valve: 0 if it is not among those, 2 after an even number of toggles, and 3 after an odd one. */
const toggles = new Uint8Array(isShut.length);
const ODD = 3;

/** @type {Shuttle[]} */
export const shuttles = Array.from(SHUTTLE_RANGES, (index, id) => {
  const range = RANGES[index];
  return { id, range, cells: range.joints.map(() => 0) };
});

/** @param {Shuttle} shuttle */
export function toggle({ id, range, cells }) {
  for (let part = 0; part < cells.length; part++) {
    occupants[cells[part]] ^= id + 1;
    if (range.numbers[part] & SOLID) toggleValve(cells[part]);
  }
}

/**
 * Brings one shuttle or button up to date.
 * @param {number} variable
 */
export function layOut(variable) {
  if (placed[variable] === values[variable]) return;
  if (variable < shuttles.length) toggle(shuttles[variable]);
  placed[variable] = values[variable];
  wasPlaced[variable] = 1;
  layDown(variable);
}

/** A valve that is not as it was when it was last taken, or -1. At first, all were open. */
export function takeChanged() {
  while (touchedCount > 0) {
    const valve = touched[--touchedCount];
    const hasChanged = toggles[valve] === ODD;
    toggles[valve] = 0;
    if (hasChanged) return valve;
  }
  return -1;
}

/** @param {number} valve */
function toggleValve(valve) {
  isShut[valve] ^= 1;
  if (toggles[valve] === 0) touched[touchedCount++] = valve;
  toggles[valve] = (toggles[valve] ^ 1) | 2;
}

/**
 * Lays down a lifted shuttle, or sets a button, as `placed` has it.
 * @param {number} variable
 */
function layDown(variable) {
  if (variable >= shuttles.length) {
    const valve = FLOOR_SIZE + variable - shuttles.length;
    if (isShut[valve] !== (placed[variable] === 0 ? 1 : 0)) toggleValve(valve);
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
