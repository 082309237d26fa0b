// The editor: joins the document, the text on show, and the language's services in a worker.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { describe, notify } from "../shell/messages.js";
import { counted } from "../shell/widgets.js";
import { Channel } from "../worker/channel.js";
import { latest } from "../worker/latest.js";
import { Problems } from "./problems.js";
import { TextView } from "./text-view.js";

/** @import { Diagnostic, Range } from "dslc" */

export class Editor {
  #file;
  #channel;
  #view;
  #problems;
  /** @type {{ text: string, faults: Diagnostic[] } | undefined} the last check, and the text that it was of */
  #checked;
  /** @type {Diagnostic[]} */
  #runFaults = [];
  #refresh = latest(() => this.#checkAndColour());

  /**
   * @param {import("../document.js").OpenDocument} file
   * @param {AbortSignal} signal unmounts it
   */
  constructor(file, signal) {
    this.#file = file;
    this.#channel = new Channel("editor", { signal });
    const actions = { fix: (/** @type {Diagnostic} */ fault) => this.#fix(fault), format: () => this.#format() };
    this.#problems = new Problems({ ...actions, reveal: (fault) => this.reveal(fault), fixAll: () => this.#fixAll() });
    this.#view = new TextView({
      ...actions,
      edited: (changes, joins) => file.edit(changes, { origin: this, joins }),
      complete: (offset) => this.#channel.call("complete", this.#request, offset),
      hover: (offset) => this.#channel.call("hover", this.#request, offset),
      undo: () => file.undo(),
      redo: () => file.redo(),
    });
    this.element = withAttributes(create("section", "editor", this.#view.element, this.#problems.element), { "aria-label": "Text" });
    this.#view.open(file.text, "The file's text");
    file.subscribe((change) => this.#changed(change), signal);
    signal.addEventListener("abort", () => this.#view.destroy());
    this.#refresh();
  }

  /** @param {Diagnostic[]} faults those of a run */
  report(faults) {
    this.#runFaults = faults;
    this.#showFaults();
  }

  /** @param {Range} range */
  reveal(range) {
    this.#view.select(range);
  }

  get #request() {
    return { language: this.#file.language, ...this.#file.source };
  }

  /** @param {import("../document.js").Change} change */
  #changed({ kind, origin }) {
    if (kind === "text") this.#runFaults = [];
    if (kind === "text" && origin !== this) this.#view.update(this.#file.text, origin === undefined);
    this.#refresh();
  }

  async #checkAndColour() {
    const request = this.#request;
    const faults = await this.#channel.call("check", request);
    if (request.text !== this.#file.text) return;
    this.#checked = { text: request.text, faults };
    const colouring = this.#channel.call("highlight", request);
    this.#showFaults();
    const highlights = await colouring;
    if (request.text === this.#file.text) this.#view.colour(highlights);
  }

  #showFaults() {
    if (this.#checked?.text !== this.#file.text) return;
    const known = new Set(this.#checked.faults.map(({ code, start }) => `${code} ${start}`));
    const faults = [...this.#runFaults.filter(({ code, start }) => !known.has(`${code} ${start}`)), ...this.#checked.faults];
    const own = (/** @type {Diagnostic} */ fault) => fault.labels.length > 0 && fault.file === this.#file.name;
    this.#view.mark(faults.filter(own).map((fault) => ({ start: fault.start, end: fault.end, fault })));
    this.#problems.show(faults, (fault) => (own(fault) ? `line ${fault.line}` : ""));
  }

  /** @param {Diagnostic} fault */
  #fix({ fix }) {
    // The list may be a moment behind the text, and its places wrong.
    if (fix && this.#checked?.text === this.#file.text) this.#file.edit({ from: fix.start, to: fix.end, insert: fix.replacement });
  }

  async #fixAll() {
    const request = this.#request;
    const { text, count } = await this.#channel.call("fix", request);
    if (request.text !== this.#file.text) return;
    this.#file.replace(text, { origin: "fix" });
    notify(`Fixed ${counted(count, "problem")}.`);
  }

  async #format() {
    const request = this.#request;
    try {
      const text = (await this.#channel.call("format", request)) ?? request.text;
      if (text === request.text) notify("There is nothing to tidy.");
      else if (request.text === this.#file.text) this.#file.replace(text, { origin: "format" });
    } catch (error) {
      notify(`The text cannot be formatted yet. ${describe(error)}`);
    }
  }
}
