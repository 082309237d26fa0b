// The live page of a world: joins the compiled machine to the canvas and the controls.

import { element, formatNumber, keepSharp, onClick, readData, showFacts, showText } from "../../../../page/src/web/dom.js";
import { Player } from "../../../../page/src/web/player.js";
import { Camera } from "./camera.js";
import { Hands } from "./hands.js";
import { Model } from "./model.js";
import { Painter } from "./painter.js";

/** How long one frame may spend on steps. */
const STEPPING_MILLISECONDS = 8;
const ZOOM_FACTOR = 1.5;

const data = /** @type {import("./model.js").WorldData & { view: { x: number, y: number, width: number, height: number } }} */ (readData());
const model = new Model(data, /** @type {import("./model.js").Machine} */ (Reflect.get(globalThis, "machine")));
const canvas = element("world", HTMLCanvasElement);
const camera = new Camera(canvas);
const painter = new Painter(canvas, model, camera);
const hands = new Hands(canvas, model, camera, show);
const player = new Player(advance);

/** @param {number} steps */
function advance(steps) {
  model.advance(steps, STEPPING_MILLISECONDS);
  hands.pull();
  show();
}

function fit() {
  camera.fit(data.view, { x: model.xs[0] ?? 0, y: model.ys[0] ?? 0 });
  show();
}

function show() {
  painter.paint();
  showText("step", formatNumber(model.step));
  if (hands.cursor) showCell(hands.cursor);
}

/**
 * Outlines a cell, and tells what it is and what pressure it holds.
 * @param {import("./camera.js").Point} place
 */
function showCell({ x, y }) {
  const cell = model.cellAt(x, y);
  const kind = cell < 0 ? undefined : data.kinds[model.kinds[cell]];
  const shuttle = model.occupants[cell] ?? -1;
  const covered = shuttle >= 0 && data.pieces[model.pieces[cell]].solid;
  /** @type {[string, string][]} */
  const facts = [["Place", `${x},${y}`], ["Cell", kind?.name ?? "rock"]];
  if (shuttle >= 0) {
    facts.push(["Shuttle", `${shuttle}${hands.held ? ", in hand" : ""}`], ["State", String(model.machine.states[shuttle])]);
  }
  const passages = covered ? [] : (kind?.passages ?? []);
  const pressures = passages.map((name, passage) => ({ name, pressure: model.machine.getPressure(x, y, passage) }));
  // A ribbon has too many lanes to list the idle ones.
  const listed = pressures.filter(({ pressure }) => pressure !== 0 || passages.length <= 2);
  for (const { name, pressure } of listed) facts.push([name, signed(pressure)]);
  showFacts("cell", facts);
  element("cell", HTMLElement).setAttribute("aria-live", player.playing ? "off" : "polite");

  const { origin, scale } = camera;
  const css = (/** @type {number} */ pixels) => `${(pixels * canvas.clientWidth) / canvas.width}px`;
  const outline = element("cursor", HTMLElement);
  outline.hidden = false;
  Object.assign(outline.style, { left: css(origin.x + x * scale), top: css(origin.y + y * scale), width: css(scale), height: css(scale) });
  outline.dataset.pressure = passages.length <= 2 ? listed.map(({ pressure }) => signed(pressure)).join(" / ") : "";
  canvas.style.cursor = hands.held ? "grabbing" : shuttle >= 0 ? "grab" : model.buttonAt(cell) === undefined ? "" : "pointer";
}

/** @param {number} pressure */
function signed(pressure) {
  return pressure > 0 ? `+${pressure}` : String(pressure).replace("-", "−");
}

/** @param {number} factor */
function zoom(factor) {
  camera.zoom(factor);
  show();
}

onClick("forward", () => {
  player.pause();
  advance(1);
});
onClick("reset", () => {
  player.pause();
  model.reset();
  show();
});
onClick("zoom-in", () => zoom(ZOOM_FACTOR));
onClick("zoom-out", () => zoom(1 / ZOOM_FACTOR));
onClick("fit", fit);
keepSharp(canvas, fit);
showFacts("cell", [["Place", "–"], ["Cell", "–"], ["Pressure", "–"]]);
