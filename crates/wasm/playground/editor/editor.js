// The editor: joins the document, the text on show, and the language's services in a worker.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { describe, notify } from "../shell/messages.js";
import { counted } from "../shell/widgets.js";
import { Channel } from "../worker/channel.js";
import { latest } from "../worker/latest.js";
import { Excerpt, isSame, textOf } from "./excerpt.js";
import { Parts, nameOf } from "./parts.js";
import { Problems } from "./problems.js";
import { TextView } from "./text-view.js";

/** @import { ChangeSet } from "@codemirror/state" */
/** @import { Diagnostic, Range } from "dslc" */
/** @import { ScriptId } from "dslc/gemstep" */

export class Editor {
  #file;
  #excerpt;
  #channel;
  #view;
  #parts;
  #problems;
  /** @type {ScriptId | undefined} the script that the view holds */
  #shown;
  /** @type {{ text: string, faults: Diagnostic[] } | undefined} the last check, and the text that it was of */
  #checked;
  /** @type {Diagnostic[]} */
  #runFaults = [];
  #refresh = latest(() => this.#check());
  #colour = latest(() => this.#colourOnce());

  /**
   * @param {import("../document.js").OpenDocument} file
   * @param {AbortSignal} signal unmounts it
   */
  constructor(file, signal) {
    this.#file = file;
    this.#excerpt = new Excerpt(file);
    this.#channel = new Channel("editor", { signal });
    const actions = { fix: (/** @type {Diagnostic} */ fault) => this.#fix(fault), format: () => this.#format() };
    this.#parts = new Parts(this.#excerpt, (script) => this.#choose(script));
    this.#problems = new Problems({ ...actions, reveal: (fault) => this.#owns(fault) && this.reveal(fault), fixAll: () => this.#fixAll() });
    /** @type {import("./text-view.js").Host} */
    const host = {
      ...actions,
      edited: (changes, joins) => this.#typed(changes, joins),
      complete: (offset) => this.#channel.call("complete", this.#request, offset),
      hover: (offset) => this.#channel.call("hover", this.#request, offset),
      scrolled: () => this.#colour(),
      undo: () => file.undo(),
      redo: () => file.redo(),
    };
    // Drawings and the states of a game are read in columns.
    this.#view = new TextView(host, { wraps: file.language === "gemstep" });
    const above = this.#excerpt.isProject ? [this.#parts.element] : [];
    this.element = withAttributes(create("section", "editor", ...above, this.#view.element, this.#problems.element), { "aria-label": "Text" });
    file.subscribe((change) => this.#changed(change), signal);
    signal.addEventListener("abort", () => {
      this.#view.destroy();
      this.#excerpt.free();
    });
    this.#open();
    this.#refresh();
    this.#channel.call("canFormat", file.language).then((can) => this.#problems.offerFormat(can));
  }

  /** @param {Diagnostic[]} faults those of a run */
  report(faults) {
    if (faults.length + this.#runFaults.length === 0) return;
    this.#runFaults = faults;
    this.#showFaults();
  }

  /** @param {Range} range a stretch of the file */
  reveal(range) {
    const place = this.#excerpt.locate(range);
    this.#choose(place?.script);
    this.#view.select(place ?? range);
  }

  get #request() {
    return { language: this.#file.language, ...this.#file.source, script: this.#shown, shown: this.#excerpt.text ?? "" };
  }

  /** @param {ScriptId | undefined} script */
  #choose(script) {
    this.#excerpt.script = script;
    if (!isSame(this.#excerpt.script, this.#shown)) this.#open();
    this.#refresh();
  }

  #open() {
    const { script, part, text } = this.#excerpt;
    this.#shown = this.#excerpt.script = script;
    this.#view.open(text ?? "", part ? `The script of ${nameOf(part)}` : "The file's text");
    this.#showParts();
  }

  #showParts() {
    this.#view.element.inert = this.#excerpt.text === undefined;
    this.#parts.show();
  }

  /**
   * @param {ChangeSet} changes
   * @param {boolean} joins
   */
  #typed(changes, joins) {
    const options = { origin: this, joins };
    if (!this.#shown) return this.#file.edit(changes, options);
    try {
      this.#excerpt.edit({ action: "setScript", script: this.#shown, text: this.#view.text }, options);
    } catch (error) {
      // The view must not show text that would never be saved.
      notify(`A project cannot hold that. ${describe(error)}`);
      this.#view.update(this.#excerpt.text ?? "", true);
    }
  }

  /** @param {import("../document.js").Change} change */
  #changed({ changes, origin }) {
    if (changes) this.#runFaults = [];
    if (changes && origin !== this) this.#catchUp(changes, origin === undefined);
    this.#refresh();
  }

  /**
   * @param {ChangeSet} changes
   * @param {boolean} follows whether to go to where they were made
   */
  #catchUp(changes, follows) {
    const excerpt = this.#excerpt;
    if (follows && this.#shown) changes.iterChangedRanges((_from, _to, start, end) => (excerpt.script = excerpt.locate({ start, end })?.script ?? excerpt.script));
    if (!isSame(excerpt.script, this.#shown)) return this.#open();
    this.#view.update(excerpt.text ?? "", follows);
    this.#showParts();
  }

  async #check() {
    const { language, source } = this.#file;
    const faults = this.#checked?.text === source.text ? this.#checked.faults : await this.#channel.call("check", { language, ...source });
    if (source.text !== this.#file.text) return;
    this.#checked = { text: source.text, faults };
    this.#showFaults();
    this.#colour();
  }

  async #colourOnce() {
    if (this.#excerpt.text === undefined) return;
    const [request, range] = [this.#request, this.#view.near];
    const highlights = await this.#channel.call("highlight", request, range);
    if (request.text === this.#file.text && isSame(request.script, this.#shown)) this.#view.colour(highlights, range);
  }

  #showFaults() {
    if (this.#checked?.text !== this.#file.text) return;
    const known = new Set(this.#checked.faults.map(({ code, start }) => `${code} ${start}`));
    const faults = [...this.#runFaults.filter(({ code, start }) => !known.has(`${code} ${start}`)), ...this.#checked.faults];
    const placed = faults.filter((fault) => this.#owns(fault));
    const inScripts = placed.flatMap((fault) => {
      const place = this.#excerpt.locate(fault);
      return place ? [{ ...place, fault }] : [];
    });
    this.#view.mark(this.#shown ? inScripts.filter(({ script }) => isSame(script, this.#shown)) : placed.map((fault) => ({ ...fault, fault })));
    this.#parts.markErrors(inScripts.filter(({ fault }) => fault.severity === "error").map(({ script }) => script));
    this.#problems.show(faults, (fault) => this.#placeOf(fault));
  }

  /**
   * Whether a fault has a place in this file.
   * @param {Diagnostic} fault
   */
  #owns(fault) {
    return fault.labels.length > 0 && (fault.file === this.#file.name || this.#checked?.faults.includes(fault));
  }

  /** @param {Diagnostic} fault */
  #placeOf(fault) {
    if (!this.#owns(fault)) return "";
    const place = this.#shown && this.#excerpt.locate(fault);
    const part = place && this.#excerpt.partOf(place.script);
    if (!part) return `${this.#shown ? "File, " : ""}line ${fault.line}`;
    return `${nameOf(part)}, line ${textOf(part, place.script).slice(0, place.start).split("\n").length}`;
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
