// The running world as the page has it: keeps the worker and the file's text in step.
//
// A stroke is shown as it is made, and goes into the text, as one step to undo, when it ends.

import { describe, sentence } from "../shell/messages.js";
import { Channel, Failed, Stopped } from "../worker/channel.js";
import { latest } from "../worker/latest.js";

/** @import { Point } from "../../../boilerplate/src/render/web/camera.js" */
/** @import { Change, Report } from "./service.js" */

/**
 * @typedef {object} Listener
 * @property {(report: Report) => void} show
 * @property {(fault: string | undefined) => void} halted says why the world cannot run, or that it can again
 * @property {(shift: { dx: number, dy: number }) => void} shifted every cell has a new place
 * @property {(refusal: { reason: string, json: string }) => void} refusal an edit was taken back, since the file cannot hold it
 */

/**
 * @typedef {object} Stroke
 * @property {(change: Change) => void} add
 * @property {(isCancelled?: boolean) => Promise<boolean>} end says whether the stroke stands
 */

export class LiveWorld {
  channel;
  #file;
  #notify;
  #listener;
  /** @type {string | undefined} the text that the worker runs, unless it has failed */
  #text;
  /** Counts the times that the worker has started again from the text. */
  #loads = 0;
  /** @type {Promise<unknown>} the parts of strokes take turns */
  #turn = Promise.resolve();
  #isPlaying = false;
  /** @type {Point | undefined} */
  #pointed;
  #inspect = latest(() => this.#run(() => this.channel.call("point", this.#pointed)));

  /** Starts again from the file's text. */
  reload = latest(() => this.#load());

  /**
   * @param {import("../pane.js").PaneContext} context
   * @param {Listener} listener
   */
  constructor({ file, signal, notify }, listener) {
    this.channel = new Channel("boilerplate", { signal });
    this.#file = file;
    this.#notify = notify;
    this.#listener = listener;
    file.subscribe(({ kind, origin }) => kind === "text" && origin !== this && this.reload(), signal);
  }

  /** Whether what runs is what the text says. Otherwise an edit would write over what was typed. */
  get isCurrent() {
    return this.#text === this.#file.text;
  }

  step() {
    this.#run(() => this.channel.call("advance", 1));
  }

  /** @param {number} steps are dropped if the worker is still busy with those before */
  async play(steps) {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    await this.#run(() => this.channel.call("advance", steps));
    this.#isPlaying = false;
  }

  /**
   * @param {number} button
   * @param {boolean} down
   */
  press(button, down) {
    this.#run(() => this.channel.call("press", button, down));
  }

  /**
   * @param {number} [shuttle] with none, the one that was held is let go
   * @param {number} [state]
   */
  hold(shuttle, state = 0) {
    this.#run(() => this.channel.call("hold", shuttle, state));
  }

  /** @param {Point | undefined} place the cell that reports explain */
  point(place) {
    if (place?.x === this.#pointed?.x && place?.y === this.#pointed?.y) return;
    this.#pointed = place;
    this.#inspect();
  }

  /** @param {Change} change is a whole stroke */
  edit(change) {
    const stroke = this.stroke();
    stroke.add(change);
    return stroke.end();
  }

  /** @returns {Stroke} */
  stroke() {
    const loads = this.#loads;
    let isRefused = !this.isCurrent;
    if (isRefused) this.#notify("The world cannot be edited until its text runs.");
    const isLive = () => !isRefused && this.isCurrent && loads === this.#loads;
    /** @type {Change[]} those that wait while the worker is busy, and then go together */
    const waiting = [];

    /** @param {() => Promise<boolean>} job */
    const inTurn = (job) => {
      const done = this.#turn.then(() => isLive() && job()).catch(async (error) => {
        isRefused = true;
        if (!(error instanceof Failed && error.diagnostics.length > 0)) return this.#fail(error);
        this.#notify(describe(error));
        await this.#run(() => this.channel.call("cancel"));
      });
      this.#turn = done;
      return done.then(Boolean);
    };
    const send = async () => {
      this.#listener.show(await this.channel.call("edit", waiting.splice(0)));
      return true;
    };
    const cancel = () => this.#run(() => this.channel.call("cancel")).then(() => false);
    return {
      add: (change) => waiting.push(change) === 1 && inTurn(send),
      end: (isCancelled = false) => inTurn(isCancelled ? cancel : () => this.#finish(isLive)),
    };
  }

  /** @param {() => boolean} isLive */
  async #finish(isLive) {
    const { report, rewritten, refusal } = await this.channel.call("finish");
    if (!isLive()) return false;
    if (rewritten?.shift.dx || rewritten?.shift.dy) this.#listener.shifted(rewritten.shift);
    this.#listener.show(report);
    if (refusal) this.#listener.refusal(refusal);
    if (rewritten) {
      this.#text = rewritten.text;
      this.#file.replace(rewritten.text, { origin: this });
      if (rewritten.note) this.#notify(sentence(rewritten.note));
    }
    return !refusal;
  }

  async #load() {
    const { source } = this.#file;
    this.#loads++;
    try {
      const report = await this.channel.call("load", source);
      this.#text = source.text;
      this.#listener.halted(undefined);
      this.#listener.show(report);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {() => Promise<Report>} call is not made while the world is halted */
  async #run(call) {
    if (this.#text !== undefined) await call().then(this.#listener.show, (error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Stopped) return;
    this.#text = undefined;
    this.#listener.halted(describe(error));
  }
}
