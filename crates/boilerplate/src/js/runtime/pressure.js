import { layOut, placed } from "./board.js";
import { cellAt } from "./cells.js";
import { catchUp, pressureIn } from "./flood.js";
import { CELL_PIPES, INPUTS, INPUTS_AT, NETWORKS, NEXT_IN_GROUP, VARIABLES, values } from "./world.js";

/** So many words of `values` are compared sooner than the inputs of a network are. */
const FEW_WORDS = 64;
const valueWords = new Int32Array(values.buffer);
const placedWords = new Int32Array(placed.buffer);

/**
 * The pressure in a cell for the present states, or 0 where there is no air.
 * @param {number} x
 * @param {number} y
 * @param {number} [passage] On a bridge, 0 across or 1 down. On a ribbon, the lane from 0 to 15.
 *   On a ribbon bridge, the lane, plus 16 for down. Other cells have only one, and ignore this.
 * @returns {number}
 */
export function getPressure(x, y, passage = 0) {
  const pipe = pipeAt(x, y, passage);
  if (pipe < 0) return 0;
  if (valueWords.length > FEW_WORDS) layOutInputs(NETWORKS[pipe]);
  else if (!isLaidOut()) layOutAll();
  catchUp();
  return pressureIn(pipe);
}

/**
 * A quicker `getPressure` for reading many cells, which holds until a state or a button changes.
 * @returns {typeof getPressure}
 */
export function measure() {
  layOutAll();
  catchUp();
  return (x, y, passage = 0) => pressureIn(pipeAt(x, y, passage));
}

function isLaidOut() {
  let difference = 0;
  for (let word = 0; word < valueWords.length; word++) difference |= valueWords[word] ^ placedWords[word];
  return difference === 0;
}

function layOutAll() {
  for (let variable = 0; variable < VARIABLES; variable++) layOut(variable);
}

/** @param {number} network */
function layOutInputs(network) {
  for (let i = INPUTS_AT[network], end = INPUTS_AT[network + 1]; i < end; i++) {
    for (let variable = INPUTS[i]; variable >= 0; variable = NEXT_IN_GROUP[variable]) layOut(variable);
  }
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} passage
 */
function pipeAt(x, y, passage) {
  const cell = cellAt(x, y);
  if (cell === undefined) return -1;
  const index = cell.kind.passages === 1 ? 0 : passage;
  return index >= 0 && index < cell.kind.passages ? CELL_PIPES[cell.firstPassage + index] : -1;
}
