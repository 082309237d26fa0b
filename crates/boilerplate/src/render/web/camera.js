// Which part of the world is on the canvas. Lengths are in the canvas's own pixels.

const LEAST_SCALE = 1 / 8;
const GREATEST_SCALE = 192;
/** From this many pixels a cell, cells are a whole number of pixels, so that their edges are sharp. */
const WHOLE_FROM = 4;

/** @typedef {{ x: number, y: number }} Point */

export class Camera {
  /** The place in the world that is at the middle of the canvas. */
  #middle = { x: 0, y: 0 };
  #wanted = 16;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** Pixels a cell. */
  get scale() {
    return this.#wanted < WHOLE_FROM ? this.#wanted : Math.floor(this.#wanted);
  }

  /** The pixel at which the world's origin lies. */
  get origin() {
    const { width, height } = this.#canvas;
    return { x: Math.round(width / 2 - this.#middle.x * this.scale), y: Math.round(height / 2 - this.#middle.y * this.scale) };
  }

  /** @param {Point} pixel */
  cellUnder(pixel) {
    const { origin, scale } = this;
    return { x: Math.floor((pixel.x - origin.x) / scale), y: Math.floor((pixel.y - origin.y) / scale) };
  }

  /**
   * Shows these cells whole. If they are too far apart for that, it shows those round `fallback`.
   * @param {{ x: number, y: number, width: number, height: number }} area
   * @param {Point} fallback
   */
  fit(area, fallback) {
    const scale = Math.min(this.#canvas.width / (area.width + 2), this.#canvas.height / (area.height + 2));
    const fits = scale >= LEAST_SCALE;
    this.#wanted = Math.min(fits ? scale : 16 * devicePixelRatio, 64 * devicePixelRatio, GREATEST_SCALE);
    this.#middle = fits ? { x: area.x + area.width / 2, y: area.y + area.height / 2 } : { ...fallback };
  }

  /**
   * Drags the world by so many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.#middle.x -= x / this.scale;
    this.#middle.y -= y / this.scale;
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the pixel that stays in place
   */
  zoom(factor, about) {
    const x = about ? about.x - this.#canvas.width / 2 : 0;
    const y = about ? about.y - this.#canvas.height / 2 : 0;
    this.pan(-x, -y);
    this.#wanted = Math.min(Math.max(this.#wanted * factor, LEAST_SCALE), GREATEST_SCALE);
    this.pan(x, y);
  }

  /**
   * Pans just far enough to show a cell.
   * @param {Point} cell
   */
  reveal(cell) {
    const { origin, scale } = this;
    const shortfall = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(0, scale - at) - Math.max(0, at + 2 * scale - size);
    this.pan(shortfall(origin.x + cell.x * scale, this.#canvas.width), shortfall(origin.y + cell.y * scale, this.#canvas.height));
  }
}
