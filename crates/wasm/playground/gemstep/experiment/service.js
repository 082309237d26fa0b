// An experiment, in its worker. It runs a slice at a time, so that the page can show progress.

import { Experiment } from "dslc/gemstep";

/** @typedef {NonNullable<ConstructorParameters<typeof Experiment>[1]>} Options */

const SLICE_MILLISECONDS = 100;
/** The ticks between two looks at the clock. */
const BATCH = 8;

/** @type {Experiment | undefined} */
let experiment;
/** How many of its warnings came before any run. */
let checked = 0;

/**
 * @param {{ name: string, text: string }} source
 * @param {Options} options
 * @returns {number} how many runs there are
 */
export function start(source, options) {
  experiment?.free();
  experiment = undefined;
  experiment = new Experiment(source, options);
  checked = experiment.report().warnings.length;
  return experiment.runs;
}

/** `output` is what the command would have printed in this slice. */
export function advance() {
  const running = started();
  const deadline = performance.now() + SLICE_MILLISECONDS;
  let hasMore = true;
  while (hasMore && performance.now() < deadline) hasMore = running.advance(BATCH);
  running.takeLog();
  return { done: running.done, hasMore, output: running.takeOutput() };
}

/**
 * `cautions` are what may make the results mislead.
 * @param {string} title for a project that has no label
 */
export function results(title) {
  const ended = started();
  const { notes, warnings } = ended.report();
  // The editor lists the rest of what the check found.
  const own = warnings.filter(({ code }, index) => index >= checked || code === "gemstep::missing_sprite");
  return { cautions: [...notes, ...own.map(({ message }) => message)], page: ended.picture("html", { title }), svg: ended.picture("svg", { title }) };
}

function started() {
  if (!experiment) throw new Error("No experiment has started.");
  return experiment;
}
