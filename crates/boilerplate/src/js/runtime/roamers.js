import { X, Y, findState, forces, isWalled, occupants, place, placed, shifted } from "./board.js";
import { shiftedCount, sideOf, startStep, trail, trailLength, under } from "./board.js";
import { block, bodyOf, bodyPressures, cut, open } from "./bodies.js";
import { moves, seen } from "./changes.js";
import { moveByForces } from "./classic.js";
import { fired, firedCount, watch } from "./watches.js";
import { FACED, FACED_AT, FACING, GROUPS, MEMBERS_OF, MEMBERS_OF_AT, NEIGHBOURS } from "./world.js";
import { PARTS_AT, PART_NUMBERS, ROLES, VALVES, VALVES_AT } from "./world.js";

// Roamers in the event-driven engine: the shuttles that are not switches, and move on the board. Only
// those that are awake take turns, and no sleeper touches one of those. A step in which a mover comes to
// touch a sleeper is undone, and taken again with the sleeper awake.

const SOLID = 64;
/** While a group keeps moving, its roamers can fall asleep only once in so many steps. */
const STEPS_AWAKE = 64;

/** The cell under each part, as the air has it. The board is ahead during a step. */
const airCells = under.slice();
/** The forces as they were last worked out. */
const keptForces = forces.slice();
const staleRoamers = new Int32Array(placed.length);
const isRoamerStale = new Uint8Array(placed.length);
let staleRoamerCount = 0;

/** The roamers that are awake. Those of a group start where its members do in `MEMBERS_OF`. */
const awakeRoamers = MEMBERS_OF.slice();
const isAwake = new Uint8Array(placed.length);
/** By group: where they end, and where those end whose neighbours have been woken. */
const awakeEnds = MEMBERS_OF_AT.slice();
const checkedEnds = MEMBERS_OF_AT.slice();
/** By group: the steps since any fell asleep. */
const ages = new Int32Array(awakeEnds.length);
const awakeGroups = ages.slice();
let awakeGroupCount = 0;

/** @param {number} id */
function markRoamerStale(id) {
  if (isRoamerStale[id] === 0) staleRoamers[staleRoamerCount++] = id;
  isRoamerStale[id] = 1;
}

/**
 * Takes in a roamer's new state. Unless that comes from its own step, its whole group wakes.
 * @param {number} id
 */
export function updateRoamer(id) {
  if (placed[id] !== seen[id]) {
    place(id, seen[id]);
    const group = GROUPS[id];
    for (let i = MEMBERS_OF_AT[group]; awakeEnds[group] < MEMBERS_OF_AT[group + 1]; i++) wake(MEMBERS_OF[i]);
  }
  const end = PARTS_AT[id + 1];
  for (let part = PARTS_AT[id]; part < end; part++) {
    if (PART_NUMBERS[part] & SOLID) block(VALVES, VALVES_AT[under[part]], VALVES_AT[under[part] + 1]);
  }
  for (let part = PARTS_AT[id]; part < end; part++) {
    if (PART_NUMBERS[part] & SOLID) cut(VALVES, VALVES_AT[under[part]], VALVES_AT[under[part] + 1]);
  }
  for (let part = PARTS_AT[id]; part < end; part++) {
    if (PART_NUMBERS[part] & SOLID) open(VALVES, VALVES_AT[airCells[part]], VALVES_AT[airCells[part] + 1]);
    airCells[part] = under[part];
  }
  markRoamerStale(id);
}

/** Takes a step on the board, and lists its moves. */
export function decideRoamers() {
  for (let at = 0; at < firedCount; at++) {
    for (let i = FACED_AT[fired[at]], end = FACED_AT[fired[at] + 1]; i < end; i++) {
      if (occupants[FACED[i]] > 0) markRoamerStale(occupants[FACED[i]] - 1);
    }
  }
  while (staleRoamerCount > 0) {
    const id = staleRoamers[--staleRoamerCount];
    isRoamerStale[id] = 0;
    updateForce(id, Y);
    updateForce(id, X);
  }
  for (let i = awakeGroupCount - 1; i >= 0; i--) {
    if (!stepGroup(awakeGroups[i])) awakeGroups[i] = awakeGroups[--awakeGroupCount];
  }
}

