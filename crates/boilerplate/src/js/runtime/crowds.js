import { SOLID, placed, shuttles } from "./board.js";
import { moveByForces } from "./classic.js";
import { pressureIn } from "./fill-on-demand.js";
import { forget, layOut } from "./flood.js";
import { X, Y, forces, sideOf } from "./motion.js";
import { CROWDS, FACING, NEIGHBOURS, values } from "./world.js";

// Shuttles that are stepped by flood fill. A crowd sleeps until one of its inputs changes.

const crowds = CROWDS.map(({ members, inputs }) => ({
  members,
  inputs,
  seen: inputs.map(() => 0),
  isAwake: true,
}));

/** Finds the forces on the crowds. Nothing may have moved yet in this step. */
export function findForces() {
  for (const crowd of crowds) {
    const { members, inputs, seen } = crowd;
    for (let i = 0; i < inputs.length; i++) {
      if (seen[i] !== values[inputs[i]]) crowd.isAwake = true;
      seen[i] = values[inputs[i]];
    }
    if (!crowd.isAwake) continue;
    for (const variable of inputs) layOut(variable);
    for (const id of members) {
      forces[2 * id + Y] = forceOn(id, Y);
      forces[2 * id + X] = forceOn(id, X);
    }
  }
}

export function moveCrowds() {
  for (const crowd of crowds) {
    if (!crowd.isAwake) continue;
    moveByForces(crowd.members);
    crowd.isAwake = false;
    for (const id of crowd.members) {
      if (values[id] === placed[id]) continue;
      values[id] = placed[id];
      forget(id);
      crowd.isAwake = true;
    }
  }
}

/**
 * It is 0 if walls leave no room either way.
 * @param {number} id
 * @param {number} axis
 */
function forceOn(id, axis) {
  const { cells, range } = shuttles[id];
  const forward = sideOf(axis, 1);
  const back = sideOf(axis, -1);
  if (isWalled(cells, forward) && isWalled(cells, back)) return 0;
  let force = 0;
  for (let part = 0; part < cells.length; part++) {
    if ((range.numbers[part] & SOLID) === 0) continue;
    const sides = 4 * cells[part];
    force += pressureIn(FACING[sides + back]) - pressureIn(FACING[sides + forward]);
  }
  return force;
}

/**
 * @param {number[]} cells
 * @param {number} side
 */
function isWalled(cells, side) {
  for (const cell of cells) {
    if (NEIGHBOURS[4 * cell + side] === cell) return true;
  }
  return false;
}
