// The calls that the editor makes in its worker.

import { language } from "dslc";

/** @import { LanguageName } from "dslc" */

/** @typedef {{ language: LanguageName, name: string, text: string }} File */

/** @param {File} file */
export function check(file) {
  return language(file.language).check(file);
}

/** @param {File} file */
export function fix(file) {
  return language(file.language).fix(file);
}

/** @param {File} file */
export function format(file) {
  return language(file.language).format(file);
}

/** @param {File} file */
export function highlight(file) {
  return language(file.language).highlight(file);
}

/**
 * @param {File} file
 * @param {number} offset
 */
export function complete(file, offset) {
  return language(file.language).complete(file, offset);
}

/**
 * @param {File} file
 * @param {number} offset
 */
export function hover(file, offset) {
  return language(file.language).hover(file, offset);
}

/**
 * The first language that can read a JSON file.
 * @param {{ name: string, text: string }} source
 * @returns {LanguageName}
 */
export function languageOfJson(source) {
  const reads = (/** @type {LanguageName} */ name) => language(name).check(source).every(({ severity }) => severity !== "error");
  return /** @type {const} */ (["boilerplate", "gcgame", "gemstep"]).find(reads) ?? "boilerplate";
}
