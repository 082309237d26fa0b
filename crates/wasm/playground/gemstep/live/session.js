// The page's side of a live run. It gathers what the user asks for, and has one call in flight at a time.

import { Channel, Failed } from "../../worker/channel.js";
import { latest } from "../../worker/latest.js";

/** @import { Action, Addition, Settings, Update } from "./service.js" */
/** @typedef {ReturnType<typeof import("./service.js").start>} Started */

/**
 * @typedef {object} Listener
 * @property {(started: Started) => void} started a new run has taken the place of the last
 * @property {(update: Update) => void} updated
 * @property {(failure: Failed) => void} refused a run could not start, and any earlier one stays
 * @property {(failure: Failed) => void} failed the run cannot go on
 */

/** Ticks that the worker cannot keep up with are forgotten past this many. */
const MOST_TICKS_DUE = 60;

export class Session {
  /** @type {Settings} */
  settings = { seed: 1, despiteErrors: false };
  /** @type {Addition[]} the agents that the user has added, which each new run starts with */
  additions = [];
  /** @type {Started["scene"] | undefined} of the latest run */
  scene;
  /** Whether there is a run that can go on. */
  isLive = false;
  /** @type {Map<number, Addition>} the characters among the additions, by their ids in this run */
  #characters = new Map();
  /** @type {Action[]} */
  #actions = [];
  /** @type {Set<number>} the agents to release after the next tick */
  #releases = new Set();
  #ticks = 0;
  /** @type {number | undefined} */
  #chosen;
  #mustRestart = false;
  /** @type {import("../../document.js").Sprites | undefined} those that the worker has */
  #sprites;
  /** @type {{ name: string, settings: Settings } | undefined} what the worker's run started from */
  #origin;
  #send = latest(() => this.#exchange());
  #channel;
  #file;
  #listener;

  /**
   * @param {import("../../document.js").OpenDocument} file
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(file, signal, listener) {
    this.#channel = new Channel("gemstep", { signal });
    this.#file = file;
    this.#listener = listener;
  }

  /** @param {Partial<Settings>} [changes] */
  restart(changes) {
    this.settings = { ...this.settings, ...changes };
    this.#mustRestart = true;
    this.#send();
  }

  /** @param {number} ticks */
  advance(ticks) {
    this.#ticks = Math.min(this.#ticks + ticks, MOST_TICKS_DUE);
    this.#send();
  }

  /** Forgets the ticks that have not been sent, and asks for one more update. */
  halt() {
    this.#ticks = 0;
    this.#send();
  }

  /** @param {Action[]} actions */
  act(actions) {
    if (!this.isLive) return;
    for (const action of actions) {
      if (action.verb === "spawn") this.additions.push(action);
      if (action.verb === "remove") this.additions = this.additions.filter((addition) => addition !== this.#characters.get(action.id));
      this.#actions.push(action);
    }
    this.#send();
  }

  /**
   * Steers an agent with the next tick, in place of any steering that has not been sent.
   * @param {number} id
   * @param {{ x: number, y: number }} place
   */
  steer(id, { x, y }) {
    this.#releases.delete(id);
    this.#actions = this.#actions.filter((action) => !(action.verb === "steer" && action.id === id));
    if (this.isLive) this.#actions.push({ verb: "steer", id, x, y });
  }

  /**
   * Lets an agent move by itself again, once it has arrived where it was steered to.
   * @param {number} id
   */
  release(id) {
    this.#releases.add(id);
  }

  /** @param {number} id */
  isCharacter(id) {
    return this.#characters.has(id);
  }

  /** @param {number | undefined} id the agent that updates describe */
  choose(id) {
    this.#chosen = id;
    this.#send();
  }

  /** What has been played, and what it started from. */
  async played() {
    const origin = this.#origin;
    return origin && { ...origin, ...(await this.#channel.call("played")) };
  }

  async #exchange() {
    try {
      if (this.#mustRestart) await this.#start();
      if (this.#origin) await this.#advance();
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      // The worker may have been ended, and its state with it.
      this.#origin = this.#sprites = undefined;
      this.isLive = false;
      this.#listener.failed(error);
    }
  }

  async #start() {
    this.#mustRestart = false;
    const { settings } = this;
    const { source, sprites } = this.#file;
    if (sprites !== this.#sprites) await this.#channel.call("useSprites", (this.#sprites = sprites));
    let started;
    try {
      started = await this.#channel.call("start", source, settings);
    } catch (error) {
      if (!(error instanceof Failed) || error.diagnostics.length === 0) throw error;
      return this.#listener.refused(error);
    }
    const names = started.scene.blueprints.map(({ name }) => name);
    this.additions = this.additions.filter(({ blueprint }) => names.includes(blueprint));
    this.scene = started.scene;
    this.#origin = { name: source.name, settings };
    this.#actions = [...this.additions];
    this.#ticks = 0;
    this.#chosen = undefined;
    this.#characters.clear();
    this.#releases.clear();
    this.isLive = true;
    this.#listener.started(started);
  }

  async #advance() {
    const [actions, ticks] = this.isLive ? [this.#actions, this.#ticks] : [[], 0];
    [this.#actions, this.#ticks] = [[], 0];
    if (ticks > 0) {
      for (const id of this.#releases) this.#actions.push({ verb: "release", id });
      this.#releases.clear();
    }
    const update = await this.#channel.call("advance", actions, ticks, this.#chosen);
    actions.forEach((action, index) => {
      const id = update.characters[index];
      if (action.verb === "spawn" && id !== undefined) this.#characters.set(id, action);
    });
    this.isLive &&= !update.isOver && update.faults.length === 0;
    this.#listener.updated(update);
    if (update.faults.length > 0) this.#listener.failed(new Failed(update.faults[0].message, update.faults));
  }
}
