// The part of a document that the editor shows: one script of a project, or else the whole text.

import { DslcError } from "dslc";
import { Project } from "dslc/gemstep";

/** @import { Range } from "dslc" */
/** @import { Edit, Part, ScriptId } from "dslc/gemstep" */
/** @import { EditOptions, OpenDocument } from "../document.js" */

const PROJECT_FILE = /\.gemprj$/i;

export class Excerpt {
  #file;
  /** @type {{ text: string, project?: Project, parts: Part[] } | undefined} */
  #read;
  /** @type {ScriptId | undefined} */
  #script;

  /** @param {OpenDocument} file */
  constructor(file) {
    this.#file = file;
    // The global agent is seldom what a lesson is about.
    const first = this.parts.find(({ name }) => name !== "global") ?? this.parts[0];
    if (this.#project) this.#script = { kind: first?.kind ?? "blueprint", index: first?.index ?? 0 };
  }

  get isProject() {
    return PROJECT_FILE.test(this.#file.name);
  }

  /** Whether the file is a project that can be taken apart. */
  get hasParts() {
    return this.#project !== undefined;
  }

  get parts() {
    return this.#reading().parts;
  }

  /** The script on show. Where a project has no part of that kind, it names none of them. */
  get script() {
    if (!this.#script || !this.hasParts) return undefined;
    const { kind, index } = this.#script;
    const near = this.parts.filter((part) => part.kind === kind && part.index <= index).at(-1) ?? this.parts.find((part) => part.kind === kind);
    return { ...this.#script, index: near?.index ?? 0 };
  }

  set script(script) {
    this.#script = script;
  }

  get part() {
    const { script } = this;
    return script && this.partOf(script);
  }

  /** Is missing if there is nothing to show. */
  get text() {
    const { script, part } = this;
    return script ? (part && textOf(part, script)) : this.#file.text;
  }

  /** @param {ScriptId} script */
  partOf({ kind, index }) {
    return this.parts.find((part) => part.kind === kind && part.index === index);
  }

  /**
   * @param {Edit} edit
   * @param {EditOptions} [options]
   */
  edit(edit, options) {
    if (this.#project) this.#file.replace(this.#project.edit(edit), options);
  }

  /**
   * The script that a stretch of the file lies in, if any, and its place in that.
   * @param {Range} range
   * @returns {(Range & { script: ScriptId }) | undefined}
   */
  locate(range) {
    const [start, end] = [range.start, range.end].map((offset) => this.#project?.locate(offset));
    if (!start) return undefined;
    return { script: start.script, start: start.offset, end: end && isSame(end.script, start.script) ? end.offset : start.offset };
  }

  free() {
    this.#read?.project?.free();
    this.#read = undefined;
  }

  get #project() {
    return this.#reading().project;
  }

  #reading() {
    const { text, source } = this.#file;
    if (this.#read?.text === text) return this.#read;
    this.free();
    try {
      const project = this.isProject ? new Project(source) : undefined;
      return (this.#read = { text, project, parts: project?.parts() ?? [] });
    } catch (error) {
      // Its faults are among those that a check finds.
      if (error instanceof DslcError) return (this.#read = { text, project: undefined, parts: [] });
      throw error;
    }
  }
}

/**
 * @param {Part} part
 * @param {ScriptId} script
 */
export function textOf(part, { isEnd }) {
  return isEnd ? (part.endScript ?? "") : part.script;
}

/**
 * @param {ScriptId | undefined} a
 * @param {ScriptId | undefined} b
 */
export function isSame(a, b) {
  return a?.kind === b?.kind && a?.index === b?.index && !a?.isEnd === !b?.isEnd;
}
