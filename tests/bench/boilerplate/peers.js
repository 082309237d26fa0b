// The original Boilerplate programs, from npm. Run `npm ci` in tests/bench first.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

// boilerplate-jit ships JavaScript beside its CoffeeScript, so it is loaded before the latter is enabled.
const { Jit } = require("boilerplate-jit");
require("coffeescript").register();
const compiler = require("boilerplate-compiler");

/**
 * Compiles a flat world with boilerplate-compiler.
 * @param {string} file
 * @param {string} [fillMode]
 * @returns {string} A function body.
 */
export function compileWithPeer(file, fillMode) {
  let code = "";
  compiler.compileFile(file, { fillMode, module: "bare", stream: { write: (text) => (code += text), end() {} } });
  return code;
}

/**
 * Loads a layered world into boilerplate-jit.
 * @param {object} grid
 * @returns {{step(): boolean, toJSON(): object}}
 */
export function loadIntoJit(grid) {
  return new Jit(grid);
}
