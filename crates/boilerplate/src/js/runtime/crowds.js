import { SOLID, layOut, occupants, placed, shuttles, wasPlaced } from "./board.js";
import { disturbed, watch } from "./bodies.js";
import { moveByForces } from "./classic.js";
import { catchUp, pressureIn } from "./flood.js";
import { X, Y, findState, forces, isWalled, shifted, sideOf } from "./motion.js";
import { CROWD_INPUTS, FACING, FEELING, FEELING_AT, GROUPS, values } from "./world.js";

// Groups of shuttles that are stepped by flood fill. A force is kept until the shuttle moves or the air
// on it is disturbed. A group sleeps while it has no stale force.

const keptForces = new Float64Array(forces.length);
const isStale = new Uint8Array(shuttles.length).fill(1);
const isAwake = new Uint8Array(GROUPS.length).fill(1);
/** Whether a member was placed from outside, perhaps on another for a while. Every force is then stale. */
const isUpset = new Uint8Array(GROUPS.length);
const groupOf = new Int32Array(placed.length).fill(-1);
GROUPS.forEach((members, group) => members.forEach((id) => (groupOf[id] = group)));

/** Takes in what has changed since the last step. Nothing may have moved yet in this one. */
export function watchCrowds() {
  for (let i = 0; i < CROWD_INPUTS.length; i++) {
    const variable = CROWD_INPUTS[i];
    layOut(variable);
    if (wasPlaced[variable] === 0) continue;
    wasPlaced[variable] = 0;
    if (groupOf[variable] >= 0) isAwake[groupOf[variable]] = isUpset[groupOf[variable]] = 1;
  }
  catchUp();
  while (disturbed.length > 0) {
    const pipe = /** @type {number} */ (disturbed.pop());
    for (let i = FEELING_AT[pipe], end = FEELING_AT[pipe + 1]; i < end; i++) {
      const id = occupants[FEELING[i]] - 1;
      if (id >= 0) isAwake[groupOf[id]] = isStale[id] = 1;
    }
  }
}

/** The flood does not see the moves before the next step, so every force is from the step's start. */
export function moveCrowds() {
  for (let group = 0; group < GROUPS.length; group++) {
    if (isAwake[group] === 1) moveGroup(group);
  }
}

/** @param {number} group */
function moveGroup(group) {
  const members = GROUPS[group];
  for (const id of members) {
    if ((isStale[id] | isUpset[group]) === 1) {
      keptForces[2 * id + Y] = forceOn(id, Y);
      keptForces[2 * id + X] = forceOn(id, X);
      isStale[id] = 0;
    }
    forces[2 * id + Y] = keptForces[2 * id + Y];
    forces[2 * id + X] = keptForces[2 * id + X];
  }
  isAwake[group] = isUpset[group] = 0;
  moveByForces(members);
  for (let shuttle = shifted.pop(); shuttle; shuttle = shifted.pop()) {
    findState(shuttle);
    values[shuttle.id] = placed[shuttle.id];
    isAwake[group] = isStale[shuttle.id] = 1;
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
    force += feel(FACING[sides + back]) - feel(FACING[sides + forward]);
  }
  return force;
}

/** @param {number} pipe */
function feel(pipe) {
  if (pipe < 0) return 0;
  const pressure = pressureIn(pipe);
  watch(pipe);
  return pressure;
}
