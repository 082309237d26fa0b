// Runs a world's compiled JavaScript, and gives its frames.

import { FIRST_PIPE } from "./scene.js";

/**
 * @typedef {object} Machine the compiled world
 * @property {Uint8Array | Uint16Array | Uint32Array} states
 * @property {() => void} step
 * @property {() => (x: number, y: number, passage: number) => number} measure
 * @property {(x: number, y: number, down: boolean) => void} setButton
 */

/** The most steps between two looks at the clock. */
const LONGEST_BATCH = 256;

export class Runner {
  #step = 0;
  /** @type {boolean[]} */
  #pressed = [];
  /** @type {number | undefined} the shuttle that must not move */
  #held;
  /** @type {[x: number, y: number, passage: number][]} a place in each pipe */
  #probes = [];
  #machine;
  #scene;
  #start;

  /**
   * @param {Machine} machine
   * @param {import("./scene.js").SceneData} scene
   * @param {Omit<import("./scene.js").Frame, "pressures">} start
   */
  constructor(machine, scene, start) {
    this.#machine = machine;
    this.#scene = scene;
    this.#start = start;
    for (const run of scene.runs) {
      run.slice(FIRST_PIPE).forEach((pipe, passage) => pipe >= 0 && (this.#probes[pipe] ??= [run[0], run[1], passage]));
    }
    this.reset();
  }

  /**
   * The world as it is now. This holds until the next change, and measures only the pipes that are read.
   * @returns {import("./scene.js").Frame}
   */
  frame() {
    const pressureAt = this.#machine.measure();
    const pressures = { at: (/** @type {number} */ pipe) => pressureAt(...this.#probes[pipe]) };
    return { step: this.#step, states: this.#machine.states, pressed: this.#pressed, pressures };
  }

  reset() {
    this.#step = this.#start.step;
    this.#machine.states.set(this.#start.states);
    this.#start.pressed.forEach((down, button) => this.press(button, down));
  }

  /**
   * Takes steps, but fewer if they would take too long.
   * @param {number} steps
   * @param {number} milliseconds
   */
  advance(steps, milliseconds) {
    const deadline = performance.now() + milliseconds;
    for (let left = steps, batch = 1; left > 0; batch = Math.min(batch * 2, LONGEST_BATCH)) {
      const taken = Math.min(left, batch);
      for (let i = 0; i < taken; i++) {
        if (this.#held === undefined) this.#machine.step();
        else this.#stepHolding(this.#held);
      }
      this.#step += taken;
      left = performance.now() < deadline ? left - taken : 0;
    }
  }

  /**
   * @param {number} button
   * @param {boolean} down
   */
  press(button, down) {
    const [x, y] = this.#scene.buttons.cells[button][0];
    this.#pressed[button] = down;
    this.#machine.setButton(x, y, down);
  }

  /**
   * Puts a shuttle in a state, and keeps it there until `release`.
   * @param {number} shuttle
   * @param {number} state
   */
  hold(shuttle, state) {
    this.#held = shuttle;
    this.#machine.states[shuttle] = state;
  }

  release() {
    this.#held = undefined;
  }

  /**
   * Takes a step, and then puts back the held shuttle, any that took its place, any that took theirs, and so on.
   * @param {number} held
   */
  #stepHolding(held) {
    const { states } = this.#machine;
    const before = states.slice();
    this.#machine.step();
    if (states[held] === before[held]) return;
    const placesOf = (/** @type {number} */ shuttle) => {
      const { cells, dx, dy } = this.#scene.shuttles[shuttle];
      return cells.map(([x, y]) => `${x + dx[states[shuttle]]},${y + dy[states[shuttle]]}`);
    };
    /** @type {Map<string, number>} */
    const arrivals = new Map();
    states.forEach((state, shuttle) => state !== before[shuttle] && placesOf(shuttle).forEach((place) => arrivals.set(place, shuttle)));
    const stopped = new Set([held]);
    for (const shuttle of stopped) {
      states[shuttle] = before[shuttle];
      for (const place of placesOf(shuttle)) stopped.add(arrivals.get(place) ?? held);
    }
  }
}