/**
 * The force is 0 if walls leave no room either way.
 * @param {number} id
 * @param {number} axis
 */
function updateForce(id, axis) {
  const forward = sideOf(axis, 1);
  let force = 0;
  if (!isWalled(id, forward) || !isWalled(id, forward ^ 2)) {
    for (let part = PARTS_AT[id], end = PARTS_AT[id + 1]; part < end; part++) {
      const face = (under[part] << 2) | forward;
      if (PART_NUMBERS[part] & SOLID) force += feel(FACING[face ^ 2]) - feel(FACING[face]);
    }
  }
  if (keptForces[2 * id + axis] !== force) wake(id);
  keptForces[2 * id + axis] = force;
}

/** @param {number} node */
function feel(node) {
  if (node < 0) return 0;
  const pressure = bodyPressures[bodyOf[node]];
  watch(node, bodyOf[node], pressure, pressure);
  return pressure;
}

/**
 * @param {number} group
 * @returns {boolean} Whether any of it is still awake.
 */
function stepGroup(group) {
  const start = MEMBERS_OF_AT[group];
  while (!tryStep(group, start)) {
    for (let i = 0; i < shiftedCount; i++) place(shifted[i], placed[shifted[i]]);
  }
  for (let i = 0; i < shiftedCount; i++) {
    const id = shifted[i];
    placed[id] = findState(id);
    moves.push(id, placed[id] - seen[id]);
  }
  if (++ages[group] < STEPS_AWAKE && shiftedCount > 0) return true;
  for (let i = start; i < awakeEnds[group]; i++) isAwake[awakeRoamers[i]] = 0;
  ages[group] = 0;
  awakeEnds[group] = checkedEnds[group] = start;
  return wakeAlongTrail(group);
}

/**
 * @param {number} group
 * @param {number} start
 * @returns {boolean} Whether no sleeper was touched.
 */
function tryStep(group, start) {
  while (checkedEnds[group] < awakeEnds[group]) wakeNeighbours(awakeRoamers[checkedEnds[group]++], group);
  const end = awakeEnds[group];
  for (let i = start; i < end; i++) {
    const at = awakeRoamers[i] << 1;
    forces[at] = keptForces[at];
    forces[at | 1] = keptForces[at | 1];
  }
  startStep();
  moveByForces(awakeRoamers, start, end);
  return end === MEMBERS_OF_AT[group + 1] || !wakeAlongTrail(group);
}

/** @param {number} id */
function wake(id) {
  const group = GROUPS[id];
  if (awakeEnds[group] === MEMBERS_OF_AT[group]) awakeGroups[awakeGroupCount++] = group;
  if (isAwake[id] === 0) awakeRoamers[awakeEnds[group]++] = id;
  isAwake[id] = 1;
}

/**
 * Wakes those that the last step moved or touched.
 * @param {number} group
 * @returns {boolean} Whether any was asleep.
 */
function wakeAlongTrail(group) {
  const end = awakeEnds[group];
  for (let i = 0; i < trailLength; i++) wakeAround(trail[i], group);
  for (let i = 0; i < shiftedCount; i++) wakeNeighbours(shifted[i], group);
  return awakeEnds[group] > end;
}

/**
 * @param {number} id
 * @param {number} group
 */
function wakeNeighbours(id, group) {
  for (let part = PARTS_AT[id]; part < PARTS_AT[id + 1]; part++) wakeAround(under[part], group);
}

/**
 * @param {number} cell
 * @param {number} group
 */
function wakeAround(cell, group) {
  for (let side = 0; side < 4; side++) {
    const id = occupants[NEIGHBOURS[(cell << 2) | side]] - 1;
    if (id < 0 || isAwake[id] === 1 || GROUPS[id] !== group) continue;
    awakeRoamers[awakeEnds[group]++] = id;
    isAwake[id] = 1;
  }
}

placed.forEach((_, id) => ROLES[id] === 2 && markRoamerStale(id));
