// The costumes' pictures, cut from their sheets and tinted as the GEM-STEP app tints them.

import { contextOf, create } from "../../../../page/src/web/dom.js";

/** @typedef {{ image: number, x: number, y: number, width: number, height: number }} Pose */

/** Colours can drift without end, so only so many cut-outs are kept. */
const MOST_KEPT = 2000;
/** The longer side of a tinted cut-out, in pixels. */
const TINTED_SIDE = 192;

export class Sprites {
  #images;
  #poses;
  /** @type {Map<string, HTMLCanvasElement>} */
  #cutOuts = new Map();

  /**
   * @param {(HTMLImageElement | undefined)[]} images
   * @param {Pose[]} poses
   */
  constructor(images, poses) {
    this.#images = images;
    this.#poses = poses;
  }

  /**
   * @param {string[]} sources data URLs; one that is damaged leaves its agents as shapes
   * @param {Pose[]} poses
   */
  static async load(sources, poses) {
    const images = sources.map((src) => Object.assign(new Image(), { src }));
    return new Sprites(await Promise.all(images.map((image) => image.decode().then(() => image, () => undefined))), poses);
  }

  /**
   * @param {number} index of a pose, or -1
   * @param {string} tint a colour, or nothing
   */
  picture(index, tint) {
    const pose = this.#poses[index];
    const image = pose && this.#images[pose.image];
    if (!image) return undefined;
    if (!tint && pose.width === image.width && pose.height === image.height) return image;
    const key = `${index} ${tint}`;
    if (this.#cutOuts.size > MOST_KEPT) this.#cutOuts.clear();
    const picture = this.#cutOuts.get(key) ?? cutOut(image, pose, tint);
    this.#cutOuts.set(key, picture);
    return picture;
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {Pose} pose
 * @param {string} tint
 */
function cutOut(image, pose, tint) {
  const scale = tint ? Math.min(1, TINTED_SIDE / Math.max(pose.width, pose.height)) : 1;
  const [width, height] = [pose.width, pose.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(create("canvas", ""), { width, height });
  const context = contextOf(canvas);
  const draw = () => context.drawImage(image, pose.x, pose.y, pose.width, pose.height, 0, 0, width, height);
  draw();
  if (!tint) return canvas;
  // Halfway to the tint, then times the tint, then back within the picture's own outline.
  Object.assign(context, { fillStyle: tint, globalAlpha: 0.5 }).fillRect(0, 0, width, height);
  Object.assign(context, { globalCompositeOperation: "multiply", globalAlpha: 1 }).fillRect(0, 0, width, height);
  context.globalCompositeOperation = "destination-in";
  draw();
  return canvas;
}
