// What a pointer or the keyboard does on the canvas: pan, zoom, point, press buttons and move shuttles.

import { ARROWS } from "../../../../page/src/web/dom.js";

/** @typedef {import("./camera.js").Point} Point */

/** A pointer that strays no further than this, in CSS pixels, has clicked and not dragged. */
const CLICK_SLACK = 6;

export class Hands {
  /** @type {Point | undefined} the cell that is pointed at */
  cursor;
  /** @type {{ shuttle: number, grip: Point } | undefined} the shuttle in hand, and its cell that is held, as the file has it */
  held;
  /** @type {Map<number, Point>} the pixel of each pointer that is down */
  #pointers = new Map();
  #travelled = 0;
  #canvas;
  #model;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./model.js").Model} model
   * @param {import("./camera.js").Camera} camera
   * @param {() => void} changed
   */
  constructor(canvas, model, camera, changed) {
    this.#canvas = canvas;
    this.#model = model;
    this.#camera = camera;
    /**
     * @template {keyof HTMLElementEventMap} Type
     * @param {Type} type
     * @param {(event: HTMLElementEventMap[Type]) => void} handle
     */
    const on = (type, handle) => {
      const listener = (/** @type {HTMLElementEventMap[Type]} */ event) => {
        handle(event);
        changed();
      };
      canvas.addEventListener(type, listener, { passive: false });
    };
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => this.#up(event));
    on("keydown", (event) => this.#key(event));
    on("blur", () => (this.held = undefined));
    on("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), this.#pixelOf(event));
    });
  }

  /** Brings the shuttle in hand as near to the cursor as it can slide. */
  pull() {
    if (!this.held || !this.cursor) return;
    const { shuttle, grip } = this.held;
    for (let moved = true; moved; ) {
      const offset = this.#model.offset(shuttle);
      const [x, y] = [Math.sign(this.cursor.x - grip.x - offset.x), Math.sign(this.cursor.y - grip.y - offset.y)];
      moved = (x !== 0 && this.#model.nudge(shuttle, { x, y: 0 })) || (y !== 0 && this.#model.nudge(shuttle, { x: 0, y }));
    }
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const pixel = this.#pixelOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    const alone = this.#pointers.size === 1;
    this.#travelled = alone ? 0 : Infinity;
    this.cursor = this.#camera.cellUnder(pixel);
    this.held = alone ? this.#shuttleAt(this.cursor) : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = this.#pixelOf(event);
    const before = this.#pointers.get(event.pointerId);
    if (!before) this.held = undefined;
    if (before) {
      const [x, y] = [pixel.x - before.x, pixel.y - before.y];
      const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
      this.#pointers.set(event.pointerId, pixel);
      this.#travelled += Math.hypot(x, y) / devicePixelRatio;
      if (other) {
        const reach = (/** @type {Point} */ point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
        this.#camera.zoom(reach(pixel) / reach(before), { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 });
      }
      if (!this.held) this.#camera.pan(x / this.#pointers.size, y / this.#pointers.size);
    }
    this.cursor = this.#camera.cellUnder(pixel);
    this.pull();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && this.#travelled <= CLICK_SLACK) {
      this.#toggleButton();
      const shuttle = this.held?.shuttle;
      if (shuttle !== undefined) [...ARROWS.values()].some((way) => this.#model.nudge(shuttle, way));
    }
    this.held = undefined;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = ARROWS.get(event.key);
    if (!(way || event.key === "Enter" || event.key === "Escape") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cursor = (this.cursor ??= this.#camera.cellUnder({ x: this.#canvas.width / 2, y: this.#canvas.height / 2 }));
    if (way) {
      const cells = event.shiftKey ? 10 : 1;
      this.cursor = { x: cursor.x + way.x * cells, y: cursor.y + way.y * cells };
      this.pull();
      if (this.held) {
        const offset = this.#model.offset(this.held.shuttle);
        this.cursor = { x: this.held.grip.x + offset.x, y: this.held.grip.y + offset.y };
      }
      this.#camera.reveal(this.cursor);
    } else if (this.held || event.key === "Escape") {
      this.held = undefined;
    } else {
      this.#toggleButton();
      this.held = this.#shuttleAt(cursor);
    }
  }

  #toggleButton() {
    const button = this.cursor && this.#model.buttonAt(this.#model.cellAt(this.cursor.x, this.cursor.y));
    if (button !== undefined) this.#model.press(button, !this.#model.pressed[button]);
  }

  /** @param {Point} place */
  #shuttleAt(place) {
    const shuttle = this.#model.occupants[this.#model.cellAt(place.x, place.y)] ?? -1;
    if (shuttle < 0) return undefined;
    const offset = this.#model.offset(shuttle);
    return { shuttle, grip: { x: place.x - offset.x, y: place.y - offset.y } };
  }

  /** @param {MouseEvent} event */
  #pixelOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    const ratio = this.#canvas.width / box.width;
    return { x: (event.clientX - box.left) * ratio, y: (event.clientY - box.top) * ratio };
  }
}
