// Loading the WebAssembly module, and calling into it.

import load, { File, __wbg_reset_state as restart, initSync } from "./bindings.js";
import { DslcError } from "./error.js";
import { localModule } from "./host.js";
import { kindOf } from "./options.js";

/**
 * The content of a file. Bytes are read as the command reads them. A name is shown in diagnostics,
 * and its extension tells the forms of a language apart; without one, the content does.
 * @typedef {string | Uint8Array | { name: string, text: string | Uint8Array }} Source
 */

/** From about this length, a string crosses sooner as bytes. */
const LONG_TEXT = 2000;

/** @type {Promise<unknown> | undefined} */
let loading;
let isLoaded = false;

/**
 * Loads the module. A browser or worker awaits this once, before any other call. Node needs no call.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [module] By default, the `dslc.wasm` of the package.
 * @returns {Promise<void>}
 */
export async function init(module) {
  loading ??= load({ module_or_path: module ?? localModule() });
  try {
    await loading;
    isLoaded = true;
  } finally {
    loading = undefined;
  }
}

/**
 * Runs calls into the module, and turns what they throw into errors.
 * @template T
 * @param {() => T} job
 * @returns {T}
 */
export function call(job) {
  if (!isLoaded) loadNow();
  try {
    return job();
  } catch (thrown) {
    // A trap, such as running out of memory, leaves the module in no known state.
    if (thrown instanceof WebAssembly.RuntimeError) restart();
    if (typeof thrown !== "string") throw thrown;
    const { message, diagnostics } = JSON.parse(thrown);
    throw diagnostics ? new DslcError(message, diagnostics) : new TypeError(message);
  }
}

/**
 * Like `call`, for a job that needs an object of the module only while it runs.
 * @template {{ free(): void }} Inner
 * @template T
 * @param {() => Inner} make
 * @param {(inner: Inner) => T} job
 * @returns {T}
 */
export function borrow(make, job) {
  const inner = call(make);
  try {
    return call(() => job(inner));
  } finally {
    release(inner);
  }
}

/**
 * Like `call`, for a job that needs a source.
 * @template T
 * @param {Source} source
 * @param {(file: File) => T} job
 * @returns {T}
 */
export function withFile(source, job) {
  return borrow(() => toFile(source), job);
}

/**
 * Like `withFile`, for a job that may have a second source.
 * @template T
 * @param {Source} first
 * @param {Source | undefined} second Stands for an empty file if it is not given.
 * @param {(first: File, second: File) => T} job
 * @returns {T}
 */
export function withFiles(first, second, job) {
  const named = isContent(second ?? "") ? { name: "<inputs>", text: second ?? "" } : second;
  return withFile(first, (one) => withFile(/** @type {Source} */ (named), (other) => job(one, other)));
}

/**
 * Joins what `with_text` in `src/boundary.rs` gives.
 * @param {string[]} parts
 */
export function withText([text, facts]) {
  return { text, ...JSON.parse(facts) };
}

/**
 * Frees the memory of an object of the module, unless that is gone already.
 * @param {{ free(): void }} object
 */
export function release(object) {
  try {
    object.free();
  } catch {
    // It was freed before, or the module has been restarted since it was made.
  }
}

/**
 * @param {unknown} value
 * @returns {value is Source}
 */
export function isSource(value) {
  return isContent(value) || (typeof value === "object" && value !== null && "text" in value && isContent(value.text));
}

/**
 * The parsed JSON of a file as a source. Anything else stays as it is, since a promise or a blob would become `{}`.
 * @param {Source | object} value
 * @returns {Source}
 */
export function sourceOf(value) {
  if (isSource(value) || !["Object", "Array"].includes(kindOf(value))) return /** @type {Source} */ (value);
  return { name: "<value>", text: JSON.stringify(value) };
}

/**
 * The title of a picture, as the command has it: the source's name without its folder and extension.
 * @param {Source | object} source
 */
export function titleOf(source) {
  return isSource(source) && !isContent(source) ? String(source.name).replace(/^.*[/\\]/s, "").replace(/(?<=.)\.[^.]*$/s, "") : "Untitled";
}

/**
 * The text of a source. Bytes are UTF-8, or UTF-16 with a byte-order mark.
 * @param {Source} source
 * @returns {string}
 */
export function decode(source) {
  return withFile(source, (file) => file.text());
}

/**
 * @param {unknown} value
 * @returns {value is string | Uint8Array}
 */
function isContent(value) {
  return typeof value === "string" || kindOf(value) === "Uint8Array";
}

/** @param {Source} source */
function toFile(source) {
  if (!isSource(source)) throw new TypeError(`a source is a string, a Uint8Array, or \`{ name, text }\`, and this is of the class ${kindOf(source)}`);
  const { name, text } = isContent(source) ? { name: "<text>", text: source } : source;
  if (typeof text !== "string") return File.fromBytes(String(name), text);
  // The bindings copy a string a character at a time. Offsets in bytes do not count a byte-order mark.
  const isLong = text.length > LONG_TEXT && !text.startsWith("\ufeff");
  return isLong ? File.fromBytes(String(name), new TextEncoder().encode(text)) : File.fromText(String(name), text);
}

function loadNow() {
  const module = localModule();
  if (module instanceof URL) throw new Error("`await init()` must come before any other call to dslc");
  initSync({ module });
  isLoaded = true;
}
