// The tools that paint and glue, and the rectangles that tools drag out.

/** @import { Area } from "dslc/boilerplate" */
/** @import { Point } from "../../../boilerplate/src/render/web/camera.js" */
/** @import { Stroke, Tool } from "../../../boilerplate/src/render/web/input.js" */
/** @import { Outline } from "./shapes.js" */
/** @import { LiveWorld } from "./world.js" */

/**
 * Paints wherever the pointer goes. A key paints one cell.
 * @param {LiveWorld} world
 * @param {string} brush
 * @returns {Tool}
 */
export function pen(world, brush) {
  return (start, event) => {
    const stroke = world.stroke();
    stroke.add({ kind: "paint", brush, from: start, to: start });
    if (event instanceof KeyboardEvent) return void stroke.end();
    const move = fromCellToCell(start, (from, to) => {
      // The cell before is not painted again, since a shuttle may have moved into it.
      const { side, next } = firstStep(from, to);
      stroke.add({ kind: "paint", brush, from: next, to });
      stroke.add({ kind: "glue", pos: from, side, glued: true });
    });
    return { move, end: stroke.end };
  };
}

/**
 * Fills the rectangle that is dragged out.
 * @param {LiveWorld} world
 * @param {string} brush
 * @param {Outline} outline
 * @returns {Tool}
 */
export function box(world, brush, outline) {
  return (start) => dragArea(start, outline, (area) => world.edit({ kind: "fill", brush, area }));
}

/**
 * Glues or parts the shuttle cells on either side of each edge that the pointer crosses.
 * @param {LiveWorld} world
 * @param {boolean} glued
 * @returns {Tool}
 */
export function glue(world, glued) {
  return (start) => {
    const stroke = world.stroke();
    const move = fromCellToCell(start, (from, to) => {
      for (let pos = from; pos.x !== to.x || pos.y !== to.y; ) {
        const { side, next } = firstStep(pos, to);
        stroke.add({ kind: "glue", pos, side, glued });
        pos = next;
      }
    });
    return { move, end: stroke.end };
  };
}

/**
 * @param {Point} start
 * @param {Outline} outline shows the rectangle meanwhile
 * @param {(area: Area) => void} done
 * @returns {Stroke}
 */
export function dragArea(start, outline, done) {
  let area = { ...start, width: 1, height: 1 };
  outline.show(area);
  return {
    move({ x, y }) {
      area = { x: Math.min(x, start.x), y: Math.min(y, start.y), width: Math.abs(x - start.x) + 1, height: Math.abs(y - start.y) + 1 };
      outline.show(area);
    },
    end(isCancelled) {
      outline.show(undefined);
      if (!isCancelled) done(area);
    },
  };
}

/**
 * @param {Point} start
 * @param {(from: Point, to: Point) => void} moved is called only when the cell is another
 */
function fromCellToCell(start, moved) {
  let from = start;
  return (/** @type {Point} */ to) => {
    if (to.x !== from.x || to.y !== from.y) moved(from, to);
    from = to;
  };
}

/**
 * The side by which the way to another cell leaves this one, and the cell beyond it.
 * @param {Point} from
 * @param {Point} to
 * @returns {{ side: "up" | "right" | "down" | "left", next: Point }}
 */
function firstStep({ x, y }, to) {
  const [dx, dy] = [to.x - x, to.y - y];
  if (Math.abs(dx) >= Math.abs(dy)) return { side: dx > 0 ? "right" : "left", next: { x: x + Math.sign(dx), y } };
  return { side: dy > 0 ? "down" : "up", next: { x, y: y + Math.sign(dy) } };
}
