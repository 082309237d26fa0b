// Turns the pointer events of a canvas into hovers, clicks, drags, pans and zooms.

import { pixelUnder } from "../../../../page/src/web/dom.js";

/**
 * @typedef {import("./camera.js").Point} Point
 *
 * @typedef {object} Drag follows one pointer that is down
 * @property {(pixel: Point) => void} move
 * @property {(how: "click" | "drag" | "cancel") => void} end
 *
 * @typedef {object} GestureHandlers
 * @property {(pixel: Point) => void} hover
 * @property {(pixel: Point, event: PointerEvent) => Drag | undefined} press a pointer has landed; with no `Drag` it pans
 * @property {(pixel: Point) => Drag | undefined} longPress a finger that would pan has kept still
 * @property {(pixel: Point) => void} click a pointer that would pan has lifted where it landed
 * @property {() => void} viewChanged
 */

/** A pointer that strays no further than this, in CSS pixels, has clicked and not dragged. */
const CLICK_SLACK = { mouse: 6, touch: 10 };
const LONG_PRESS_MILLISECONDS = 500;
const [MAIN_BUTTON, MIDDLE_BUTTON] = [0, 1];

export class Gestures {
  /** @type {Map<number, Point>} the pixel of each pointer that is down */
  #pointers = new Map();
  /** @type {Point | undefined} where the pointer landed, as long as this may be a click */
  #landing;
  /** @type {Drag | undefined} */
  #drag;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #canvas;
  #camera;
  #handlers;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {GestureHandlers} handlers
   */
  constructor(canvas, camera, handlers) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#handlers = handlers;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener("contextmenu", (event) => this.#pointers.size > 0 && event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Ends any drag. A pointer that is still down goes on to pan. */
  cancel() {
    this.#ruleOutClick();
    this.#drag?.end("cancel");
    this.#drag = undefined;
  }

  #ruleOutClick() {
    this.#landing = undefined;
    clearTimeout(this.#timer);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== MAIN_BUTTON && event.button !== MIDDLE_BUTTON) return;
    const pixel = pixelUnder(this.#canvas, event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    this.cancel();
    if (this.#pointers.size > 1 || event.button === MIDDLE_BUTTON) return;
    this.#landing = pixel;
    this.#drag = this.#handlers.press(pixel, event);
    if (this.#drag || event.pointerType !== "touch") return;
    this.#timer = setTimeout(() => {
      this.#drag = this.#handlers.longPress(pixel);
      if (this.#drag) this.#ruleOutClick();
    }, LONG_PRESS_MILLISECONDS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = pixelUnder(this.#canvas, event);
    const before = this.#pointers.get(event.pointerId);
    if (!before) return this.#handlers.hover(pixel);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    this.#pointers.set(event.pointerId, pixel);
    const slack = CLICK_SLACK[event.pointerType === "touch" ? "touch" : "mouse"] * devicePixelRatio;
    if (this.#landing && distance(pixel, this.#landing) > slack) this.#ruleOutClick();
    if (this.#drag) return this.#drag.move(pixel);
    if (other) this.#camera.zoom((distance(pixel, other) || 1) / (distance(before, other) || 1), { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 });
    this.#camera.pan((pixel.x - before.x) / this.#pointers.size, (pixel.y - before.y) / this.#pointers.size);
    this.#handlers.viewChanged();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") return this.cancel();
    const [drag, isClick] = [this.#drag, this.#landing !== undefined];
    this.#drag = undefined;
    this.#ruleOutClick();
    if (drag) drag.end(isClick ? "click" : "drag");
    else if (isClick) this.#handlers.click(pixelUnder(this.#canvas, event));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pixelUnder(this.#canvas, event));
    this.#handlers.viewChanged();
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
