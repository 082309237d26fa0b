// The tab on which experiments are run: joins the form to a worker, and shows the charts.

import "../../../../gemstep/src/render/web/experiment.js";
import { create, formatNumber, setText, withAttributes } from "../../../../page/src/web/dom.js";
import { stem } from "../../shell/files.js";
import { describe, prose, sentence } from "../../shell/messages.js";
import { button, counted } from "../../shell/widgets.js";
import { Channel, Failed, Stopped } from "../../worker/channel.js";
import { NEEDS_SPRITES } from "../live/notice.js";
import { DesignForm } from "./design-form.js";

/** @typedef {{ source: { name: string, text: string }, options: import("./service.js").Options }} Request */

/** A longer table is left to the command, which streams it. */
const LONGEST_CSV = 256 << 20;

export class Experiments {
  #form = new DesignForm();
  #run = create("button", "strong", "Run the experiment");
  #stop = button("Stop", () => this.#channel.stop());
  #bar = withAttributes(create("progress", ""), { "aria-label": "Runs done" });
  #status = withAttributes(create("p", "hint"), { role: "status" });
  #fault = withAttributes(create("p", "fault"), { role: "alert" });
  #results = create("div", "experiment-results");
  #context;
  #session;
  #channel;

  /**
   * @param {import("../../pane.js").PaneContext} context
   * @param {import("../live/session.js").Session} session the live run, whose settings an experiment shares
   */
  constructor(context, session) {
    this.#context = context;
    this.#session = session;
    this.#channel = new Channel("experiment", { signal: context.signal });
    this.#form.element.append(create("div", "experiment-actions", this.#run, this.#stop, this.#bar, this.#status), this.#fault);
    this.#form.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#chart());
    });
    this.element = create("div", "experiments", this.#form.element, this.#results);
    this.#showBusy(false);
  }

  /** Catches up with the live run. */
  refresh() {
    if (this.#session.scene) this.#form.suggest(this.#session.scene, this.#session.additions);
  }

  /** @param {() => Promise<void>} job is not started while another is under way */
  async #attempt(job) {
    if (!this.#stop.hidden) return;
    this.#fault.replaceChildren();
    this.#showBusy(true);
    try {
      await job();
    } catch (error) {
      setText(this.#status, error instanceof Stopped ? "Stopped." : "");
      if (!(error instanceof Stopped)) this.#explain(error);
    } finally {
      this.#showBusy(false);
    }
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    const hadFocus = (isBusy ? this.#run : this.#stop).matches(":focus");
    this.#run.hidden = isBusy;
    this.#stop.hidden = this.#bar.hidden = !isBusy;
    if (hadFocus) (isBusy ? this.#stop : this.#run).focus({ preventScroll: true });
  }

  /** @param {unknown} error */
  #explain(error) {
    const fault = error instanceof Failed ? error.diagnostics.find(({ severity }) => severity === "error") : undefined;
    if (fault?.code === NEEDS_SPRITES) {
      return this.#fault.append("These runs depend on the sizes of costumes. Choose the sprites folder with the Sprites button.");
    }
    this.#fault.append(...prose(describe(error)));
    if (fault?.file !== this.#context.file.name || fault.labels.length === 0) return;
    this.#context.report([fault]);
    this.#fault.append(" ", button("Show", () => this.#context.reveal(fault)));
  }

  async #chart() {
    const { source, sprites } = this.#context.file;
    const { spriteSize, despiteErrors } = this.#session.settings;
    const played = this.#form.repeatsPlay ? await this.#session.played() : undefined;
    const inputs = played && { name: "the stage", text: played.inputs };
    const request = { source, options: { ...this.#form.design, sprites: sprites.size > 0 ? new Map(sprites) : undefined, spriteSize, despiteErrors, inputs } };
    await this.#complete(request, "picture");
    const title = stem(source.name);
    const { cautions, page, svg } = await this.#channel.call("results", title);
    const { save } = this.#context;
    const saveTable = () => this.#attempt(async () => save(`${title}.csv`, await this.#complete(request, "csv")));
    const saves = [
      button("Table (CSV)", saveTable, { icon: "save" }),
      button("Picture (SVG)", () => save(`${title}.svg`, svg), { icon: "save" }),
      button("Page", () => save(`${title}.html`, page), { icon: "save" }),
    ];
    // The library has escaped the user's text in its page, and parsing runs no script.
    const charts = new DOMParser().parseFromString(page, "text/html").querySelector(".experiment") ?? "";
    const notes = create("div", "card padded hint", ...cautions.map((text) => create("p", "", ...prose(sentence(text)))));
    this.#results.replaceChildren(...(cautions.length > 0 ? [notes] : []), create("div", "experiment-actions", ...saves), charts);
    this.#results.scrollIntoView({ block: "start" });
  }

  /**
   * Makes every run, and gives what they print.
   * @param {Request} request
   * @param {"picture" | "csv"} output
   */
  async #complete({ source, options }, output) {
    this.#bar.removeAttribute("value");
    setText(this.#status, "");
    const runs = await this.#channel.call("start", source, { ...options, output });
    let printed = new Blob();
    for (let hasMore = true; hasMore; ) {
      const slice = await this.#channel.call("advance");
      hasMore = slice.hasMore;
      if (slice.output) printed = new Blob([printed, slice.output]);
      if (printed.size > LONGEST_CSV) throw new Error(`The table is larger than ${LONGEST_CSV >> 20} MiB. Take fewer runs or ticks, or use the command.`);
      Object.assign(this.#bar, { max: runs, value: slice.done });
      setText(this.#status, hasMore ? `${formatNumber(slice.done)} of ${counted(runs, "run")}` : `${counted(runs, "run")} done.`);
    }
    return printed;
  }
}
