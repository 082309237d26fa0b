// A run to step, read and steer.

import * as wasm from "../bindings.js";
import { Handle } from "../handle.js";
import { entries, only, whole } from "../options.js";
import { SETUP_OPTIONS, withLoaded } from "./setup.js";
import { listTests, withTests } from "./tests.js";

/** @import { Diagnostic } from "../error.js" */
/** @import { Script, SetupOptions } from "./setup.js" */
/** @import { Agent, Frame, LogLine, Scene, State, Value } from "./types.js" */

/**
 * @typedef {object} RunOptions
 * @property {number} [seed] Of every random choice. By default 1.
 * @property {Record<string, number>} [spawn] How many agents of each blueprint to scatter over the stage.
 * @property {Record<string, Value>} [set] Values for targets such as `Fish.energy` or `global.rate`.
 * @property {string | string[]} [watch] Props such as `Fish1.energy`, whose every write is logged.
 */

/** @typedef {SetupOptions & RunOptions} SimulationOptions */

/**
 * A running script or project. What is done to it from outside takes effect as a line of an inputs file does.
 * @extends {Handle<wasm.ProjectSimulation>}
 */
export class Simulation extends Handle {
  #tests;

  /**
   * @param {Script} script
   * @param {SimulationOptions} [options]
   */
  constructor(script, options) {
    const { seed = 1, spawn, set, watch = [], ...setup } = only(options, ["seed", "spawn", "set", "watch", ...SETUP_OPTIONS]);
    const json = JSON.stringify({ seed, spawn: entries("spawn", spawn), set: entries("set", set), watch: [watch].flat() });
    const { warnings, inner } = withLoaded(script, setup, (loaded) => ({
      warnings: loaded.warnings(),
      inner: new wasm.ProjectSimulation(loaded, json),
    }));
    super(inner);
    this.#tests = listTests(setup.tests);
    /** @type {Diagnostic[]} What the check of the script found. */
    this.warnings = JSON.parse(warnings);
  }

  /** Runs one tick. Gives false, and does nothing, if the run is over. */
  step() {
    return this.use((inner) => withTests(this.#tests, () => inner.step()));
  }

  /**
   * Runs so many more ticks, or fewer if the last round ends. 30 ticks make a second.
   * @param {number} ticks
   */
  run(ticks) {
    const end = this.tick + whole("ticks", ticks);
    this.use((inner) => {
      while (withTests(this.#tests, () => inner.stepToward(end)));
    });
  }

  /** How many ticks have run. */
  get tick() {
    return this.use((inner) => inner.tick());
  }

  /** The present round, from 0, if the project has rounds. */
  get round() {
    return this.use((inner) => inner.round());
  }

  /** Whether the last round has ended. */
  get isOver() {
    return this.use((inner) => inner.isOver());
  }

  /** @returns {State} A copy of every agent, and of the global agent's props. */
  state() {
    return JSON.parse(this.use((inner) => inner.state()));
  }

  /** @returns {Scene} What it takes to draw the run, and stays the same through it. */
  scene() {
    return JSON.parse(this.use((inner) => inner.scene()));
  }

  /** @returns {Frame} The present tick, ready to draw. A sprite comes only with the first frame that uses it. */
  frame() {
    return JSON.parse(this.use((inner) => inner.frame()));
  }

  /**
   * @param {number} id As a frame's figures have it.
   * @returns {Agent | null} A copy of one agent, unless it has been removed.
   */
  agent(id) {
    return JSON.parse(this.use((inner) => inner.agent(whole("id", id))));
  }

  /** @returns {Record<string, Value>} The global agent's props. */
  global() {
    return JSON.parse(this.use((inner) => inner.global())).props;
  }

  /** The id of the youngest agent, such as one that `act` has just spawned. */
  get newest() {
    return this.use((inner) => inner.newest());
  }

  /**
   * What `act` must call an agent: its name or, if an older agent has the same, `#` and its id.
   * @param {number} id
   */
  nameFor(id) {
    return this.use((inner) => inner.nameFor(whole("id", id)));
  }

  /** @returns {Record<string, { population: number, inert: number, means: Record<string, number | null> }>} The totals, by blueprint. */
  census() {
    return JSON.parse(this.use((inner) => inner.census()));
  }

  /** @returns {{ key: string, passed: string[][] }[]} For each test of a `when`, the names of the agents or pairs that passed. */
  conditions() {
    return JSON.parse(this.use((inner) => inner.conditions()));
  }

  /** @returns {LogLine[]} What scripts have printed or recorded since the last call. */
  takeLog() {
    return JSON.parse(this.use((inner) => inner.takeLog()));
  }

  /** The inputs file with which the command repeats this run. */
  played() {
    return this.use((inner) => inner.played());
  }

  /**
   * Does what a line of an inputs file does, as in `act("steer", "Fish1", 10, -40)`.
   * @param {["move" | "steer" | "spawn", string, number, number] | ["walk", string, number, number, number]
   *   | ["follow", string, string, number] | ["release" | "remove" | "click" | "event", string]
   *   | ["spawn_as", string, number, number, string] | ["set", string, Value] | ["next_round"]} action
   */
  act(...action) {
    const [verb, ...values] = action;
    const json = JSON.stringify(values.length === 0 ? verb : { [verb]: values.length === 1 ? values[0] : values });
    this.use((inner) => inner.act(json));
  }
}
