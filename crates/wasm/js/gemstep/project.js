// A project as its blueprints, instances and rounds. Edits keep its layout and its unknown keys.

import * as wasm from "../bindings.js";
import { withFile } from "../core.js";
import { Handle } from "../handle.js";
import { services } from "../language.js";

/** @import { Source } from "../core.js" */

/** @typedef {"blueprint" | "instance" | "round"} Kind */

/** @typedef {{ kind: Kind, index: number, isEnd?: boolean }} ScriptId `isEnd` picks a round's end script. */

/**
 * @typedef {object} Part
 * @property {Kind} kind
 * @property {number} index Among the parts of its kind.
 * @property {string} name
 * @property {string | null} blueprint Of an instance.
 * @property {number | null} time Of a round, in seconds.
 * @property {string} script As plain text.
 * @property {string | null} endScript Of a round.
 * @property {import("../error.js").Range} span Its place in the project's text.
 */

/**
 * @typedef {{ action: "setScript", script: ScriptId, text: string }
 *   | { action: "addBlueprint", name: string }
 *   | { action: "addInstance", blueprint: string, name?: string }
 *   | { action: "addRound", name?: string }
 *   | { action: "rename", kind: Kind, index: number, name: string }
 *   | { action: "remove", kind: Kind, index: number }
 *   | { action: "setTime", index: number, seconds?: number | null }} Edit
 */

/**
 * One version of a project's text. It opens if its JSON is sound, whatever faults its scripts have.
 * @extends {Handle<wasm.ProjectParts>}
 */
export class Project extends Handle {
  /** @param {Source} source */
  constructor(source) {
    super(withFile(source, (file) => new wasm.ProjectParts(file)));
  }

  /** @returns {Part[]} */
  parts() {
    return JSON.parse(this.use((inner) => inner.parts()));
  }

  /**
   * The project's text after an edit. This object stays as it is.
   * @param {Edit} edit
   */
  edit(edit) {
    return this.use((inner) => inner.edit(JSON.stringify(edit)));
  }

  /**
   * Editor services for one script. They take its plain text, and see the rest of the project.
   * @param {ScriptId} id
   */
  script(id) {
    return services(() => this.use((inner) => inner.script(JSON.stringify(id))));
  }

  /**
   * The script that holds an offset of the project's text, and the offset in its plain text.
   * @param {number} offset
   * @returns {{ script: ScriptId, offset: number } | null}
   */
  locate(offset) {
    return JSON.parse(this.use((inner) => inner.locate(offset)));
  }

  /**
   * The inverse of `locate`.
   * @param {ScriptId} id
   * @param {number} offset
   */
  offset(id, offset) {
    return this.use((inner) => inner.offset(JSON.stringify(id), offset));
  }
}
