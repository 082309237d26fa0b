// The tab on which a project runs: joins the session to the stage, the player and the cards.

import { decode } from "dslc";
import { STAGE_SPEEDS, TICKS_A_SECOND } from "../../../../gemstep/src/render/web/stage.js";
import { readout } from "../../../../page/src/web/controls.js";
import { create, formatNumber, setFacts, setText, withAttributes } from "../../../../page/src/web/dom.js";
import { Player } from "../../../../page/src/web/player.js";
import { button, field } from "../../shell/widgets.js";
import { inputsFile, seedOf } from "./inputs-file.js";
import { Notice } from "./notice.js";
import { AddForm, Inspector, Log, card, factsOf } from "./panels.js";
import { RunView } from "./run-view.js";
import { Session } from "./session.js";

/** A run starts again once the text has been still for this long. */
const TYPING_MILLISECONDS = 400;

export class LiveRun {
  #hosts = {
    stage: create("div", "live-stage"),
    characters: withAttributes(create("div", "live-characters"), { role: "group", "aria-label": "Characters to steer" }),
    population: create("div", ""),
    charts: create("div", "live-charts"),
  };
  #tick = readout("Tick");
  #status = withAttributes(create("p", "live-status"), { role: "status" });
  #nextRound = button("Next round", () => this.#endRound());
  #global = create("dl", "facts");
  #globalCard = card("Global", this.#global);
  #inspector = new Inspector({ next: (way) => this.#view?.chooseNext(way), remove: () => this.#removeChosen() });
  #addForm = new AddForm({ add: (blueprint, count) => this.#view?.scatter(blueprint, count), clear: () => this.#clearAdditions() });
  /** @type {RunView | undefined} */
  #view;
  /** Whether the next run plays as soon as it has started. */
  #playsNext = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #context;
  #notice;
  #log;
  #player;

  /** @param {import("../../pane.js").PaneContext} context */
  constructor(context) {
    const toolbar = create("div", "toolbar");
    this.#context = context;
    this.session = new Session(context.file, context.signal, {
      started: (started) => this.#start(started),
      updated: (update) => this.#show(update),
      refused: (failure) => this.#notice.refused(failure, this.#view !== undefined),
      failed: (failure) => {
        this.#stop();
        this.#notice.failed(failure);
      },
    });
    this.#notice = new Notice(context, this.session);
    this.#log = new Log(context.reveal);
    this.#player = new Player(toolbar, {
      speeds: STAGE_SPEEDS,
      speed: TICKS_A_SECOND,
      advance: (ticks) => this.#play(ticks),
      forward: () => this.session.advance(1),
      reset: () => {
        this.#playsNext = false;
        this.session.restart();
      },
      paused: () => this.session.halt(),
    });
    toolbar.append(this.#tick.element);
    /** For the caller to place: how the run stands, and the way to its next round. */
    this.progress = create("div", "live-progress", this.#status, this.#nextRound);
    const population = card("Population", this.#hosts.population, this.#addForm.element);
    const cards = create("div", "live-cards", this.#inspector.element, this.#hosts.charts, population, this.#globalCard, this.#recordingCard(), this.#log.element);
    this.element = create("div", "live-run", create("div", "live-main", this.#notice.element, this.#hosts.stage, this.#hosts.characters, toolbar), cards);
    this.#nextRound.hidden = this.#globalCard.hidden = true;
    this.#followFile();
    this.session.restart();
  }

  pause() {
    this.#playsNext = false;
    this.#player.pause();
  }

  #followFile() {
    const { file, signal } = this.#context;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    file.subscribe(({ kind }) => {
      clearTimeout(timer);
      if (kind === "sprites") this.session.restart({ spriteSize: undefined });
      else timer = setTimeout(() => this.session.restart(), TYPING_MILLISECONDS);
    }, signal);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      this.#player.unmount();
      this.#view?.unmount();
    });
  }

  /** @param {number} ticks */
  #play(ticks) {
    if (this.session.isLive) return this.session.advance(ticks);
    this.#stop();
    this.session.restart();
  }

  /** Stops a run that cannot go on. If it was playing, so will the next. */
  #stop() {
    this.#playsNext ||= this.#player.playing;
    this.#player.pause();
  }

  /** @param {import("./session.js").Started} started */
  #start({ scene, warnings }) {
    const [openCharts, hadFocus] = [this.#view?.openCharts, this.#view?.canvas.matches(":focus")];
    this.#view?.unmount();
    this.#view = new RunView(this.#hosts, this.session, scene, { isPlaying: () => this.#player.playing, openCharts });
    if (hadFocus) this.#view.canvas.focus({ preventScroll: true });
    this.#addForm.offer(scene.blueprints.map(({ name }) => name));
    this.#log.clear();
    this.#notice.started(warnings);
    if (this.#playsNext) this.#player.play();
    this.#playsNext = false;
  }

  /** @param {import("./service.js").Update} update */
  #show(update) {
    if (!this.session.isLive) this.#stop();
    this.#view?.show(update);
    this.#inspector.show(update.agent, this.#view?.choice ?? "none");
    this.#addForm.show(this.session.additions.length > 0);
    this.#log.add(update.log);
    setText(this.#tick.output, formatNumber(update.frame.tick));
    setFacts(this.#global, factsOf(update.global));
    this.#globalCard.hidden = this.#global.children.length === 0;
    const rounds = this.session.scene?.rounds ?? 0;
    const round = update.round === undefined ? "" : `Round ${update.round + 1} of ${rounds}`;
    setText(this.#status, update.isOver ? "The last round is over" : round);
    this.#nextRound.hidden = !round || !this.session.isLive;
    setText(this.#nextRound, update.round === rounds - 1 ? "End round" : "Next round");
    this.#hosts.stage.classList.toggle("live-empty", update.frame.figures.length === 0);
  }

  /** A round ends with a tick. */
  #endRound() {
    this.session.act([{ verb: "next_round" }]);
    this.session.advance(1);
  }

  #removeChosen() {
    const id = this.#view?.chosen;
    if (id !== undefined) this.session.act([{ verb: "remove", id }]);
    this.#view?.canvas.focus({ preventScroll: true });
  }

  #clearAdditions() {
    this.session.additions = [];
    this.session.restart();
  }

  #recordingCard() {
    const seed = withAttributes(create("input", ""), { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, value: this.session.settings.seed, required: "" });
    seed.addEventListener("change", () => seed.reportValidity() && this.session.restart({ seed: seed.valueAsNumber }));
    const save = async () => {
      const played = await this.session.played();
      if (!played) return this.#context.notify("Nothing has been played yet.");
      const { name, text } = inputsFile(played);
      this.#context.save(name, text);
    };
    const repeat = async () => {
      const chosen = await this.#context.pick(".geminputs,.txt");
      if (!chosen) return;
      const text = decode({ name: chosen.name, text: new Uint8Array(await chosen.arrayBuffer()) });
      const recorded = seedOf(text);
      if (recorded !== undefined) seed.valueAsNumber = recorded;
      this.session.additions = [];
      this.session.restart({ inputs: { name: chosen.name, text }, seed: recorded ?? this.session.settings.seed });
    };
    return card(
      "Repeat this run",
      create("p", "hint", "The same seed and the same inputs give the same run, here and with the command."),
      create("div", "live-recording", field("Seed", seed), button("Save inputs", save, { icon: "save" }), button("Open inputs", repeat, { icon: "file" })),
    );
  }
}
