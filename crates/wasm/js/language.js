// The services that every language offers an editor. They take any text, however broken.

import * as wasm from "./bindings.js";
import { call, withFile } from "./core.js";

/** @import { Source } from "./core.js" */
/** @import { Diagnostic, Range } from "./error.js" */

/** @typedef {"boilerplate" | "gemstep" | "gcgame"} LanguageName */

/**
 * @typedef {"keyword" | "directive" | "type" | "module" | "property" | "function" | "variable"
 *   | "constant" | "event" | "number" | "string" | "operator" | "comment"} Role
 */

/** @typedef {Range & { name: string, role: Role, nameRange: Range, children: OutlineEntry[] }} OutlineEntry */

/**
 * @typedef {object} Language
 * @property {(source: Source) => Diagnostic[]} check Every fault that can be found without a run.
 * @property {(source: Source) => { text: string, count: number, remaining: Diagnostic[] }} fix Applies the fixes that cannot change a run.
 * @property {(source: Source) => string | undefined} format The standard layout, if the language has one. Throws on a syntax error.
 * @property {(source: Source, offset: number) => { label: string, role: Role, detail: string }[]} complete The words that could stand at an offset.
 * @property {(source: Source, offset: number) => (Range & { markdown: string }) | null} hover Help on the text at an offset.
 * @property {(source: Source, offset: number) => Range | null} definition Where the name at an offset is declared.
 * @property {(source: Source) => OutlineEntry[]} outline The parts of the file.
 * @property {(source: Source) => (Range & { role: Role })[]} highlight What to colour, in order.
 * @property {() => string} example A small file to start from.
 */

/**
 * @param {LanguageName} name
 * @returns {Language}
 */
export function language(name) {
  /** @param {(language: string, file: wasm.File, offset: number) => string} service */
  const parsed = (service) => (/** @type {Source} */ source, offset = 0) =>
    JSON.parse(withFile(source, (file) => service(name, file, Math.max(offset, 0))));
  return {
    check: parsed(wasm.check),
    fix: parsed(wasm.fix),
    format: (source) => withFile(source, (file) => wasm.format(name, file)),
    complete: parsed(wasm.complete),
    hover: parsed(wasm.hover),
    definition: parsed(wasm.definition),
    outline: parsed(wasm.outline),
    highlight: parsed(wasm.highlight),
    example: () => call(() => wasm.example(name)),
  };
}

/**
 * The language that a file's extension stands for.
 * @param {string} fileName
 */
export function languageOf(fileName) {
  return /** @type {LanguageName | undefined} */ (call(() => wasm.languageOf(fileName)));
}

/**
 * What a diagnostic's code means. The reason is in Markdown.
 * @param {string} code
 * @returns {{ code: string, severity: "error" | "warning", reason: string } | null}
 */
export function explain(code) {
  return JSON.parse(call(() => wasm.explain(code)));
}
