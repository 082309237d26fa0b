// Editing a world while it runs, and steam.dance's clipboard.

import * as wasm from "../bindings.js";
import { call, sourceOf, withFile } from "../core.js";
import { Handle } from "../handle.js";
import { MAX_I32, only, whole } from "../options.js";
import { place } from "./simulation.js";

/** @import { Source } from "../core.js" */
/** @import { Grid, LayeredGrid, Place, Rules, Side, Why, World } from "./types.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Area A rectangle of cells. */

/** @typedef {{ text: string, width: number, height: number }} Clip A copied rectangle. Its text is steam.dance's clipboard. */

/** @typedef {"rotate_right" | "rotate_left" | "flip_horizontal" | "flip_vertical"} Transform */

/**
 * A brush is the name of a cell in a flat file, and `solid` deletes. A `clip` is the text of one.
 * @typedef {{ kind: "paint", brush: string, from: Place, to: Place }
 *   | { kind: "fill", brush: string, area: Area }
 *   | { kind: "glue", pos: Place, side: Side, glued: boolean }
 *   | { kind: "paste", clip: string, at: Place }
 *   | { kind: "rules", rules: Rules }} Edit
 */

/**
 * @typedef {object} Swatch
 * @property {string} brush
 * @property {string} name Its name on the screen.
 * @property {number | null} lane A wire's number.
 * @property {[ink: number, x: number, y: number, width: number, height: number][]} marks Its picture, in a scene's inks.
 */

/**
 * A running world that can be edited. An edit may renumber its shuttles, their states and its buttons.
 * @extends {Handle<wasm.WorldEditor>}
 */
export class Editor extends Handle {
  /**
   * @param {World} world
   * @param {{ rules?: Rules }} [options]
   */
  constructor(world, options) {
    const { rules } = only(options, ["rules"]);
    super(withFile(sourceOf(world), (file) => new wasm.WorldEditor(file, rules)));
  }

  get rules() {
    return /** @type {Rules} */ (this.use((inner) => inner.rules()));
  }

  /**
   * Edits the world as it stands, and says whether that changed anything.
   * @param {Edit} edit
   * @param {{ joins?: boolean }} [options] Whether it is undone together with the edit before, as the parts of a drag are.
   */
  apply(edit, options) {
    const { joins = false } = only(options, ["joins"]);
    const request = JSON.stringify(edit?.kind === "fill" ? { ...edit, area: boundsOf(edit.area) } : (edit ?? null));
    return this.use((inner) => inner.apply(request, joins));
  }

  /** Says whether there was an edit to undo. */
  undo() {
    return this.use((inner) => inner.undo());
  }

  /** Says whether there was an edit to make again. */
  redo() {
    return this.use((inner) => inner.redo());
  }

  /**
   * @param {Area} area
   * @returns {Clip}
   */
  copy(area) {
    return JSON.parse(this.use((inner) => inner.copy(JSON.stringify(boundsOf(area)))));
  }

  /**
   * Writes the world as it stands into the text of its file, keeping the form and any comments. It
   * throws if something would be lost. A drawing that grows upward or to the left moves by `shift`,
   * here too, and `note` says so if the form has changed.
   * @param {Source} original
   * @returns {{ text: string, shift: { dx: number, dy: number }, note: string | null }}
   */
  rewrite(original) {
    return JSON.parse(withFile(original, (file) => this.use((inner) => inner.rewrite(file))));
  }

  /** @returns {Grid | LayeredGrid} The world as it stands. */
  toGrid() {
    return JSON.parse(this.use((inner) => inner.json()));
  }

  /**
   * Takes one step, or so many.
   * @param {number} [count]
   * @param {{ held?: number }} [options] A shuttle that must not move.
   */
  step(count = 1, options) {
    const { held } = only(options, ["held"]);
    this.use((inner) => inner.step(whole("count", count), held && whole("held", held, 0, MAX_I32)));
  }

  /**
   * Puts a shuttle in a state, unless another is in the way.
   * @param {number} shuttle
   * @param {number} state
   */
  setState(shuttle, state) {
    this.use((inner) => inner.setState(whole("shuttle", shuttle, 0, MAX_I32), whole("state", state, 0, MAX_I32)));
  }

  /**
   * Presses or releases a button, by its number in the scene.
   * @param {number} button
   * @param {boolean} down
   */
  press(button, down) {
    this.use((inner) => inner.press(whole("button", button, 0, MAX_I32), down));
  }

  /**
   * As for a `Simulation`.
   * @param {number} x
   * @param {number} y
   * @returns {Why}
   */
  why(x, y) {
    return JSON.parse(this.use((inner) => inner.why(...place(x, y))));
  }

  /** @returns {unknown} What the pages' painter draws of the world, until the next edit. Its shape may change between versions. */
  scene() {
    return JSON.parse(this.use((inner) => inner.scene()));
  }

  /** @returns {{ step: number, states: number[], pressed: boolean[], pressures: number[] }} The present step, as the scene numbers things. */
  frame() {
    return JSON.parse(this.use((inner) => inner.frame()));
  }
}

/**
 * Reads what steam.dance has copied, or a world in any form, and may turn or flip it.
 * @param {World} clip
 * @param {Transform} [transform]
 * @returns {Clip}
 */
export function readClip(clip, transform) {
  return JSON.parse(withFile(sourceOf(clip), (file) => wasm.readClip(file, JSON.stringify(transform ?? null))));
}

/** @returns {Swatch[]} Every brush. */
export function palette() {
  return JSON.parse(call(() => wasm.worldPalette()));
}

/**
 * An area as the module takes it.
 * @param {Area} area
 */
export function boundsOf({ x, y, width, height }) {
  return { min: { x, y }, max: { x: x + whole("width", width, 1) - 1, y: y + whole("height", height, 1) - 1 } };
}
