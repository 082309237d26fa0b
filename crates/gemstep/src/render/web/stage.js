// A stage on a canvas: shows one frame of a run, and says which agents are clicked or dragged.

import { iconButton } from "../../../../page/src/web/controls.js";
import { contextOf, create, keepSharp, pixelUnder, withAttributes } from "../../../../page/src/web/dom.js";
import { FigurePainter, boundsOf } from "./figures.js";
import { Sprites } from "./sprites.js";

/**
 * @typedef {import("./figures.js").Area} Area
 * @typedef {import("./figures.js").Figure} Figure
 * @typedef {{ x: number, y: number }} Place on the stage
 *
 * @typedef {object} StageScene all that stays the same through a run
 * @property {Area} stage
 * @property {string} color
 * @property {import("./figures.js").Marker[]} blueprints
 *
 * @typedef {object} StageFrame
 * @property {Area} view takes in what stands just off the stage
 * @property {Figure[]} figures in order of creation
 * @property {{ tick: number, texts: string[] } | null} [messages] the latest that the project has shown
 * @property {import("./sprites.js").SpriteBatch} [newSprites] those that no earlier frame had
 *
 * @typedef {object} StageActions
 * @property {(id: number | undefined, place: Place) => void} choose a click, on an agent or beside them all
 * @property {(ids: number[], place: Place) => { move(place: Place): void, end(): void } | undefined} [grab]
 *   A pointer has landed on these agents, smallest first. To drag one, give what follows the pointer.
 */

/** How near to a small agent a click must be, in CSS pixels. */
const CLICK_REACH = 12;

export const TICKS_A_SECOND = 30;
/** The speeds that a player offers for a run. @type {[number, string][]} */
export const STAGE_SPEEDS = [0.1, 0.5, 1, 2, 5, 20].map((times) => [times * TICKS_A_SECOND, `${times}×`]);

export class StageView {
  canvas = withAttributes(create("canvas", ""), { role: "img", "aria-label": "The stage" });
  sprites = new Sprites();
  #texts = withAttributes(create("div", ""), { role: "status" });
  #messageBox = create("div", "stage-messages", this.#texts, iconButton("close", "Close the message", () => (this.#messageBox.hidden = true)));
  #element = create("div", "view", this.canvas, this.#messageBox);
  /** The tick and texts in the message box. */
  #messages = "";
  /** @type {StageFrame} */
  #frame;
  /** @type {Figure[]} what is on show, from back to front */
  #shown = [];
  /** @type {number | undefined} */
  #chosen;
  #scene;
  #painter;
  #stopResizing;

  /**
   * Fills `host`, which must have a height, with an empty stage.
   * @param {HTMLElement} host
   * @param {StageScene} scene
   * @param {StageActions} actions
   */
  constructor(host, scene, actions) {
    host.append(this.#element);
    this.#scene = scene;
    this.#frame = { view: scene.stage, figures: [] };
    this.#painter = new FigurePainter(contextOf(this.canvas), scene.blueprints, this.sprites);
    this.#stopResizing = keepSharp(this.canvas, () => this.#draw());
    this.#listen(actions);
    this.show(this.#frame);
  }

  /** @param {StageFrame} frame */
  show(frame) {
    this.#frame = frame;
    const isSeen = (/** @type {Figure} */ { opacity, label, meter, graph }) => opacity !== 0 || label || meter || graph;
    this.#shown = frame.figures.filter(isSeen).sort((a, b) => (a.layer ?? 0) - (b.layer ?? 0));
    if (frame.newSprites) this.sprites.add(frame.newSprites).then(() => this.#draw());
    this.#showMessages(frame.messages ?? null);
    this.#draw();
  }

  /** @param {number | undefined} id the agent to ring, in this frame and later ones */
  choose(id) {
    this.#chosen = id;
    this.#draw();
  }

  /**
   * The place on the stage that is under a pointer.
   * @param {MouseEvent} event
   * @returns {Place}
   */
  placeUnder(event) {
    const { x, y } = this.#transform.inverse().transformPoint(pixelUnder(this.canvas, event));
    return { x, y };
  }

  unmount() {
    this.#stopResizing();
    this.#element.remove();
  }

  /** From the stage's coordinates to the canvas's pixels. */
  get #transform() {
    const { canvas } = this;
    const { left, top, width, height } = this.#frame.view;
    const scale = Math.min(canvas.width / width, canvas.height / height);
    return new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).scale(scale).translate(-left - width / 2, -top - height / 2);
  }

  #draw() {
    const context = contextOf(this.canvas);
    const { stage, color } = this.#scene;
    const transform = this.#transform;
    context.resetTransform();
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.setTransform(transform);
    context.fillStyle = color;
    context.fillRect(stage.left, stage.top, stage.width, stage.height);
    this.#painter.paint(this.#shown, transform, this.#frame.figures.find(({ id }) => id === this.#chosen));
  }

  /**
   * Messages stay until they are closed, or others come.
   * @param {StageFrame["messages"]} messages
   */
  #showMessages(messages) {
    const key = JSON.stringify(messages);
    if (key === this.#messages) return;
    this.#messages = key;
    this.#messageBox.hidden = !messages;
    this.#texts.replaceChildren(...(messages?.texts ?? []).map((text) => create("p", "", text)));
  }

  /** @param {StageActions} actions */
  #listen({ choose, grab }) {
    const { canvas } = this;
    /** @type {Map<number, NonNullable<ReturnType<NonNullable<StageActions["grab"]>>>>} the drag of each pointer */
    const drags = new Map();
    const drop = (/** @type {PointerEvent} */ { pointerId }) => {
      drags.get(pointerId)?.end();
      drags.delete(pointerId);
    };
    /** @type {PointerEvent | undefined} where a drag began, until another pointer lands */
    let landing;
    const endsDrag = (/** @type {MouseEvent} */ { x, y }) => landing && Math.hypot(x - landing.x, y - landing.y) > CLICK_REACH / 2;
    if (grab) canvas.style.touchAction = "none";
    canvas.addEventListener("click", (event) => endsDrag(event) || choose(this.#agentsUnder(event)[0], this.placeUnder(event)));
    canvas.addEventListener("pointerdown", (event) => {
      const drag = event.button === 0 && grab?.(this.#agentsUnder(event), this.placeUnder(event));
      landing = drag ? event : undefined;
      if (!drag) return;
      canvas.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, drag);
    });
    canvas.addEventListener("pointermove", (event) => {
      const drag = drags.get(event.pointerId);
      drag?.move(this.placeUnder(event));
      canvas.style.cursor = drag ? "grabbing" : this.#agentsUnder(event).length > 0 ? "pointer" : "";
    });
    canvas.addEventListener("pointerup", drop);
    canvas.addEventListener("pointercancel", drop);
  }

  /**
   * The ids of the agents under a pointer. The smallest is first, so that a backdrop never hides what stands on it.
   * @param {MouseEvent} event
   */
  #agentsUnder(event) {
    const place = this.placeUnder(event);
    const reach = (CLICK_REACH * devicePixelRatio) / this.#transform.a;
    const hits = this.#shown.flatMap((figure) => {
      const { left, top, width, height } = boundsOf(figure);
      const [x, y] = [Math.abs(place.x - figure.x - left - width / 2), Math.abs(place.y - figure.y - top - height / 2)];
      const isUnder = x <= Math.max(width / 2, reach) && y <= Math.max(height / 2, reach);
      return isUnder ? [{ id: figure.id, cost: width * height + Math.hypot(x, y) }] : [];
    });
    return hits.reverse().sort((a, b) => a.cost - b.cost).map(({ id }) => id);
  }
}
