import { X, Y, findState, forces, isWalled, occupants, place, placed, shifted } from "./board.js";
import { shiftedCount, sideOf, startStep, trail, trailLength, under } from "./board.js";
import { block, bodyOf, bodyPressures, cut, open } from "./bodies.js";
import { moves, seen } from "./changes.js";
import { moveByForces } from "./classic.js";
import { fired, firedCount, isWatched, watch } from "./watches.js";
import { FACED, FACED_AT, FACING, GROUPS, MEMBERS_OF, MEMBERS_OF_AT, NEIGHBOURS } from "./world.js";
import { PARTS_AT, PART_NUMBERS, ROLES, VALVES, VALVES_AT } from "./world.js";

// Roamers in the event-driven engine: the shuttles that are not switches, and move on the board. Only
// those that are awake take turns, and no sleeper touches one of those. A step in which a mover comes to
// touch a sleeper is undone, and taken again with the sleeper awake.

const SOLID = 64;
/** While a group keeps moving, its roamers can fall asleep only once in so many steps. */
const STEPS_AWAKE = 64;
/** A roamer is polled until its force has been the same for so many steps. Only then does it set watches. */
const POLLS = 4;

/** The cell under each part, as the air has it. The board is ahead during a step. */
const airCells = under.slice();
/** The forces as they were last worked out. */
const keptForces = forces.slice();
const staleRoamers = new Int32Array(placed.length);
/** A roamer is among the stale ones unless this is 0. */
const pollsLeft = new Uint8Array(placed.length);
let staleRoamerCount = 0;

/** The roamers that are awake. Those of a group start where its members do in `MEMBERS_OF`. */
const awakeRoamers = MEMBERS_OF.slice();
const isAwake = new Uint8Array(placed.length);
/** By group: where they end, and where those end whose neighbours have been woken. */
const awakeEnds = MEMBERS_OF_AT.slice();
const checkedEnds = MEMBERS_OF_AT.slice();
/** By group: the steps since any fell asleep. */
const ages = new Int32Array(awakeEnds.length);
/**
 * How many times that has happened, plus 1, and that number when the sleepers around each floor cell were
 * last woken. No more can come there until it goes up.
 */
const rounds = new Float64Array(ages.length).fill(1);
const clearedIn = new Float64Array(occupants.length);
const awakeGroups = ages.slice();
let awakeGroupCount = 0;

/** @param {number} id */
function markRoamerStale(id) {
  if (pollsLeft[id] === 0) staleRoamers[staleRoamerCount++] = id;
  pollsLeft[id] = POLLS;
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
  for (let i = staleRoamerCount - 1; i >= 0; i--) {
    const id = staleRoamers[i];
    const isLast = --pollsLeft[id] === 0;
    updateForce(id, Y, isLast);
    updateForce(id, X, isLast);
    if (pollsLeft[id] === 0) staleRoamers[i] = staleRoamers[--staleRoamerCount];
  }
  for (let i = awakeGroupCount - 1; i >= 0; i--) {
    if (!stepGroup(awakeGroups[i])) awakeGroups[i] = awakeGroups[--awakeGroupCount];
  }
}

/**
 * The force is 0 if walls leave no room either way.
 * @param {number} id
 * @param {number} axis
 * @param {boolean} setsWatches
 */
function updateForce(id, axis, setsWatches) {
  const forward = sideOf(axis, 1);
  let force = 0;
  if (!isWalled(id, forward) || !isWalled(id, forward ^ 2)) {
    for (let part = PARTS_AT[id], end = PARTS_AT[id + 1]; part < end; part++) {
      if ((PART_NUMBERS[part] & SOLID) === 0) continue;
      const face = (under[part] << 2) | forward;
      force += pressureOn(FACING[face ^ 2]) - pressureOn(FACING[face]);
      if (setsWatches) watchDifference(FACING[face ^ 2], FACING[face]);
    }
  }
  if (keptForces[2 * id + axis] === force) return;
  keptForces[2 * id + axis] = force;
  pollsLeft[id] = POLLS;
  wake(id);
}

/** @param {number} node A negative one is a wall. */
function pressureOn(node) {
  return node < 0 ? 0 : bodyPressures[bodyOf[node]];
}

/**
 * Two nodes that are in one body differ by 0 until one of them leaves it.
 * @param {number} one
 * @param {number} other
 */
function watchDifference(one, other) {
  const areTogether = one >= 0 && other >= 0 && bodyOf[one] === bodyOf[other];
  for (const node of [one, other]) {
    if (areTogether) isWatched[node] = 1;
    else if (node >= 0) watch(node, bodyOf[node], pressureOn(node), pressureOn(node));
  }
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
  rounds[group]++;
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
  wakeIn(group, id);
}

/**
 * Wakes those that the last step moved or touched.
 * @param {number} group
 * @returns {boolean} Whether any was asleep.
 */
function wakeAlongTrail(group) {
  const end = awakeEnds[group];
  for (let i = 0; i < trailLength; i++) wakeAround(trail[i], group);
  for (let i = 0; i < shiftedCount; i++) {
    wakeIn(group, shifted[i]);
    wakeNeighbours(shifted[i], group);
  }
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
  if (clearedIn[cell] === rounds[group]) return;
  clearedIn[cell] = rounds[group];
  for (let side = 0; side < 4; side++) {
    const id = occupants[NEIGHBOURS[(cell << 2) | side]] - 1;
    if (id >= 0) wakeIn(group, id);
  }
}

/**
 * Wakes a roamer if it is one of a group's sleepers.
 * @param {number} group
 * @param {number} id
 */
function wakeIn(group, id) {
  if (isAwake[id] === 1 || GROUPS[id] !== group) return;
  awakeRoamers[awakeEnds[group]++] = id;
  isAwake[id] = 1;
}

placed.forEach((_, id) => ROLES[id] === 2 && markRoamerStale(id));
