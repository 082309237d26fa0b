import { KINDS, GROUND } from "./world.js";

// The cells by place. They are listed only when they are first needed, which stepping never does.

/**
 * @typedef {object} Cell
 * @property {number} x
 * @property {number} y
 * @property {{name: string, passages: number}} kind
 * @property {number} firstPassage Its place in `CELL_PIPES`.
 */

/** @type {Cell[]} */
const cellList = [];
/** @type {Map<number, Map<number, Cell>>} */
const cellRows = new Map();

/** Every cell, in reading order. */
export function allCells() {
  if (cellList.length > 0) return cellList;
  let firstPassage = 0;
  for (const [left, y, symbols] of GROUND) {
    const row = cellRows.get(y) ?? new Map();
    cellRows.set(y, row);
    for (let i = 0; i < symbols.length; i++) {
      if (symbols[i] === " ") continue;
      const cell = { x: left + i, y, kind: KINDS[symbols[i]], firstPassage };
      firstPassage += cell.kind.passages;
      cellList.push(cell);
      row.set(cell.x, cell);
    }
  }
  return cellList;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  allCells();
  return cellRows.get(y)?.get(x);
}
