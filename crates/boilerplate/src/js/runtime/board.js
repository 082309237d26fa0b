import { FIRST_ANCHORS, FLOOR_ANCHORS, JOINTS, NEIGHBOURS, PARTS_AT, STATE_COUNTS, states } from "./world.js";

// Shuttles laid out on the floor, and what both rule sets move them with. Laying a shuttle down and
// lifting it are the same exclusive-or, so shuttles may overlap while several are placed in turn.

export const Y = 0;
export const X = 1;

/** The state that each shuttle is laid out in. */
export const placed = states.slice();
/** The floor cell under each part. */
export const under = new Int32Array(JOINTS.length);
/** One more than the id of the shuttle on each floor cell, or 0. */
export const occupants = new Int32Array(NEIGHBOURS.length / 4);
/** A bit for each side on which a floor cell, and a shuttle, has a wall. */
const cellWalls = new Uint8Array(occupants.length);
NEIGHBOURS.forEach((next, at) => (cellWalls[at >> 2] |= Number(next === at >> 2) << (at & 3)));
const walls = new Uint8Array(states.length);
/** The force on each shuttle, at twice its id plus the axis. Moving uses it up. */
export const forces = new Float64Array(2 * states.length);

/** The shuttles that the present step has shifted. */
export const shifted = new Int32Array(states.length);
export let shiftedCount = 0;
const isShifted = new Uint8Array(states.length);
/**
 * The cells that they have left. It grows as needed, and is not emptied.
 * @type {number[]}
 */
export const trail = [];
export let trailLength = 0;

export function startStep() {
  while (shiftedCount > 0) isShifted[shifted[--shiftedCount]] = 0;
  trailLength = 0;
}

/**
 * The side that a force points to: 0 is up, 1 right, 2 down and 3 left.
 * @param {number} axis
 * @param {number} force
 */
export function sideOf(axis, force) {
  return (force > 0 ? 2 : 0) ^ (3 * axis);
}

/**
 * @param {number} id
 * @param {number} side
 */
export function isWalled(id, side) {
  return (walls[id] & (1 << side)) !== 0;
}

/**
 * Moves a shuttle by one cell, and leaves `placed` as it was. No wall may be in the way.
 * @param {number} id
 * @param {number} side
 */
export function shift(id, side) {
  if (isShifted[id] === 0) shifted[shiftedCount++] = id;
  isShifted[id] = 1;
  walls[id] = 0;
  for (let part = PARTS_AT[id], end = PARTS_AT[id + 1]; part < end; part++) {
    const cell = under[part];
    trail[trailLength++] = cell;
    occupants[cell] ^= id + 1;
    occupants[(under[part] = NEIGHBOURS[(cell << 2) | side])] ^= id + 1;
    walls[id] |= cellWalls[under[part]];
  }
}

/**
 * The state that a shuttle was shifted to.
 * @param {number} id
 */
export function findState(id) {
  const anchor = under[PARTS_AT[id]];
  let low = FIRST_ANCHORS[id];
  for (let high = low + STATE_COUNTS[id] - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (FLOOR_ANCHORS[middle] < anchor) low = middle + 1;
    else high = middle;
  }
  return low - FIRST_ANCHORS[id];
}

/**
 * @param {number} id
 * @param {number} state
 */
export function place(id, state) {
  for (let part = PARTS_AT[id]; part < PARTS_AT[id + 1]; part++) occupants[under[part]] ^= id + 1;
  placed[id] = state;
  layDown(id);
}

/** @param {number} id */
function layDown(id) {
  const first = PARTS_AT[id];
  walls[id] = 0;
  under[first] = FLOOR_ANCHORS[FIRST_ANCHORS[id] + placed[id]];
  for (let part = first; part < PARTS_AT[id + 1]; part++) {
    if (part > first) under[part] = NEIGHBOURS[4 * under[first + (JOINTS[part] >> 2)] + (JOINTS[part] & 3)];
    occupants[under[part]] ^= id + 1;
    walls[id] |= cellWalls[under[part]];
  }
}

placed.forEach((_, id) => layDown(id));
