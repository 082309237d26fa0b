// Whole runs and experiments, as `dslc gemstep run` and `render` make them.

import * as wasm from "../bindings.js";
import { titleOf, withText } from "../core.js";
import { Handle } from "../handle.js";
import { entries, only, whole } from "../options.js";
import { SETUP_OPTIONS, withLoaded } from "./setup.js";
import { listTests, withTests } from "./tests.js";

/** @import { Diagnostic } from "../error.js" */
/** @import { Script, SetupOptions } from "./setup.js" */
/** @import { Value } from "./types.js" */

/** @typedef {string | number | boolean | (string | number | boolean)[]} Values One, a list, or a range such as `"5..50:5"`. */

/**
 * Each key is the command's option of that name.
 * @typedef {object} Design
 * @property {number} [ticks] By default 300.
 * @property {number} [seed] By default 1.
 * @property {[first: number, last: number]} [seeds]
 * @property {Record<string, Values>} [spawn]
 * @property {Record<string, Values>} [set]
 * @property {Record<string, string>} [measure] Expressions by name, such as `{ sick: "count(Person, ill)" }`.
 * @property {string} [until]
 * @property {string | string[]} [expect]
 * @property {number} [expectShare]
 * @property {string | string[]} [watch]
 * @property {"summary" | "csv" | "trace" | "log" | "picture"} [output] What is printed. `picture` prints nothing, and keeps what a chart needs.
 * @property {number} [every]
 * @property {boolean} [last]
 */

/** @typedef {SetupOptions & Design} ExperimentOptions */

/**
 * Over the seeds. `interval` is the 95% interval of the mean.
 * @typedef {{ count: number, mean: number | null, deviation: number | null, interval: number[] | null, range: number[] | null }} Statistics
 */

/**
 * Each combination has a value for each target, and an entry for each measure.
 * @typedef {object} Summary
 * @property {string[]} targets
 * @property {string[]} measures
 * @property {{ values: Value[], ticks: Statistics, measures: { last: Statistics, peak: Statistics }[] }[]} combinations
 */

/** @typedef {{ failures: Diagnostic[], warnings: Diagnostic[], notes: string[] }} Report `failures` are the expectations that did not hold. */

/**
 * @typedef {object} PictureOptions
 * @property {string} [title] For a project that has no label.
 * @property {(note: string) => void} [onNote] Is told what the command would note, such as that a replay was thinned.
 */

const DESIGN = ["ticks", "seed", "seeds", "spawn", "set", "measure", "until", "expect", "expectShare", "watch", "output", "every", "last"];

/**
 * Every combination of some values with every seed, run a little at a time.
 * @extends {Handle<wasm.ProjectExperiment>}
 */
export class Experiment extends Handle {
  #tests;
  #title;

  /** @type {Diagnostic[]} */
  #warnings;

  /**
   * @param {Script} script
   * @param {ExperimentOptions} [options]
   */
  constructor(script, options) {
    const all = only(options, [...DESIGN, ...SETUP_OPTIONS]);
    const { seed = 1, expect = [], watch = [], ticks, seeds, until, expectShare, output, every, last } = all;
    const assignments = (/** @type {"spawn" | "set" | "measure"} */ option) => entries(option, all[option]).map(([name, value]) => `${name}=${value}`);
    const lists = { spawn: assignments("spawn"), set: assignments("set"), measure: assignments("measure"), expect: [expect].flat(), watch: [watch].flat() };
    const design = JSON.stringify({ ...lists, ticks, seeds, until, expectShare, output, every, last });
    const { warnings, inner } = withLoaded(script, all, (loaded) => ({
      warnings: loaded.warnings(),
      inner: new wasm.ProjectExperiment(loaded, whole("seed", seed), design),
    }));
    super(inner);
    this.#tests = listTests(all.tests);
    this.#title = titleOf(script);
    this.#warnings = JSON.parse(warnings);
  }

  /** How many runs there are. */
  get runs() {
    return this.use((inner) => inner.runs());
  }

  /** How many of them have ended. */
  get done() {
    return this.use((inner) => inner.done());
  }

  /**
   * Goes on for so many ticks, or to the end. Gives whether any are left.
   * @param {number} [ticks]
   */
  advance(ticks = Infinity) {
    return this.use((inner) => {
      for (let tick = 0; tick < ticks; tick++) {
        if (!withTests(this.#tests, () => inner.step())) return false;
      }
      return true;
    });
  }

  /** What the command would have printed on stdout since the last call. */
  takeOutput() {
    return this.use((inner) => inner.takeOutput());
  }

  /** The lines of `dbgOut` and `watch` since the last call. */
  takeLog() {
    return this.use((inner) => inner.takeLog());
  }

  /** @returns {Summary} The statistics of the runs that have ended. */
  summary() {
    return JSON.parse(this.use((inner) => inner.summary()));
  }

  /** @returns {Report} */
  report() {
    const report = JSON.parse(this.use((inner) => inner.report()));
    return { ...report, warnings: [...this.#warnings, ...report.warnings] };
  }

  /**
   * Finishes the runs and draws them: as charts if there are several or there is a measure, and
   * otherwise as the last tick or a replay. Make the experiment with `output: "picture"`.
   * @param {"svg" | "html"} format
   * @param {PictureOptions} [options]
   * @returns {string}
   */
  picture(format, options) {
    const { title = this.#title, onNote } = only(options, ["title", "onNote"]);
    if (format !== "svg" && format !== "html") throw new TypeError("the formats are `svg` and `html`");
    this.use((inner) => inner.startPicture(format === "html"));
    this.advance();
    const { text, notes } = withText(this.use((inner) => inner.finishPicture(title)));
    for (const note of [...this.report().notes, ...notes]) onNote?.(note);
    return text;
  }
}

/**
 * Does what `dslc gemstep run` does. `text` is what that prints, and `log` the lines of `dbgOut` and `watch`.
 * @param {Script} script
 * @param {ExperimentOptions} [options]
 * @returns {Report & { text: string, log: string, summary: Summary }}
 */
export function run(script, options) {
  const experiment = new Experiment(script, options);
  try {
    experiment.advance();
    return { text: experiment.takeOutput(), log: experiment.takeLog(), summary: experiment.summary(), ...experiment.report() };
  } finally {
    experiment.free();
  }
}

/**
 * Does what `dslc gemstep render` does.
 * @param {Script} script
 * @param {"svg" | "html"} format
 * @param {Omit<ExperimentOptions, "output"> & PictureOptions} [options]
 */
export function render(script, format, { title, onNote, ...options } = {}) {
  const experiment = new Experiment(script, { ...options, output: "picture" });
  try {
    return experiment.picture(format, { title, onNote });
  } finally {
    experiment.free();
  }
}
