// `dslc/gemstep`: agent simulations in ScriptText.

import * as wasm from "./bindings.js";
import { sourceOf, withFile } from "./core.js";
import { withSprites } from "./gemstep/setup.js";
import { language } from "./language.js";
import { only } from "./options.js";

export { init } from "./core.js";
export { DslcError } from "./error.js";
export { Experiment, render, run } from "./gemstep/experiment.js";
export { Project } from "./gemstep/project.js";
export { Simulation } from "./gemstep/simulation.js";

const services = language("gemstep");
export const { fix, format, complete, hover, definition, outline, highlight, example } = services;

/** @typedef {import("./gemstep/experiment.js").ExperimentOptions} ExperimentOptions */
/** @typedef {import("./gemstep/experiment.js").Summary} Summary */
/** @typedef {import("./gemstep/project.js").Edit} Edit */
/** @typedef {import("./gemstep/project.js").Part} Part */
/** @typedef {import("./gemstep/project.js").ScriptId} ScriptId */
/** @typedef {import("./gemstep/setup.js").Script} Script */
/** @typedef {import("./gemstep/simulation.js").SimulationOptions} SimulationOptions */
/** @typedef {import("./gemstep/types.js").Agent} Agent */
/** @typedef {import("./gemstep/types.js").Bundle} Bundle */
/** @typedef {import("./gemstep/types.js").State} State */

/**
 * Every fault that can be found without a run.
 * @param {import("./core.js").Source} source
 * @param {{ sprites?: import("./gemstep/setup.js").Sprites }} [options] Costumes that the sprites lack are warned of.
 */
export function check(source, options) {
  const { sprites } = only(options, ["sprites"]);
  const faults = services.check(source);
  if (!sprites) return faults;
  const missing = withSprites(sprites, (folder) => withFile(sourceOf(source), (file) => folder.missingCostumes(file)));
  return faults.concat(JSON.parse(missing)).sort((a, b) => a.start - b.start);
}

/**
 * Checks a script or project, and gives its bundle.
 * @param {Script} script
 * @param {{ syntaxOnly?: boolean }} [options] With `syntaxOnly`, no name is looked up.
 * @returns {Bundle}
 */
export function transpile(script, options) {
  return JSON.parse(transpileText(script, options));
}

/**
 * The bundle as the command prints it.
 * @param {Script} script
 * @param {{ syntaxOnly?: boolean }} [options]
 * @returns {string}
 */
export function transpileText(script, options) {
  const { syntaxOnly = false } = only(options, ["syntaxOnly"]);
  return withFile(sourceOf(script), (file) => wasm.transpile(file, syntaxOnly));
}

/**
 * A file's tokens, in the shape that the GEM-STEP app has them.
 * @param {Script} script
 * @returns {unknown}
 */
export function tokens(script) {
  return JSON.parse(withFile(sourceOf(script), (file) => wasm.tokens(file)));
}
