// The open file: its text, its sprites, and the one history that every edit goes into.

import { ChangeSet, Text } from "@codemirror/state";

/** @typedef {ReadonlyMap<string, Uint8Array>} Sprites the files of a `sprites` folder, by name */

/**
 * @typedef {object} Change
 * @property {"text" | "sprites" | "name"} kind
 * @property {unknown} [origin] whatever the edit named as its maker; an undo or redo has none
 * @property {ChangeSet} [changes] what happened to the text
 */

/**
 * @typedef {object} EditOptions
 * @property {unknown} [origin] lets a listener know its own edits
 * @property {boolean} [joins] makes one undo step of this and the edit before, if that had the same origin
 */

export class OpenDocument {
  #name;
  #sprites;
  #lines;
  /** @type {string | undefined} */
  #text;
  /** @type {ChangeSet[]} what takes back each edit */
  #undos = [];
  /** @type {ChangeSet[]} */
  #redos = [];
  /** @type {unknown} */
  #lastOrigin;
  /** @type {Set<(change: Change) => void>} */
  #listeners = new Set();

  /** @param {{ name: string, language: import("dslc").LanguageName, text: string, sprites?: Sprites }} file */
  constructor({ name, language, text, sprites = new Map() }) {
    this.language = language;
    this.#name = name;
    this.#sprites = sprites;
    this.#lines = Text.of(withLineFeeds(text).split("\n"));
  }

  get name() {
    return this.#name;
  }

  set name(name) {
    this.#name = name;
    this.#tell({ kind: "name" });
  }

  get sprites() {
    return this.#sprites;
  }

  set sprites(sprites) {
    this.#sprites = sprites;
    this.#tell({ kind: "sprites" });
  }

  /** Its lines end in LF. */
  get text() {
    return (this.#text ??= this.#lines.toString());
  }

  /** The file as the package takes it. */
  get source() {
    return { name: this.#name, text: this.text };
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  /**
   * @param {(change: Change) => void} listener is called after each change
   * @param {AbortSignal} [signal] removes it
   */
  subscribe(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * @param {import("@codemirror/state").ChangeSpec} spec such as `{ from, to, insert }`, or a list of those
   * @param {EditOptions} [options]
   */
  edit(spec, { origin, joins = false } = {}) {
    const changes = ChangeSet.of(spec, this.#lines.length);
    if (changes.empty) return;
    const inverse = changes.invert(this.#lines);
    const earlier = joins && origin !== undefined && origin === this.#lastOrigin ? this.#undos.pop() : undefined;
    this.#undos.push(earlier ? inverse.compose(earlier) : inverse);
    this.#redos = [];
    this.#apply(changes, origin);
  }

  /**
   * Edits the text into another.
   * @param {string} text
   * @param {EditOptions} [options]
   */
  replace(text, options) {
    this.edit(difference(this.text, withLineFeeds(text)), options);
  }

  undo() {
    this.#travel(this.#undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.#undos);
  }

  /**
   * @param {ChangeSet[]} from
   * @param {ChangeSet[]} to
   */
  #travel(from, to) {
    const changes = from.pop();
    if (!changes) return;
    to.push(changes.invert(this.#lines));
    this.#apply(changes, undefined);
  }

  /**
   * @param {ChangeSet} changes
   * @param {unknown} origin
   */
  #apply(changes, origin) {
    this.#lines = changes.apply(this.#lines);
    this.#text = undefined;
    this.#lastOrigin = origin;
    this.#tell({ kind: "text", origin, changes });
  }

  /** @param {Change} change */
  #tell(change) {
    // A fault in one listener must not keep the change from the one that stores it.
    for (const listener of [...this.#listeners]) {
      try {
        listener(change);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/**
 * One replacement that turns a text into another, and leaves what they start and end with.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** @param {string} text */
function withLineFeeds(text) {
  return text.replace(/\r\n?/g, "\n");
}
