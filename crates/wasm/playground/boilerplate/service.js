// The world that runs in the pane's worker. Each call that changes it answers with a report.

import { DslcError, Editor, convert, readClip, render } from "dslc/boilerplate";

export { palette } from "dslc/boilerplate";

/** @import { Area, Edit, Rules, Transform, Why } from "dslc/boilerplate" */
/** @import { Point } from "../../../boilerplate/src/render/web/camera.js" */
/** @import { Frame, SceneData } from "../../../boilerplate/src/render/web/scene.js" */

/**
 * @typedef {object} Report
 * @property {SceneData} [scene] is there if it has changed
 * @property {Frame} frame
 * @property {Rules} rules
 * @property {Why} [why] of the cell that is pointed at
 */

/** @typedef {Edit | { kind: "move", area: Area, to: Point, transform?: Transform }} Change */

/** How long one call may spend on steps. */
const STEPPING_MILLISECONDS = 8;

/** @type {Editor} */
let editor;
/** @type {{ name: string, text: string }} the file, as it was before the stroke that is under way */
let source;
/** Whether that stroke has changed anything. */
let isChanged = false;
/** @type {number | undefined} */
let held;
/** @type {Point | undefined} */
let pointed;

/**
 * Starts from a file. If that has errors, the world before stays.
 * @param {typeof source} file
 */
export function load(file) {
  const loaded = new Editor(file);
  editor?.free();
  [editor, source, isChanged, held] = [loaded, file, false, undefined];
  return report(true);
}

/** @param {number} steps fewer are taken if they would take too long */
export function advance(steps) {
  const deadline = performance.now() + STEPPING_MILLISECONDS;
  for (let left = steps, batch = 1; left > 0; batch *= 2) {
    editor.step(Math.min(left, batch), { held });
    left = performance.now() < deadline ? left - batch : 0;
  }
  return report();
}

/**
 * @param {number} button
 * @param {boolean} down
 */
export function press(button, down) {
  editor.press(button, down);
  return report();
}

/**
 * @param {number | undefined} shuttle stays still until the next call
 * @param {number} state
 */
export function hold(shuttle, state) {
  held = shuttle;
  try {
    if (shuttle !== undefined) editor.setState(shuttle, state);
  } catch (error) {
    // Another shuttle has taken the place since the frame that the page went by.
    if (!(error instanceof TypeError)) throw error;
  }
  return report();
}

/** @param {Point | undefined} place */
export function point(place) {
  pointed = place;
  return report();
}

/**
 * Adds to the stroke that is under way, or begins one.
 * @param {Change[]} changes
 */
export function edit(changes) {
  let isNew = false;
  for (const each of changes.flatMap(editsOf)) {
    if (editor.apply(each, { joins: isChanged })) isNew = isChanged = true;
  }
  return report(isNew);
}

/** Takes the stroke back. */
export function cancel() {
  const wasChanged = isChanged && editor.undo();
  isChanged = false;
  return report(wasChanged);
}

/**
 * Ends the stroke, and writes it into the file's text. If the file cannot take it, the stroke is
 * taken back, and the world that it made is given as JSON.
 * @returns {{ report: Report, rewritten?: ReturnType<Editor["rewrite"]>, refusal?: { reason: string, json: string } }}
 */
export function finish() {
  if (!isChanged) return { report: report() };
  try {
    const rewritten = editor.rewrite(source);
    [source, isChanged] = [{ ...source, text: rewritten.text }, false];
    return { report: report(true), rewritten };
  } catch (error) {
    if (!(error instanceof DslcError)) throw error;
    const refusal = { reason: error.diagnostics[0].message, json: `${JSON.stringify(editor.toGrid())}\n` };
    return { report: cancel(), refusal };
  }
}

/** @param {Area} area */
export function copy(area) {
  return editor.copy(area).text;
}

/**
 * A clip, with a picture of it.
 * @param {string} text
 * @param {Transform} [transform]
 */
export function preview(text, transform) {
  const clip = readClip({ name: "<clipboard>", text }, transform);
  const picture = render(clip.text, "png", { crop: { x: 0, y: 0, width: clip.width, height: clip.height } });
  return { ...clip, picture };
}

/**
 * A file in another form, or a picture of it.
 * @param {typeof source} file
 * @param {"flat" | "layered" | "drawing" | "svg" | "png" | "gif" | "html"} form
 * @param {string} title
 */
export function write(file, form, title) {
  if (form === "flat" || form === "layered" || form === "drawing") {
    const { text, notes } = convert(file, form);
    return { content: text, notes };
  }
  /** @type {string[]} */
  const notes = [];
  return { content: render(file, form, { title, onNote: (note) => notes.push(note) }), notes };
}

/**
 * @param {Change} change
 * @returns {Edit[]}
 */
function editsOf(change) {
  if (change.kind !== "move") return [change];
  const { area, to, transform } = change;
  const clip = readClip(editor.copy(area).text, transform).text;
  return [{ kind: "fill", brush: "solid", area }, { kind: "paste", clip, at: to }];
}

/** @returns {Report} */
function report(withScene = false) {
  const scene = withScene ? /** @type {SceneData} */ (editor.scene()) : undefined;
  return { scene, frame: editor.frame(), rules: editor.rules, why: pointed && editor.why(pointed.x, pointed.y) };
}
