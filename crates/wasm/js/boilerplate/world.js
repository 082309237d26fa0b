// A world as an argument: the content of a file, or a grid.

import { isSource } from "../core.js";

/**
 * @param {import("./types.js").World} world
 * @returns {import("../core.js").Source}
 */
export function sourceOf(world) {
  if (isSource(world)) return world;
  if (typeof world !== "object" || world === null) throw new TypeError("a world is a grid, or the content of a file");
  return { name: "<grid>", text: JSON.stringify(world) };
}
