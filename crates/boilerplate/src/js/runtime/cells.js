import { followWires } from "./wires.js";
import { ANCHORS, CELL_KINDS, CELL_X, CELL_Y, FIRST_ANCHORS, HAS_WIRES, KINDS } from "./world.js";
import { PARTS_AT, PART_NUMBERS, PART_X, PART_Y } from "./world.js";

// The cells by place. They are listed only when they are first needed, which stepping never does.

/**
 * @typedef {object} Cell
 * @property {number} x
 * @property {number} y
 * @property {string} name
 * @property {number} start Where its passages start in `CELL_PIPES`.
 * @property {number} end
 */

/** @type {Cell[]} */
export const cells = [];
/** @type {Map<number, Map<number, Cell>>} */
export const cellRows = new Map();

/** Every cell, in reading order. */
export function allCells() {
  for (let i = cells.length, at = 0; i < CELL_X.length; i++) {
    const [name, count] = KINDS[CELL_KINDS[i]];
    const cell = { x: CELL_X[i], y: CELL_Y[i], name, start: at, end: at + count };
    if (HAS_WIRES) followWires(cell);
    at = cell.end;
    cells.push(cell);
    cellRows.set(cell.y, (cellRows.get(cell.y) ?? new Map()).set(cell.x, cell));
  }
  return cells;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  allCells();
  return cellRows.get(y)?.get(x);
}

/**
 * Visits the cell under each part of a shuttle in a state, with the part's number in a layered file.
 * @param {number} id
 * @param {number} state
 * @param {(cell: Cell, number: number) => void} visit
 */
export function eachPart(id, state, visit) {
  const { x, y } = allCells()[ANCHORS[FIRST_ANCHORS[id] + state]];
  for (let i = PARTS_AT[id]; i < PARTS_AT[id + 1]; i++) {
    const cell = cellAt(x + PART_X[i], y + PART_Y[i]);
    if (cell) visit(cell, PART_NUMBERS[i]);
  }
}
