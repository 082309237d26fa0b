// Which part of the world is on the canvas. Lengths are in the canvas's own pixels.

const LEAST_SCALE = 1 / 8;
const GREATEST_SCALE = 192;
/** From this many pixels a cell, cells are a whole number of pixels, so that their edges are sharp. */
const WHOLE_FROM = 4;
/** The cells that are shown on each side of a fitted area. */
const MARGIN = 1;

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 */

export class Camera {
  /** The place in the world that is at the middle of the canvas. */
  #middle = { x: 0, y: 0 };
  #wanted = 16;
  #pixelRatio = devicePixelRatio;
  /** @type {[Area, Point] | undefined} what was fitted, until the user pans or zooms */
  #fitted;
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

  get middleCell() {
    return { x: Math.floor(this.#middle.x), y: Math.floor(this.#middle.y) };
  }

  /** What `fit` must be given to show the same again. */
  get area() {
    const [width, height] = [this.#canvas.width, this.#canvas.height].map((pixels) => pixels / this.#wanted - 2 * MARGIN);
    return { x: this.#middle.x - width / 2, y: this.#middle.y - height / 2, width, height };
  }

  /** @param {Point} place */
  pixelOf(place) {
    const { origin, scale } = this;
    return { x: origin.x + place.x * scale, y: origin.y + place.y * scale };
  }

  /** @param {Point} cell */
  shows(cell) {
    const { x, y } = this.pixelOf(cell);
    return x > -this.scale && y > -this.scale && x < this.#canvas.width && y < this.#canvas.height;
  }

  /** Follows a change in the canvas's size. A view that the user chose keeps its middle and its zoom. */
  resized() {
    this.#wanted *= devicePixelRatio / this.#pixelRatio;
    this.#pixelRatio = devicePixelRatio;
    if (this.#fitted) this.fit(...this.#fitted);
  }

  /** @param {Point} pixel */
  cellUnder(pixel) {
    const { origin, scale } = this;
    return { x: Math.floor((pixel.x - origin.x) / scale), y: Math.floor((pixel.y - origin.y) / scale) };
  }

  /**
   * Shows these cells whole. If they are too far apart for that, it shows those round `fallback`.
   * @param {Area} area
   * @param {Point} fallback
   */
  fit(area, fallback) {
    const scale = Math.min(this.#canvas.width / (area.width + 2 * MARGIN), this.#canvas.height / (area.height + 2 * MARGIN));
    const fits = scale >= LEAST_SCALE;
    this.#wanted = Math.min(fits ? scale : 16 * devicePixelRatio, 64 * devicePixelRatio, GREATEST_SCALE);
    this.#middle = fits ? { x: area.x + area.width / 2, y: area.y + area.height / 2 } : { ...fallback };
    this.#fitted = [area, fallback];
  }

  /**
   * Drags the world by so many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.#fitted = undefined;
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
   * Pans just far enough to show a cell, and its neighbours if there is room.
   * @param {Point} cell
   */
  reveal(cell) {
    const { scale } = this;
    const { x, y } = this.pixelOf(cell);
    const shortfall = (/** @type {number} */ at, /** @type {number} */ size) => {
      const margin = Math.min(scale, (size - scale) / 2);
      return Math.max(0, margin - at) - Math.max(0, at + scale + margin - size);
    };
    this.pan(shortfall(x, this.#canvas.width), shortfall(y, this.#canvas.height));
  }
}
