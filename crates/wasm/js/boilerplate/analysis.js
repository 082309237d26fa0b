// The analysis of a world. It is far larger than the script and is seldom read, so it is made when a field first is.

import * as wasm from "../bindings.js";
import { isSource, sourceOf, withFile } from "../core.js";

/** @import { Ast, Rules, World } from "./types.js" */

/**
 * What an analysis is of. Callers go on to redraw its `grid`, so that cannot tell.
 * @typedef {{ source: import("../core.js").Source, rules?: Rules, fields?: Record<string, unknown> }} Origin
 */

const ORIGIN = Symbol("origin");

const FIELDS = ["rules", "grid", "shuttles", "regions", "engines", "buttons", "shuttleGrid", "engineGrid", "regionGrid", "edgeGrid"];

/** @type {[string, PropertyDescriptor][]} */
const ACCESSORS = FIELDS.map((name) => [
  name,
  {
    /** @this {Ast} */
    get() {
      return fieldsOf(originOf(this))[name];
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true });
    },
    enumerable: true,
    configurable: true,
  },
]);

/** Node would otherwise print each field as a getter. */
const INSPECT = Symbol.for("nodejs.util.inspect.custom");
const PLAIN_COPY = {
  value() {
    return { ...this };
  },
};

/**
 * @param {World} world A grid stays the caller's own object.
 * @param {Rules} [rules]
 * @returns {Ast}
 */
export function lazyAnalysis(world, rules) {
  /** @type {any} */
  const ast = {};
  for (const [name, accessor] of ACCESSORS) {
    if (name === "grid" && !isSource(world)) ast.grid = world;
    else Object.defineProperty(ast, name, accessor);
  }
  Object.defineProperty(ast, INSPECT, PLAIN_COPY);
  return Object.defineProperty(ast, ORIGIN, { value: { source: sourceOf(world), rules } });
}

/**
 * @param {Ast & { [ORIGIN]?: Origin }} ast It may have been stored as JSON and read back.
 * @returns {Origin}
 */
export function originOf(ast) {
  return ast[ORIGIN] ?? { source: sourceOf(ast.grid), rules: ast.rules };
}

/**
 * @param {Origin} origin
 * @returns {Record<string, unknown>}
 */
function fieldsOf(origin) {
  return (origin.fields ??= JSON.parse(withFile(origin.source, (file) => wasm.analyseWorld(file, origin.rules))));
}
