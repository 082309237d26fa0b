// Compiling and analysing, under the names that boilerplate-compiler has.

import * as wasm from "../bindings.js";
import { sourceOf, withFile, withText } from "../core.js";
import { readFile, stdout } from "../host.js";
import { only } from "../options.js";
import { lazyAnalysis, originOf } from "./analysis.js";

/** @import { Stream } from "../host.js" */
/** @import { Ast, Rules, World } from "./types.js" */

/**
 * @typedef {object} CompileOptions
 * @property {"node" | "esm" | "fn" | "bare"} [module] How the script hands over its object. By default, `node`.
 * @property {"all" | "shuttles" | "engines"} [fillMode] It never changes a result.
 * @property {Rules} [rules] By default, those of the world's form.
 */

/** @typedef {CompileOptions & { stream?: Stream | null }} Options With the stream to write to and end; by default, stdout. */

const OPTIONS = ["stream", "fillMode", "module", "rules"];

/**
 * A world as JavaScript.
 * @param {World} world
 * @param {CompileOptions} [options]
 * @returns {string}
 */
export function compile(world, options) {
  const { module, fillMode, rules } = only(options, OPTIONS.slice(1));
  return withFile(sourceOf(world), (file) => wasm.compileWorld(file, rules, JSON.stringify({ module: module ?? undefined, fillMode })));
}

/**
 * Writes a grid as JavaScript, and gives its analysis.
 * @param {World} grid
 * @param {Options} [options]
 * @returns {Ast}
 */
export function compileGrid(grid, options) {
  const ast = lazyAnalysis(grid, only(options, OPTIONS).rules);
  genJS(ast, options?.stream, options);
  return ast;
}

/**
 * Writes a world file as JavaScript, and gives its analysis.
 * @param {string | URL} path
 * @param {Options} [options]
 */
export function compileFile(path, options) {
  return compileGrid(readFile(path), options);
}

/**
 * Analyses a grid.
 * @param {World} grid
 * @param {Options} [options]
 * @returns {Ast}
 */
export function parse(grid, options) {
  const ast = lazyAnalysis(grid, only(options, OPTIONS).rules);
  // Reading a field makes the analysis, so that its faults are thrown from this call.
  void ast.shuttles;
  return ast;
}

/**
 * Analyses a world file.
 * @param {string | URL} path
 * @param {Options} [options]
 */
export function parseFile(path, options) {
  return parse(readFile(path), options);
}

/**
 * Writes an analysed world as JavaScript, and ends the stream unless it is stdout.
 * @param {Ast} ast
 * @param {Stream | null} [stream]
 * @param {Options} [options]
 */
export function genJS(ast, stream, options) {
  const { module, fillMode, rules, stream: fallback } = only(options, OPTIONS);
  const origin = originOf(ast);
  const script = compile(origin.source, { module, fillMode, rules: rules ?? origin.rules });
  const out = stream ?? fallback ?? stdout();
  out.write(script);
  if (out !== globalThis.process?.stdout) out.end?.();
}

/**
 * A world in another form. The notes say what will differ when it is read back.
 * @param {World} world
 * @param {"flat" | "layered" | "drawing"} form
 * @param {{ rules?: Rules }} [options]
 * @returns {{ text: string, notes: string[] }}
 */
export function convert(world, form, options) {
  const { rules } = only(options, ["rules"]);
  return withText(withFile(sourceOf(world), (file) => wasm.convertWorld(file, rules, String(form))));
}
