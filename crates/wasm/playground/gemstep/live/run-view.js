// One run on show: its stage, its characters, its populations and its charts. A new run gets a new one.

import { Charts } from "../../../../gemstep/src/render/web/charts.js";
import { PopulationList } from "../../../../gemstep/src/render/web/population.js";
import { StageView } from "../../../../gemstep/src/render/web/stage.js";
import { withAttributes } from "../../../../page/src/web/dom.js";
import { button } from "../../shell/widgets.js";
import { Steering } from "./steering.js";

/** While a run plays, its charts are drawn this often. */
const CHART_MILLISECONDS = 200;
/** Characters are added within this share of the stage, about its middle. */
const CHARACTER_SPREAD = 0.4;

export class RunView {
  /** @type {number | undefined} the id of the agent that the user has chosen */
  chosen;
  #chartedAt = -Infinity;
  #session;
  #scene;
  #isPlaying;
  #steering;
  #stage;
  #population;
  #charts;

  /**
   * @param {Record<"stage" | "characters" | "population" | "charts", HTMLElement>} hosts
   * @param {import("./session.js").Session} session
   * @param {import("./session.js").Started["scene"]} scene
   * @param {{ isPlaying: () => boolean, openCharts?: string[] }} options
   */
  constructor(hosts, session, scene, { isPlaying, openCharts }) {
    this.#session = session;
    this.#scene = scene;
    this.#isPlaying = isPlaying;
    this.#steering = new Steering(session, scene, isPlaying);
    this.#stage = new StageView(hosts.stage, scene, {
      choose: (id) => this.#click(id),
      grab: (ids, place) => this.#steering.grab(ids, place),
    });
    this.#population = new PopulationList(hosts.population, scene.blueprints, scene.series, (blueprint) => this.chooseNext(1, blueprint));
    this.#charts = new Charts(hosts.charts, scene.blueprints, scene.series, { open: openCharts });
    const add = (/** @type {string} */ name) => button(name, () => this.#addCharacter(name), { icon: "plus", title: `Add one ${name} to steer` });
    hosts.characters.replaceChildren(...scene.steerable.map((name) => withAttributes(add(name), { "aria-label": `Add one ${name} to steer` })));
    this.#listenToKeys();
  }

  get openCharts() {
    return this.#charts.openTitles;
  }

  get canvas() {
    return this.#stage.canvas;
  }

  /** @returns {"none" | "plain" | "steerable"} */
  get choice() {
    return this.chosen === undefined ? "none" : this.#steering.steerable(this.chosen) ? "steerable" : "plain";
  }

  /** @param {import("./service.js").Update} update */
  show({ frame, characters }) {
    this.#steering.figures = frame.figures;
    this.#stage.show(frame);
    // A character that has just been added is chosen, but not one that the run starts with.
    const added = this.#chartedAt > -Infinity ? characters.filter((id) => id !== undefined).at(-1) : undefined;
    if (added !== undefined) this.#choose(added);
    if (this.#isPlaying() && performance.now() < this.#chartedAt + CHART_MILLISECONDS) return;
    this.#chartedAt = performance.now();
    this.#charts.append(frame.tick, frame.values);
    this.#population.show(frame.values);
    this.#stage.sprites.decoded.then(() => this.#population.showCostumes(frame.figures, this.#stage.sprites));
  }

  /**
   * Chooses the agent after or before the chosen one.
   * @param {1 | -1} way
   * @param {number} [blueprint] to stay within
   */
  chooseNext(way, blueprint) {
    const figures = this.#steering.figures.filter((figure) => (blueprint ?? figure.blueprint) === figure.blueprint);
    const at = figures.findIndex(({ id }) => id === this.chosen);
    this.#choose(figures.at(at < 0 ? Math.min(way, 0) : (at + way) % figures.length)?.id);
  }

  /**
   * Adds agents all over the stage, which follow their scripts.
   * @param {string} blueprint
   * @param {number} count
   */
  scatter(blueprint, count) {
    this.#session.act(Array.from({ length: count }, () => ({ verb: "spawn", blueprint, ...this.#somewhere(1), isSteered: false })));
  }

  unmount() {
    for (const part of [this.#stage, this.#population, this.#charts]) part.unmount();
  }

  /** @param {string} blueprint */
  #addCharacter(blueprint) {
    this.#session.act([{ verb: "spawn", blueprint, ...this.#somewhere(CHARACTER_SPREAD), isSteered: true }]);
    this.canvas.focus({ preventScroll: true });
  }

  /** @param {number} share of the stage's sides, about its middle */
  #somewhere(share) {
    const { left, top, width, height } = this.#scene.stage;
    const along = () => 0.5 + (Math.random() - 0.5) * share;
    return { x: Math.round(left + width * along()), y: Math.round(top + height * along()) };
  }

  /** @param {number | undefined} id */
  #choose(id) {
    this.#steering.keysDone();
    this.chosen = id;
    this.#stage.choose(id);
    this.#session.choose(id);
  }

  /** @param {number | undefined} id */
  #click(id) {
    this.#choose(id);
    if (id !== undefined) this.#session.act([{ verb: "click", id }]);
  }

  #listenToKeys() {
    const label = "The stage. N and P choose an agent, Enter clicks it, and the arrow keys steer a character.";
    const canvas = withAttributes(this.canvas, { tabindex: 0, role: "application", "aria-label": label });
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.repeat) this.#click(this.chosen);
      else this.#steering.keyDown(event, this.chosen);
    });
    canvas.addEventListener("keyup", () => this.#steering.keysDone());
    canvas.addEventListener("blur", () => this.#steering.keysDone());
  }
}
