// Which sensor a tap or an arrow key means.

/** @typedef {{ x: number, y: number }} Point */

/**
 * The index of the point nearest to `to`, among those that are wanted, or -1.
 * @param {Point[]} points
 * @param {Point} to
 * @param {(offset: Point, index: number) => boolean} isWanted
 */
export function nearestPoint(points, to, isWanted) {
  let [best, least] = [-1, Infinity];
  points.forEach(({ x, y }, index) => {
    const offset = { x: x - to.x, y: y - to.y };
    const distance = Math.hypot(offset.x, offset.y);
    if (distance < least && isWanted(offset, index)) [best, least] = [index, distance];
  });
  return best;
}

/**
 * The index of the point that an arrow key leads to. Each key has a quarter of the plane, with one of
 * its two diagonals, and takes the nearest point there. So the four keys reach every point.
 * @param {Point[]} points
 * @param {number} from
 * @param {Point} way
 */
export function neighbourToward(points, from, way) {
  const along = (/** @type {Point} */ { x, y }) => x * way.x + y * way.y;
  const across = (/** @type {Point} */ { x, y }) => y * way.x - x * way.y;
  /** @type {((offset: Point, index: number) => boolean)[]} */
  const choices = [
    // Points at one place follow each other in their order.
    (offset, index) => offset.x === 0 && offset.y === 0 && index > from,
    (offset) => -along(offset) < across(offset) && across(offset) <= along(offset),
    (offset) => along(offset) > 0,
  ];
  return choices.map((isWanted) => nearestPoint(points, points[from], isWanted)).find((index) => index >= 0) ?? from;
}
