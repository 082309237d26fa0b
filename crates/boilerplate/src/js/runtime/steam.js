import { forces, isWalled, occupants, shift, sideOf, under } from "./board.js";
import { sortRange } from "./sort.js";
import { NEIGHBOURS, PARTS_AT, states } from "./world.js";

// Steam movement: a force is a budget of cells, and shuttles push one another in trains.
// A turn is the place of its force in `forces`. A mark is `stepMark` plus the axis of a move.

let stepMark = 0;
/** The last move of each shuttle, and the last to leave each floor cell. */
const movedMarks = new Float64Array(states.length);
const leftMarks = new Float64Array(occupants.length);
const turns = new Int32Array(2 * states.length);
const train = new Int32Array(states.length);
const isAboard = new Uint8Array(states.length);
let trainSize = 0;

/** @type {(a: number, b: number) => number} */
const byPosition = (a, b) => under[PARTS_AT[a]] - under[PARTS_AT[b]];

/** @type {(a: number, b: number) => number} */
const byPrecedence = (a, b) =>
  Math.abs(forces[b]) - Math.abs(forces[a]) || (a & 1) - (b & 1) || byPosition(a >> 1, b >> 1);

/**
 * Steam movement for a stretch of a list of shuttles.
 * @param {Int32Array} ids
 * @param {number} start
 * @param {number} end
 */
export function moveByForces(ids, start, end) {
  stepMark += 2;
  let count = 0;
  for (let i = start; i < end; i++) {
    const id = ids[i];
    // A shuttle is pushed back from a wall only once it has no force left towards it.
    for (let turn = 2 * id; turn < 2 * id + 2; turn++) {
      if (forces[turn] !== 0 && !isWalled(id, sideOf(turn & 1, forces[turn]))) turns[count++] = turn;
    }
  }
  sortRange(turns, 0, count, byPrecedence);
  for (let i = 0; i < count; i++) takeTurn(turns[i]);
}

/**
 * A shuttle that has moved on the other axis has no force left on this one, and does nothing.
 * @param {number} turn
 */
function takeTurn(turn) {
  const axis = turn & 1;
  const sign = Math.sign(forces[turn]);
  const side = sideOf(axis, sign);
  addToTrain(turn >> 1);
  while (forces[turn] !== 0 && gather(side, stepMark + 1 - axis) && cancel(turn, sign)) {
    for (let i = 0; i < trainSize; i++) {
      const id = train[i];
      movedMarks[id] = stepMark + axis;
      for (let part = PARTS_AT[id]; part < PARTS_AT[id + 1]; part++) leftMarks[under[part]] = stepMark + axis;
      shift(id, side);
      forces[2 * id + 1 - axis] = 0;
      if (forces[2 * id + axis] * sign > 0) forces[2 * id + axis] -= sign;
    }
  }
  while (trainSize > 0) isAboard[train[--trainSize]] = 0;
}

/**
 * Adds every shuttle that is in the train's way.
 * @param {number} side
 * @param {number} crossing The mark of a move on the other axis.
 * @returns {boolean} Whether the train can then move.
 */
function gather(side, crossing) {
  for (let i = 0; i < trainSize; i++) {
    for (let part = PARTS_AT[train[i]], end = PARTS_AT[train[i] + 1]; part < end; part++) {
      const cell = under[part];
      const ahead = NEIGHBOURS[4 * cell + side];
      if (ahead === cell || leftMarks[ahead] === crossing) return false;
      const other = occupants[ahead] - 1;
      if (other < 0 || isAboard[other] === 1) continue;
      if (movedMarks[other] === crossing) return false;
      addToTrain(other);
    }
  }
  return true;
}

/**
 * Sets the leader's force against that of the members which oppose it, in order of position.
 * @param {number} turn
 * @param {number} sign
 * @returns {boolean} Whether any is left.
 */
function cancel(turn, sign) {
  if (trainSize === 1) return true;
  sortRange(train, 0, trainSize, byPosition);
  for (let i = 0; i < trainSize; i++) {
    const opposing = 2 * train[i] + (turn & 1);
    const lost = Math.min(-sign * forces[opposing], sign * forces[turn]);
    if (lost > 0) {
      forces[opposing] += sign * lost;
      forces[turn] -= sign * lost;
    }
  }
  return forces[turn] !== 0;
}

/** @param {number} id */
function addToTrain(id) {
  isAboard[id] = 1;
  train[trainSize++] = id;
}
