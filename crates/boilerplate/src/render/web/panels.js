// A world in words: what is in a cell, and the legend. Both take their names from the scene.

import { create, createSvg } from "../../../../page/src/web/dom.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").SceneData} SceneData
 * @typedef {import("./camera.js").Point} Point
 */

/** A cell with more passages than this is a ribbon. */
const FEW_PASSAGES = 2;

/**
 * What is at a place, as names and values.
 * @param {Scene} scene
 * @param {Point | undefined} place
 * @param {boolean} isHeld whether the user holds any shuttle that is there
 * @returns {[string, string][]}
 */
export function factsAt(scene, place, isHeld) {
  if (!place) return [["Place", "–"], ["Cell", "–"], ["Pressure", "–"]];
  const cell = scene.cellAt(place.x, place.y);
  const kind = cell < 0 ? undefined : scene.data.kinds[scene.kinds[cell]];
  const shuttle = scene.shuttleAt(place);
  /** @type {[string, string][]} */
  const facts = [["Place", `${place.x},${place.y}`], ["Cell", kind?.name ?? "rock"]];
  if (kind?.lane) facts.push(["Lane", String(kind.lane)]);
  if (shuttle !== undefined) {
    const name = scene.data.pieces[scene.pieces[cell]].solid ? "Shuttle" : "Thin shuttle";
    facts.push([name, `${shuttle}${isHeld ? ", held" : ""}`], ["State", String(scene.frame.states[shuttle])]);
  }
  const pressures = pressuresIn(scene, cell);
  // A ribbon has too many lanes to list the idle ones.
  return facts.concat(pressures.filter(([, pressure]) => pressure !== "0" || pressures.length <= FEW_PASSAGES));
}

/**
 * The pressure at a place, short enough to stand beside the cursor.
 * @param {Scene} scene
 * @param {Point} place
 */
export function pressureLabel(scene, { x, y }) {
  const pressures = pressuresIn(scene, scene.cellAt(x, y));
  return pressures.length <= FEW_PASSAGES ? pressures.map(([, pressure]) => pressure).join(" / ") : "";
}

/**
 * @param {Scene} scene
 * @param {number} cell
 * @returns {[passage: string, pressure: string][]}
 */
function pressuresIn(scene, cell) {
  if (cell < 0 || scene.data.pieces[scene.pieces[cell]]?.solid) return [];
  return scene.data.kinds[scene.kinds[cell]].passages.map((name, passage) => {
    const pressure = scene.pressure(cell, passage);
    return [name, pressure > 0 ? `+${pressure}` : String(pressure).replace("-", "−")];
  });
}

/**
 * A list of the looks that a world can have.
 * @param {SceneData} data
 */
export function worldLegend(data) {
  return create("ul", "legend world-legend", ...data.legend.map(({ name, marks }) => create("li", "", swatch(data, marks), name)));
}

/**
 * A picture of one cell.
 * @param {SceneData} data
 * @param {import("./scene.js").Mark[]} marks
 */
export function swatch({ inks, units }, marks) {
  const rectangles = marks.map(([ink, x, y, width, height]) => createSvg("rect", { x, y, width, height, fill: inks[ink].color }));
  const size = { width: units, height: units, viewBox: `0 0 ${units} ${units}` };
  return createSvg("svg", { class: "world-swatch", ...size, style: `background: ${inks[0].color}`, "aria-hidden": "true" }, ...rectangles);
}
