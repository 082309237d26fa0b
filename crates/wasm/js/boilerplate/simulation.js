// Running a world natively: step by step, or whole with an inputs file.

import * as wasm from "../bindings.js";
import { sourceOf, withFile, withFiles, withText } from "../core.js";
import { Handle } from "../handle.js";
import { MAX_I32, only, whole } from "../options.js";

/** @import { Source } from "../core.js" */
/** @import { Diagnostic } from "../error.js" */
/** @import { Fate, Grid, LayeredGrid, Rules, Why, World } from "./types.js" */

/**
 * A running world.
 * @extends {Handle<wasm.WorldSimulation>}
 */
export class Simulation extends Handle {
  /**
   * @param {World} world
   * @param {{ rules?: Rules }} [options]
   */
  constructor(world, options) {
    const { rules } = only(options, ["rules"]);
    super(withFile(sourceOf(world), (file) => new wasm.WorldSimulation(file, rules)));
  }

  /** How many steps have passed. */
  get steps() {
    return this.use((inner) => inner.steps());
  }

  /** A copy of each shuttle's state, by id. */
  get states() {
    return this.use((inner) => inner.states());
  }

  /** Takes one step, or so many. */
  step(count = 1) {
    this.use((inner) => inner.step(whole("count", count)));
  }

  /**
   * Takes so many steps, and skips ahead exactly once the world settles or repeats.
   * @param {number} count
   * @returns {Fate}
   */
  advance(count) {
    return JSON.parse(this.use((inner) => inner.advance(whole("count", count))));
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
   * Presses or releases the button that has a cell at `x`, `y`.
   * @param {number} x
   * @param {number} y
   * @param {boolean} down
   */
  setButton(x, y, down) {
    this.use((inner) => inner.setButton(...place(x, y), down));
  }

  /**
   * The pressure in a cell, or 0 where there is no air.
   * @param {number} x
   * @param {number} y
   * @param {{ down?: boolean, lane?: number }} [passage] On a bridge, the way down; on a ribbon, the lane from 0.
   */
  getPressure(x, y, { down = false, lane = 0 } = {}) {
    return this.use((inner) => inner.pressure(...place(x, y), down, whole("lane", lane, 0, 255)));
  }

  /**
   * The air in a cell with its engines and valves, and the forces on any shuttle there.
   * @param {number} x
   * @param {number} y
   * @returns {Why}
   */
  why(x, y) {
    return JSON.parse(this.use((inner) => inner.why(...place(x, y))));
  }

  /**
   * The same, as `dslc boilerplate why` prints it.
   * @param {number} x
   * @param {number} y
   */
  whyText(x, y) {
    return this.use((inner) => inner.whyText(...place(x, y)));
  }

  /** @returns {Grid | LayeredGrid} The world as it stands. */
  toGrid() {
    return JSON.parse(this.use((inner) => inner.json()));
  }

  /** The world as it stands, as a drawing. */
  toString() {
    return this.use((inner) => inner.drawing());
  }
}

/**
 * Does what `dslc boilerplate run` does. `text` is what that prints, and `failures` are the
 * expectations and rows of the inputs file that did not hold.
 * @param {World} world
 * @param {{ steps?: number, inputs?: Source, rules?: Rules, output?: "drawing" | "json" | "trace" | "csv" | "vcd" }} options
 * @returns {{ text: string, steps: number, fate: Fate, checked: number, failures: Diagnostic[], notes: string[] }}
 */
export function run(world, options) {
  const { steps, inputs, rules, output = "drawing" } = only(options, ["steps", "inputs", "rules", "output"]);
  const [length, form] = [{ steps }, output].map((value) => JSON.stringify(value));
  return withText(withFiles(sourceOf(world), inputs, (file, inputsFile) => wasm.runWorld(file, rules, inputsFile, length, form)));
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
export function place(x, y) {
  return [whole("x", x, -MAX_I32, MAX_I32), whole("y", y, -MAX_I32, MAX_I32)];
}
