// The pane beside the text, where a file runs: what it is given, and each language's own.

import * as boilerplate from "./boilerplate/pane.js";
import * as gcgame from "./gcgame/pane.js";
import * as gemstep from "./gemstep/live/pane.js";

/**
 * @typedef {object} PaneContext
 * @property {HTMLElement} host The empty element to fill. It has a size even while it is out of
 *   sight, is the CSS container `pane`, and listens for the shortcuts of the buttons in it.
 * @property {import("./document.js").OpenDocument} file
 * @property {AbortSignal} signal Is aborted when the pane is unmounted. The host is then thrown away.
 * @property {(faults: import("dslc").Diagnostic[]) => void} report Lists the faults of a run among
 *   the file's problems, until the next report or edit.
 * @property {(range: import("dslc").Range) => void} reveal Shows a place in the text.
 * @property {(name: string, content: BlobPart) => void} save Downloads a file.
 * @property {(accept: string) => Promise<File | undefined>} pick Asks for a file with one of some extensions.
 * @property {() => void} chooseSprites Asks for the folder that holds the file's sprites.
 * @property {(name: string, text: string) => void} open Leaves this file for a new one.
 * @property {(message: string) => void} notify Shows a message for a moment.
 */

/**
 * @typedef {object} Pane
 * @property {string} label What its tab is called.
 * @property {number} share The part of the window's width that it takes at first.
 * @property {(context: PaneContext) => void} mount
 */

/** @type {Record<import("dslc").LanguageName, Pane>} */
export const PANES = { boilerplate, gemstep, gcgame };
