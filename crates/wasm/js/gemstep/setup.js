// What simulations and experiments start from.

import * as wasm from "../bindings.js";
import { borrow, sourceOf, withFiles } from "../core.js";
import { entries, kindOf } from "../options.js";
import { listTests } from "./tests.js";

/** @import { Source } from "../core.js" */

/** @typedef {Source | object} Script A script, a project or a bundle, or the parsed JSON of one. */

/** @typedef {Map<string, Uint8Array> | Record<string, Uint8Array>} Sprites The files of a sprites folder, by their paths in it. */

/**
 * @typedef {object} SetupOptions
 * @property {Sprites} [sprites] Bodies take their size from their costumes.
 * @property {number} [spriteSize] The side of every costume whose image is not found.
 * @property {Source} [inputs] An inputs file.
 * @property {boolean} [despiteErrors] A faulty statement stops the run only when it is reached.
 * @property {import("./tests.js").Tests} [tests] Tests of your own, for `when`.
 */

export const SETUP_OPTIONS = ["sprites", "spriteSize", "inputs", "despiteErrors", "tests"];

/**
 * Checks a script, and runs a job on the result.
 * @template T
 * @param {Script} script
 * @param {SetupOptions} options
 * @param {(loaded: wasm.Loaded) => T} job
 * @returns {T}
 */
export function withLoaded(script, { sprites, spriteSize, inputs, despiteErrors = false, tests }, job) {
  if (spriteSize !== undefined && spriteSize <= 0) throw new TypeError("`spriteSize` must be above 0");
  const options = JSON.stringify({ spriteSize, despiteErrors, tests: listTests(tests) });
  /** @param {wasm.SpriteFiles} folder */
  const load = (folder) => withFiles(sourceOf(script), inputs, (file, inputsFile) => new wasm.Loaded(file, inputsFile, folder, options));
  return borrow(() => withSprites(sprites, load), job);
}

/**
 * @template T
 * @param {Sprites | undefined} sprites
 * @param {(folder: wasm.SpriteFiles) => T} job
 * @returns {T}
 */
export function withSprites(sprites, job) {
  const files = sprites instanceof Map ? [...sprites] : entries("sprites", sprites);
  if (!files.every(([, bytes]) => kindOf(bytes) === "Uint8Array")) throw new TypeError("`sprites` maps the name of each file to its bytes, as a Uint8Array");
  /** @param {wasm.SpriteFiles} folder */
  const fill = (folder) => {
    for (const [name, bytes] of files) folder.add(name, bytes);
    return job(folder);
  };
  return borrow(() => new wasm.SpriteFiles(sprites !== undefined), fill);
}
