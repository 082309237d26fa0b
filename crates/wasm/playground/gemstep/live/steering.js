// Turns drags and arrow keys on the stage into actions on the characters that people may steer.

import { ARROWS } from "../../../../page/src/web/dom.js";

/** @typedef {{ x: number, y: number }} Place */

/** How far an arrow key steers, as a share of the stage's longer side. With Shift it goes five times as far. */
const KEY_STRIDE = 1 / 80;

export class Steering {
  /** @type {import("../../../../gemstep/src/render/web/figures.js").Figure[]} those on show */
  figures = [];
  /** @type {Set<number>} the agents that a pointer has */
  #dragged = new Set();
  /** @type {({ id: number } & Place) | undefined} where the keys have sent an agent */
  #keyed;
  #session;
  #scene;
  #isPlaying;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./session.js").Started["scene"]} scene
   * @param {() => boolean} isPlaying
   */
  constructor(session, scene, isPlaying) {
    this.#session = session;
    this.#scene = scene;
    this.#isPlaying = isPlaying;
  }

  /**
   * The figure of an agent, if people may steer it.
   * @param {number | undefined} id
   */
  steerable(id) {
    const { steerable, blueprints } = this.#scene;
    const figure = this.figures.find((each) => each.id === id);
    return figure && steerable.includes(blueprints[figure.blueprint].name) ? figure : undefined;
  }

  /**
   * Takes the first of some agents that may be steered and that no other pointer has.
   * @param {number[]} ids
   * @param {Place} landing
   */
  grab(ids, landing) {
    const figure = ids.map((id) => this.steerable(id)).find((each) => each && !this.#dragged.has(each.id));
    if (!figure) return undefined;
    let hasMoved = false;
    this.#dragged.add(figure.id);
    return {
      move: (/** @type {Place} */ { x, y }) => {
        hasMoved = true;
        this.#send(figure.id, { x: figure.x + x - landing.x, y: figure.y + y - landing.y });
      },
      end: () => {
        this.#dragged.delete(figure.id);
        if (hasMoved) this.#letGo(figure.id);
      },
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number | undefined} id the chosen agent
   */
  keyDown(event, id) {
    const way = ARROWS.get(event.key);
    const from = this.#keyed?.id === id ? this.#keyed : this.steerable(id);
    if (!way || !from || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { width, height } = this.#scene.stage;
    const stride = Math.max(width, height) * KEY_STRIDE * (event.shiftKey ? 5 : 1);
    this.#keyed = { id: from.id, ...this.#send(from.id, { x: from.x + way.x * stride, y: from.y + way.y * stride }) };
  }

  /** Ends any steering by keys. */
  keysDone() {
    if (this.#keyed) this.#letGo(this.#keyed.id);
    this.#keyed = undefined;
  }

  /**
   * @param {number} id
   * @param {Place} wanted
   * @returns {Place} the nearest place on the stage
   */
  #send(id, wanted) {
    const { left, top, width, height } = this.#scene.stage;
    const within = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ size) => Math.round(Math.min(Math.max(value, least), least + size) * 10) / 10;
    const place = { x: within(wanted.x, left, width), y: within(wanted.y, top, height) };
    // A steered agent arrives at the end of a tick, and a paused run has none.
    if (!this.#isPlaying()) this.#session.act([{ verb: "move", id, ...place }]);
    else this.#session.steer(id, place);
    return place;
  }

  /**
   * A character that the user added waits where it is left. Any other goes back to its script.
   * @param {number} id
   */
  #letGo(id) {
    if (!this.#session.isCharacter(id)) this.#session.release(id);
  }
}
