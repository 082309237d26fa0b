// Paints the cells in view. Each look is drawn once as a stamp, and a cell is stamped again only when
// its look changes, so a frame costs little more than asking for the pressures.

import { contextOf } from "../../../../page/src/web/dom.js";

export class Painter {
  #context;
  #scene;
  #camera;
  /** Each ink as a pixel. */
  #inks;
  #image = new ImageData(1, 1);
  /** @type {Map<number, Uint32Array>} the pixels of each look, at the present scale */
  #stamps = new Map();
  /** The look that the image shows for each cell, or -1. */
  #shown;
  /** The size, origin and scale of the image. */
  #framing = "";
  #side = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./scene.js").Scene} scene
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, scene, camera) {
    this.#context = contextOf(canvas);
    this.#scene = scene;
    this.#camera = camera;
    this.#shown = new Int32Array(scene.xs.length);
    const bytes = scene.data.inks.flatMap(({ color }) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)).concat(255));
    this.#inks = new Uint32Array(new Uint8Array(bytes).buffer);
  }

  paint() {
    const { width, height } = this.#context.canvas;
    const { origin, scale } = this.#camera;
    let changed = this.#reframe([width, height, origin.x, origin.y, scale].join());
    const pixels = new Uint32Array(this.#image.data.buffer);
    const side = this.#side;
    const first = this.#camera.cellUnder({ x: 0, y: 0 });
    const last = this.#camera.cellUnder({ x: width - 1, y: height - 1 });
    // Where a pixel covers several rows or columns, one of them stands for the rest.
    const stride = Math.max(1, Math.floor(1 / scale));
    for (let y = first.y - (first.y % stride); y <= last.y; y += stride) {
      const top = Math.floor(origin.y + y * scale);
      const rows = Math.min(Math.max(1, Math.floor(origin.y + (y + stride) * scale) - top), side, height - top);
      const [start, end] = this.#scene.span(y, first.x, last.x + 1);
      for (let cell = start; cell < end; cell++) {
        const x = this.#scene.xs[cell];
        const look = x % stride === 0 ? this.#lookOf(cell) : -1;
        if (look === this.#shown[cell]) continue;
        this.#shown[cell] = look;
        changed = true;
        const stamp = this.#stampOf(look);
        const left = Math.floor(origin.x + x * scale);
        const columns = Math.min(Math.max(1, Math.floor(origin.x + (x + stride) * scale) - left), side, width - left);
        for (let row = Math.max(0, -top); row < rows; row++) {
          const [from, to] = [row * side, (top + row) * width + left];
          for (let column = Math.max(0, -left); column < columns; column++) pixels[to + column] = stamp[from + column];
        }
      }
    }
    if (changed) this.#context.putImageData(this.#image, 0, 0);
  }

  /**
   * Starts from bare rock if the view has changed.
   * @param {string} framing
   * @returns {boolean} whether it has
   */
  #reframe(framing) {
    if (framing === this.#framing) return false;
    this.#framing = framing;
    const { width, height } = this.#context.canvas;
    if (this.#image.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    new Uint32Array(this.#image.data.buffer).fill(this.#inks[0]);
    this.#shown.fill(-1);
    const side = Math.ceil(this.#camera.scale);
    if (side !== this.#side) this.#stamps.clear();
    this.#side = side;
    return true;
  }

  /**
   * All that decides a cell's pixels: its kind in the low byte, then two bits for the sign in each
   * of two passages, then its shuttle piece, counted from 1.
   * @param {number} cell
   */
  #lookOf(cell) {
    const { data, kinds, pieces } = this.#scene;
    let look = kinds[cell] | ((pieces[cell] + 1) << 12);
    for (let passage = 0; passage < data.kinds[kinds[cell]].tints.length / 2; passage++) {
      const pressure = this.#scene.pressure(cell, passage);
      if (pressure !== 0) look |= (pressure > 0 ? 1 : 2) << (8 + 2 * passage);
    }
    return look;
  }

  /** @param {number} look */
  #stampOf(look) {
    const known = this.#stamps.get(look);
    if (known) return known;
    const { kinds, pieces, inks, units } = this.#scene.data;
    const kind = kinds[look & 0xff];
    const tints = [0, 1].flatMap((passage) => {
      const sign = (look >> (8 + 2 * passage)) & 3;
      return sign ? kind.tints[2 * passage + sign - 1] : [];
    });
    const side = this.#side;
    // Measured from the nearer side, so that a mark that is symmetric stays so.
    const edge = (/** @type {number} */ unit) =>
      unit * 2 <= units ? Math.round((unit * side) / units) : side - Math.round(((units - unit) * side) / units);
    const stamp = new Uint32Array(side * side);
    const marks = [...kind.marks, ...tints, ...(pieces[(look >> 12) - 1]?.marks ?? [])];
    for (const [ink, x, y, width, height] of marks.sort((a, b) => a[0] - b[0])) {
      if (side < inks[ink].leastScale) continue;
      const [left, top] = [Math.min(edge(x), side - 1), Math.min(edge(y), side - 1)];
      const [right, bottom] = [Math.max(edge(x + width), left + 1), Math.max(edge(y + height), top + 1)];
      for (let row = top; row < bottom; row++) stamp.fill(this.#inks[ink], row * side + left, row * side + right);
    }
    this.#stamps.set(look, stamp);
    return stamp;
  }
}
