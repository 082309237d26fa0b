// What is drawn over the world. Lengths are in cells.

import { createSvg } from "../../../page/src/web/dom.js";

/** @import { Area } from "dslc/boilerplate" */
/** @import { Point } from "../../../boilerplate/src/render/web/camera.js" */

/** A dashed line round a rectangle, which shows on light and dark cells alike. */
export class Outline {
  #paths = ["world-outline-ground", "world-outline"].map((name) => createSvg("path", { class: name }));
  element = createSvg("g", {}, ...this.#paths);

  /** @param {Area | undefined} area */
  show(area) {
    for (const path of this.#paths) setPath(path, area ? rectangle(area) : "");
  }
}

/**
 * @param {SVGPathElement} path
 * @param {Point[]} cells in reading order
 */
export function coverCells(path, cells) {
  /** @type {Area[]} */
  const runs = [];
  for (const { x, y } of cells) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.width === x) last.width++;
    else runs.push({ x, y, width: 1, height: 1 });
  }
  setPath(path, runs.map(rectangle).join(""));
}

/** @param {Area} area */
function rectangle({ x, y, width, height }) {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

/**
 * @param {SVGPathElement} path
 * @param {string} outline
 */
function setPath(path, outline) {
  if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
}
