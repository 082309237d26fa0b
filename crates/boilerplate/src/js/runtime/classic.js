import { X, Y, forces, occupants, shift, sideOf, under } from "./board.js";
import { sortRange } from "./sort.js";
import { NEIGHBOURS, PARTS_AT } from "./world.js";

/** @type {(a: number, b: number) => number} */
const byId = (a, b) => a - b;

/**
 * Classic movement for a stretch of a list of shuttles: one cell at the most, y before x, in id order.
 * @param {Int32Array} ids
 * @param {number} start
 * @param {number} end
 */
export function moveByForces(ids, start, end) {
  sortRange(ids, start, end, byId);
  for (let i = start; i < end; i++) {
    if (!tryToMove(ids[i], Y)) tryToMove(ids[i], X);
  }
}

/**
 * @param {number} id
 * @param {number} axis
 * @returns {boolean} Whether there was force and room.
 */
function tryToMove(id, axis) {
  const force = forces[2 * id + axis];
  if (force === 0) return false;
  const side = sideOf(axis, force);
  for (let part = PARTS_AT[id]; part < PARTS_AT[id + 1]; part++) {
    const ahead = NEIGHBOURS[4 * under[part] + side];
    if (ahead === under[part] || (occupants[ahead] !== 0 && occupants[ahead] !== id + 1)) return false;
  }
  shift(id, side);
  return true;
}
