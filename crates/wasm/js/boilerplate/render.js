// Pictures of a world, and its live page.

import * as wasm from "../bindings.js";
import { borrow, sourceOf, titleOf, withFiles } from "../core.js";
import { only, whole } from "../options.js";
import { boundsOf } from "./editor.js";

/**
 * @typedef {object} RenderOptions
 * @property {number} [steps] The step to show, by default 0. For a GIF it is the last, by default that of one loop.
 * @property {import("../core.js").Source} [inputs]
 * @property {import("./types.js").Rules} [rules]
 * @property {import("./editor.js").Area} [crop] The cells to show. A page opens on them.
 * @property {number} [scale] Pixels a cell.
 * @property {number} [fps] Steps a second in a GIF.
 * @property {string} [title]
 * @property {(note: string) => void} [onNote] Is told what the command would note, such as an event that was not reached.
 */

/**
 * Does what `dslc boilerplate render` does. SVG and HTML are text, and PNG and GIF are bytes.
 * @template {"svg" | "png" | "gif" | "html"} Format
 * @param {import("./types.js").World} world
 * @param {Format} format
 * @param {RenderOptions} [options]
 * @returns {Format extends "svg" | "html" ? string : Uint8Array<ArrayBuffer>}
 */
export function render(world, format, options) {
  const { steps, inputs, rules, crop, scale, fps, title = titleOf(world), onNote } = only(options, ["steps", "inputs", "rules", "crop", "scale", "fps", "title", "onNote"]);
  if (scale !== undefined) whole("scale", scale, 1);
  if (fps !== undefined) whole("fps", fps, 1, 50);
  const request = JSON.stringify({ steps, view: { crop: crop && boundsOf(crop), scale }, fps, title });
  const draw = () => withFiles(sourceOf(world), inputs, (file, inputsFile) => wasm.renderWorld(file, rules, inputsFile, JSON.stringify(format ?? null), request));
  const { bytes, notes } = borrow(draw, ({ bytes, notes }) => ({ bytes, notes }));
  for (const note of notes) onNote?.(note);
  return /** @type {any} */ (format === "svg" || format === "html" ? new TextDecoder().decode(bytes) : bytes);
}
