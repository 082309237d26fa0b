// A world on a canvas, which can be panned, zoomed, pointed at and worked. It runs nothing itself.

import { iconButton } from "../../../../page/src/web/controls.js";
import { create, createSvg, keepSharp, withAttributes } from "../../../../page/src/web/dom.js";
import { Camera } from "./camera.js";
import { WorldInput } from "./input.js";
import { Painter } from "./painter.js";
import { factsAt, pressureLabel } from "./panels.js";
import { Scene } from "./scene.js";

/**
 * @typedef {import("./scene.js").SceneData} SceneData
 * @typedef {import("./scene.js").Frame} Frame
 */

const ZOOM_FACTOR = 1.5;

/** The speeds that a player offers for a world. @type {[number, string][]} */
export const WORLD_SPEEDS = [[1, "1 step/s"], [2, "2 steps/s"], [5, "5 steps/s"], [15, "15 steps/s"], [60, "60 steps/s"], [1000, "1,000 steps/s"], [1e9, "Flat out"]];

export class WorldView {
  canvas = withAttributes(create("canvas", ""), {
    tabindex: 0,
    role: "application",
    "aria-label": "The world. Arrow keys move the cursor; Enter presses a button or takes a shuttle.",
  });
  /** The outline of the cell under the cursor. */
  outline = create("div", "world-cursor");
  /** Shapes put in here are drawn over the world, with a cell as their unit. */
  overlay = createSvg("g", {});
  camera = new Camera(this.canvas);
  /** For the caller to place in a toolbar. */
  zoomButtons = {
    "zoom-in": iconButton("plus", "Zoom in", () => this.zoom(ZOOM_FACTOR), { key: "+", repeats: true }),
    "zoom-out": iconButton("minus", "Zoom out", () => this.zoom(1 / ZOOM_FACTOR), { key: "-", repeats: true }),
    fit: iconButton("fit", "Show the whole world", () => this.fit(), { key: "F" }),
  };
  #element = create("div", "view world", this.canvas, createSvg("svg", { "aria-hidden": "true" }, this.overlay), this.outline);
  #scene;
  #painter;
  #input;
  #drawn;
  #stopResizing;

  /**
   * Fills `host`, which must have a height, and shows the whole world.
   * @param {HTMLElement} host
   * @param {SceneData} data
   * @param {Frame} frame
   * @param {import("./input.js").Actions & { drawn?: (view: WorldView) => void }} actions
   *   `drawn` is called after each change of the frame, the cursor or the view
   */
  constructor(host, data, frame, actions) {
    host.append(this.#element);
    this.#scene = new Scene(data, frame);
    this.#painter = new Painter(this.canvas, this.#scene, this.camera);
    this.#input = new WorldInput(this.canvas, this.camera, () => this.#scene, actions, () => this.#draw());
    this.#drawn = actions.drawn;
    this.#stopResizing = keepSharp(this.canvas, () => {
      this.camera.resized();
      this.#draw();
    });
    this.fit();
  }

  /** The cell that is pointed at. */
  get cursor() {
    return this.#input.cursor;
  }

  /** What is under the cursor, as names and values. */
  get facts() {
    return factsAt(this.#scene, this.cursor, this.#input.held !== undefined);
  }

  /** @param {Frame} frame another step of the same scene */
  show(frame) {
    this.#scene.update(frame);
    this.#draw();
  }

  /**
   * Shows another world from the same point of view. A tool's stroke goes on.
   * @param {SceneData} data
   * @param {Frame} frame
   */
  replaceScene(data, frame) {
    if (this.#input.held) this.#input.cancel();
    this.#scene = new Scene(data, frame);
    this.#painter = new Painter(this.canvas, this.#scene, this.camera);
    this.#draw();
  }

  /**
   * Keeps the same cells in view, and under the cursor, in a next scene whose origin is another.
   * @param {{ dx: number, dy: number }} offset how far every cell has moved
   */
  shift({ dx, dy }) {
    const { camera, cursor } = this;
    camera.pan(-dx * camera.scale, -dy * camera.scale);
    this.#input.cursor = cursor && { x: cursor.x + dx, y: cursor.y + dy };
  }

  /** @param {import("./input.js").Tool | undefined} tool with none, the user presses buttons and holds shuttles */
  useTool(tool) {
    this.#input.cancel();
    this.#input.tool = tool;
    this.#draw();
  }

  /** Lets go of any shuttle that is held. */
  drop() {
    this.#input.cancel();
  }

  /** @param {import("./camera.js").Area} area the cells to show */
  fit(area = this.#scene.data.bounds) {
    const [x = 0, y = 0] = this.#scene.data.runs[0] ?? [];
    this.camera.fit(area, { x, y });
    if (this.cursor && !this.camera.shows(this.cursor)) this.#input.cursor = this.camera.middleCell;
    this.#draw();
  }

  /**
   * Zooms about the cursor if that is in use, and otherwise about the middle.
   * @param {number} factor
   */
  zoom(factor) {
    const { cursor, camera } = this;
    const anchor = cursor && !this.#input.isCursorStale && camera.shows(cursor) ? cursor : undefined;
    camera.zoom(factor, anchor && camera.pixelOf({ x: anchor.x + 0.5, y: anchor.y + 0.5 }));
    if (anchor) camera.reveal(anchor);
    this.#draw();
  }

  unmount() {
    this.#input.cancel();
    this.#stopResizing();
    for (const part of [this.#element, ...Object.values(this.zoomButtons)]) part.remove();
  }

  #draw() {
    this.#painter.paint();
    const { cursor, camera, canvas } = this;
    const ratio = canvas.clientWidth / canvas.width;
    const side = camera.scale * ratio;
    this.overlay.setAttribute("transform", `translate(${camera.origin.x * ratio} ${camera.origin.y * ratio}) scale(${side})`);
    this.outline.hidden = !cursor;
    if (cursor) {
      const { x, y } = camera.pixelOf(cursor);
      Object.assign(this.outline.style, { left: `${x * ratio}px`, top: `${y * ratio}px`, width: `${side}px`, height: `${side}px` });
      this.outline.dataset.pressure = pressureLabel(this.#scene, cursor);
      this.outline.classList.toggle("holding", this.#input.held !== undefined);
      canvas.style.cursor = this.#pointerShape(cursor);
    }
    this.#drawn?.(this);
  }

  /** @param {import("./camera.js").Point} place */
  #pointerShape(place) {
    if (this.#input.tool) return "";
    if (this.#input.held) return "grabbing";
    if (this.#scene.shuttleAt(place) !== undefined) return "grab";
    return this.#scene.buttonAt(place) === undefined ? "" : "pointer";
  }
}
