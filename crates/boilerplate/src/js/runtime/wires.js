import { cellRows, cells } from "./cells.js";
import { CELL_PIPES } from "./world.js";

/**
 * Fills in those pipes of the next cell that `CELL_PIPES` gives as the same as a neighbour's.
 * @param {import("./cells.js").Cell} cell
 */
export function followWires({ x, y, start, end }) {
  const aboveEnd = cellRows.get(y - 1)?.get(x)?.end ?? 0;
  for (let at = start; at < end; at++) {
    if (CELL_PIPES[at] === -2) CELL_PIPES[at] = CELL_PIPES[at - start + cells[cells.length - 1].start];
    if (CELL_PIPES[at] === -3) CELL_PIPES[at] = CELL_PIPES[at - end + aboveEnd];
  }
}
