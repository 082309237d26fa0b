import { occupants, shuttles } from "./board.js";
import { X, Y, forces, shift, sideOf } from "./motion.js";
import { NEIGHBOURS } from "./world.js";

/**
 * Classic movement: one cell at the most, y before x, shuttles in id order.
 * @param {number[]} members
 */
export function moveByForces(members) {
  for (const id of members) {
    if (!tryToMove(id, Y)) tryToMove(id, X);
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
  for (const cell of shuttles[id].cells) {
    const ahead = NEIGHBOURS[4 * cell + side];
    if (ahead === cell || (occupants[ahead] !== 0 && occupants[ahead] !== id + 1)) return false;
  }
  shift(shuttles[id], side);
  return true;
}
