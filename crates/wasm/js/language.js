// The services that every language offers an editor. They take any text, however broken.

import * as wasm from "./bindings.js";
import { borrow, call, sourceOf, withFile } from "./core.js";
import { MAX_I32 } from "./options.js";

/** @import { Source } from "./core.js" */
/** @import { Diagnostic, Range } from "./error.js" */

/** @typedef {"boilerplate" | "gemstep" | "gcgame"} LanguageName */

/**
 * @typedef {"keyword" | "directive" | "type" | "module" | "property" | "function" | "variable"
 *   | "constant" | "event" | "number" | "string" | "operator" | "comment"} Role
 */

/** @typedef {Range & { name: string, role: Role, nameRange: Range, children: OutlineEntry[] }} OutlineEntry */

/**
 * @typedef {object} Services
 * @property {(source: Source) => Diagnostic[]} check Every fault that can be found without a run.
 * @property {(source: Source) => { text: string, count: number, remaining: Diagnostic[] }} fix Applies the fixes that cannot change a run.
 * @property {(source: Source) => string | undefined} format The standard layout, if the language has one. Throws on a syntax error.
 * @property {(source: Source, offset: number) => { label: string, role: Role, detail: string }[]} complete The words that could stand at an offset.
 * @property {(source: Source, offset: number) => (Range & { markdown: string }) | null} hover Help on the text at an offset.
 * @property {(source: Source, offset: number) => Range | null} definition Where the name at an offset is declared.
 * @property {(source: Source) => OutlineEntry[]} outline The parts of the file.
 * @property {(source: Source, range?: Range) => (Range & { role: Role })[]} highlight What to colour, in order, in a range or the whole text.
 */

/** @typedef {Services & { example(): string }} Language With a small file to start from. */

/**
 * @param {LanguageName} name
 * @returns {Language}
 */
export function language(name) {
  return { ...services(() => new wasm.Services(name)), example: () => call(() => wasm.example(name)) };
}

/**
 * @param {() => wasm.Services} open Called for each request, so that nothing is left to free.
 * @returns {Services}
 */
export function services(open) {
  /** @type {<T>(source: Source, job: (inner: wasm.Services, file: wasm.File) => T) => T} */
  const ask = (source, job) => borrow(open, (inner) => withFile(sourceOf(source), (file) => job(inner, file)));
  /** @param {Exclude<keyof Services, "format" | "highlight">} name */
  const parsed = (name) => (/** @type {Source} */ source, offset = 0) =>
    JSON.parse(ask(source, (inner, file) => inner[name](file, clamped(offset))));
  return {
    check: parsed("check"),
    fix: parsed("fix"),
    format: (source) => ask(source, (inner, file) => inner.format(file)),
    complete: parsed("complete"),
    hover: parsed("hover"),
    definition: parsed("definition"),
    outline: parsed("outline"),
    highlight: (source, { start, end } = { start: 0, end: Infinity }) =>
      JSON.parse(ask(source, (inner, file) => inner.highlight(file, clamped(start), clamped(end)))),
  };
}

/**
 * An offset that WebAssembly will not wrap.
 * @param {number} offset
 */
function clamped(offset) {
  return Math.min(Math.max(offset, 0), MAX_I32);
}

/**
 * The language that a file's extension stands for.
 * @param {string} fileName
 * @param {string} [text] Decides between languages that share the extension.
 */
export function languageOf(fileName, text = "") {
  return /** @type {LanguageName | undefined} */ (call(() => wasm.languageOf(fileName, text)));
}

/**
 * What a diagnostic's code means, with a wrong and a right example.
 * @param {string} code
 * @returns {{ code: string, severity: "error" | "warning", markdown: string } | null}
 */
export function explain(code) {
  return JSON.parse(call(() => wasm.explain(code)));
}
