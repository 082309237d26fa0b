// `dslc/boilerplate`: worlds of air pressure and shuttles. It stands in for boilerplate-compiler.

import { language } from "./language.js";

export { compile, compileFile, compileGrid, convert, genJS, parse, parseFile } from "./boilerplate/compiler.js";
export { Editor, palette, readClip } from "./boilerplate/editor.js";
export { render } from "./boilerplate/render.js";
export { Simulation, run } from "./boilerplate/simulation.js";
export * as util from "./boilerplate/util.js";
export { init } from "./core.js";
export { DslcError } from "./error.js";

export const { check, fix, format, complete, hover, definition, outline, highlight, example } = language("boilerplate");

/** @typedef {import("./boilerplate/types.js").Ast} Ast */
/** @typedef {import("./boilerplate/editor.js").Area} Area */
/** @typedef {import("./boilerplate/editor.js").Clip} Clip */
/** @typedef {import("./boilerplate/editor.js").Edit} Edit */
/** @typedef {import("./boilerplate/editor.js").Swatch} Swatch */
/** @typedef {import("./boilerplate/editor.js").Transform} Transform */
/** @typedef {import("./boilerplate/types.js").Rules} Rules */
/** @typedef {import("./boilerplate/types.js").Grid} Grid */
/** @typedef {import("./boilerplate/types.js").Why} Why */
/** @typedef {import("./boilerplate/types.js").World} World */
