import { occupants, shuttles } from "./board.js";
import { forces, isWalled, shift, sideOf } from "./motion.js";
import { NEIGHBOURS } from "./world.js";

// Steam movement: a force is a budget of cells, and shuttles push one another in trains.
// A turn is the place of its force in `forces`. A mark is `stepMark` plus the axis of a move.

let stepMark = 0;
/** The last move of each shuttle, and the last to leave each floor cell. */
const movedMarks = new Float64Array(shuttles.length);
const leftMarks = new Float64Array(occupants.length);
const turns = new Int32Array(2 * shuttles.length);
const train = new Int32Array(shuttles.length);
const isAboard = new Uint8Array(shuttles.length);
let trainSize = 0;

/** @type {(a: number, b: number) => number} */
const byPosition = (a, b) => shuttles[a].cells[0] - shuttles[b].cells[0];

/** @type {(a: number, b: number) => number} */
const byPrecedence = (a, b) =>
  Math.abs(forces[b]) - Math.abs(forces[a]) || (a & 1) - (b & 1) || byPosition(a >> 1, b >> 1);

/** @param {number[]} members */
export function moveByForces(members) {
  stepMark += 2;
  let count = 0;
  for (const id of members) {
    // A shuttle is pushed back from a wall only once it has no force left towards it.
    for (let turn = 2 * id; turn < 2 * id + 2; turn++) {
      if (forces[turn] !== 0 && !isWalled(shuttles[id].cells, sideOf(turn & 1, forces[turn]))) turns[count++] = turn;
    }
  }
  sortFirst(turns, count, byPrecedence);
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
  boardTrain(turn >> 1);
  while (forces[turn] !== 0 && gather(side, stepMark + 1 - axis) && cancel(turn, sign)) {
    for (let i = 0; i < trainSize; i++) {
      const id = train[i];
      movedMarks[id] = stepMark + axis;
      for (const cell of shuttles[id].cells) leftMarks[cell] = stepMark + axis;
      shift(shuttles[id], side);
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
    for (const cell of shuttles[train[i]].cells) {
      const ahead = NEIGHBOURS[4 * cell + side];
      if (ahead === cell || leftMarks[ahead] === crossing) return false;
      const other = occupants[ahead] - 1;
      if (other < 0 || isAboard[other] === 1) continue;
      if (movedMarks[other] === crossing) return false;
      boardTrain(other);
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
  sortFirst(train, trainSize, byPosition);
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
function boardTrain(id) {
  isAboard[id] = 1;
  train[trainSize++] = id;
}

/**
 * Sorts the start of a list. The built-in sort takes longer to start than a short list takes.
 * @param {Int32Array} list
 * @param {number} count
 * @param {(a: number, b: number) => number} compare
 */
function sortFirst(list, count, compare) {
  if (count > 16) {
    list.subarray(0, count).sort(compare);
    return;
  }
  for (let i = 1; i < count; i++) {
    const item = list[i];
    let at = i;
    for (; at > 0 && compare(list[at - 1], item) > 0; at--) list[at] = list[at - 1];
    list[at] = item;
  }
}
