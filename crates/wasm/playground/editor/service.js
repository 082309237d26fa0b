// The calls that the editor makes in its worker.

import { language } from "dslc";
import { Project } from "dslc/gemstep";

/** @import { LanguageName } from "dslc" */

/** @typedef {{ language: LanguageName, name: string, text: string }} File */

/** @typedef {File & { script?: import("dslc/gemstep").ScriptId, shown: string }} Excerpt a file or one script of it, and the text of that */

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

/** @param {LanguageName} name */
export function canFormat(name) {
  const services = language(name);
  return services.format(services.example()) !== undefined;
}

/**
 * @param {Excerpt} excerpt
 * @param {import("dslc").Range} range the stretch that is wanted
 */
export function highlight(excerpt, range) {
  return serve(excerpt, (services, source) => services.highlight(source, range));
}

/**
 * @param {Excerpt} excerpt
 * @param {number} offset
 */
export function complete(excerpt, offset) {
  return serve(excerpt, (services, source) => services.complete(source, offset));
}

/**
 * @param {Excerpt} excerpt
 * @param {number} offset
 */
export function hover(excerpt, offset) {
  return serve(excerpt, (services, source) => services.hover(source, offset));
}

/**
 * @template T
 * @param {Excerpt} excerpt
 * @param {(services: ReturnType<Project["script"]>, source: import("dslc").Source) => T} job
 */
function serve(excerpt, job) {
  const { script } = excerpt;
  if (!script) return job(language(excerpt.language), excerpt);
  const project = new Project(excerpt);
  try {
    return job(project.script(script), excerpt.shown);
  } finally {
    project.free();
  }
}
