// The costumes' pictures, cut from their sheets and tinted as the GEM-STEP app tints them.

import { contextOf, create } from "../../../../page/src/web/dom.js";

/**
 * @typedef {object} Sprite one frame of a costume, in pixels
 * @property {number} image
 * @property {number} width
 * @property {number} height
 * @property {import("./figures.js").Area} clip the part that the image holds; the rest was trimmed away
 * @property {[number, number, number, number, number, number]} matrix from the image to the sprite
 *
 * @typedef {object} SpriteBatch images and sprites, which are numbered on from those of earlier batches
 * @property {{ url: string, width: number, height: number }[]} images
 * @property {Sprite[]} sprites
 */

/** Colours can drift without end, so only so many cut-outs are kept. */
const MOST_KEPT = 2000;
/** The longest side of a cut-out, in pixels. */
const LONGEST_SIDE = { plain: 2048, tinted: 192 };

export class Sprites {
  /** @type {Promise<unknown>} settles once the images that have been added can be drawn */
  decoded = Promise.resolve();
  /** @type {{ element: HTMLImageElement, isReady: boolean }[]} */
  #images = [];
  /** @type {Sprite[]} */
  #sprites = [];
  /** @type {Map<string, HTMLCanvasElement>} */
  #cutOuts = new Map();

  /**
   * Until an image is decoded, and for ever if it is damaged, its sprites have no picture.
   * @param {SpriteBatch} batch
   */
  add({ images, sprites }) {
    const added = images.map(({ url, width, height }) => ({ element: Object.assign(new Image(width, height), { src: url }), isReady: false }));
    this.#images.push(...added);
    this.#sprites.push(...sprites);
    const decoding = added.map((image) => image.element.decode().then(() => (image.isReady = true)));
    return (this.decoded = Promise.allSettled([this.decoded, ...decoding]));
  }

  /**
   * @param {number} index
   * @param {string} tint a colour, or nothing
   */
  picture(index, tint) {
    const sprite = this.#sprites[index];
    const image = sprite && this.#images[sprite.image];
    if (!image?.isReady) return undefined;
    if (!tint && isWhole(image.element, sprite)) return image.element;
    const key = `${index} ${tint}`;
    const known = this.#cutOuts.get(key);
    if (known) return known;
    if (this.#cutOuts.size > MOST_KEPT) this.#cutOuts.clear();
    const picture = cutOut(image.element, sprite, tint);
    this.#cutOuts.set(key, picture);
    return picture;
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {Sprite} sprite
 */
function isWhole(image, { width, height, clip, matrix: [a, , , , e, f] }) {
  return a === 1 && e === 0 && f === 0 && width === image.width && height === image.height && width === clip.width && height === clip.height;
}

/**
 * @param {HTMLImageElement} image
 * @param {Sprite} sprite
 * @param {string} tint
 */
function cutOut(image, sprite, tint) {
  const scale = Math.min(1, LONGEST_SIDE[tint ? "tinted" : "plain"] / Math.max(sprite.width, sprite.height));
  const [width, height] = [sprite.width, sprite.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(create("canvas", ""), { width, height });
  const context = contextOf(canvas);
  context.scale(width / sprite.width, height / sprite.height);
  context.rect(sprite.clip.left, sprite.clip.top, sprite.clip.width, sprite.clip.height);
  context.clip();
  context.transform(...sprite.matrix);
  const draw = () => context.drawImage(image, 0, 0, image.width, image.height);
  draw();
  if (!tint) return canvas;
  // Halfway to the tint, then times the tint, then back within the picture's own outline.
  Object.assign(context, { fillStyle: tint, globalAlpha: 0.5 }).fill();
  Object.assign(context, { globalCompositeOperation: "multiply", globalAlpha: 1 }).fill();
  context.globalCompositeOperation = "destination-in";
  draw();
  return canvas;
}
