// The selected rectangle, or the clip that waits to be placed, and what can be done with either.

import { iconButton } from "../../../page/src/web/controls.js";
import { create, createSvg, setText, withAttributes } from "../../../page/src/web/dom.js";
import { describe } from "../shell/messages.js";
import { Failed } from "../worker/channel.js";
import { readClipboard, writeClipboard } from "./clipboard.js";
import { worldIcon } from "./icons.js";
import { Outline } from "./shapes.js";
import { dragArea } from "./tools.js";

/** @import { Area, Clip, Transform } from "dslc/boilerplate" */
/** @import { Point } from "../../../boilerplate/src/render/web/camera.js" */
/** @import { Stroke } from "../../../boilerplate/src/render/web/input.js" */
/** @import { LiveWorld } from "./world.js" */

/** @type {[Transform, label: string, key: string][]} */
const TRANSFORMS = [
  ["rotate_left", "Rotate left", "["],
  ["rotate_right", "Rotate right", "]"],
  ["flip_horizontal", "Flip left to right", "X"],
  ["flip_vertical", "Flip top to bottom", "Y"],
];

export class Selection {
  #size = create("span", "");
  #edits = [
    iconButton(worldIcon("copy"), "Copy", () => this.copy(), { key: "Ctrl+C" }),
    iconButton(worldIcon("cut"), "Cut", () => this.cut(), { key: "Ctrl+X" }),
    iconButton(worldIcon("delete"), "Delete", () => this.delete(), { key: "Delete" }),
  ];
  /** The bar of what can be done. */
  element = withAttributes(create("div", "world-actions", this.#size, ...this.#edits), { role: "group", "aria-label": "Selection", hidden: "" });
  pasteButton = iconButton(worldIcon("paste"), "Paste", async () => this.paste(await readClipboard()), { key: "Ctrl+V" });
  #outline = new Outline();
  #picture = createSvg("image", { class: "world-clip", preserveAspectRatio: "none", width: 0, height: 0 });
  shapes = createSvg("g", {}, this.#picture, this.#outline.element);
  /** @type {Area | undefined} */
  #area;
  /** @type {Clip | undefined} the one that waits to be placed */
  #clip;
  /** The cell that the clip's middle follows. */
  #cursor = { x: 0, y: 0 };
  #world;
  #notify;
  #began;

  /**
   * @param {LiveWorld} world
   * @param {(message: string) => void} notify
   * @param {() => void} began there is a new selection or clip, or none
   */
  constructor(world, notify, began) {
    this.#world = world;
    this.#notify = notify;
    this.#began = began;
    const transforms = TRANSFORMS.map(([transform, label, key]) => iconButton(worldIcon(transform), label, () => this.#transform(transform), { key }));
    this.element.append(...transforms, iconButton("close", "Deselect", () => this.select(undefined), { key: "Escape" }));
  }

  /** @returns {"none" | "selected" | "pasting"} */
  get state() {
    if (this.#clip) return "pasting";
    return this.#area ? "selected" : "none";
  }

  /** @param {Area | undefined} area */
  select(area) {
    if (!area && this.state === "none") return;
    [this.#area, this.#clip] = [area, undefined];
    this.#setPicture(undefined);
    this.#show();
    this.#began();
  }

  /** @param {Point} cursor */
  follow(cursor) {
    this.#cursor = cursor;
    if (this.#clip) this.#show();
  }

  /** @param {{ dx: number, dy: number }} shift */
  shift({ dx, dy }) {
    if (this.#area) this.select({ ...this.#area, x: this.#area.x + dx, y: this.#area.y + dy });
  }

  /**
   * Places the clip, moves the selection from inside it, or selects anew.
   * @param {Point} start
   * @param {Event} event
   * @returns {Stroke | undefined}
   */
  stroke(start, event) {
    if (this.#clip && event instanceof KeyboardEvent) return void this.#place();
    if (this.#clip) return { move: (to) => this.follow(to), end: (isCancelled) => isCancelled || this.#place() };
    const area = this.#area;
    if (!area || !contains(area, start)) {
      const drag = dragArea(start, this.#outline, (dragged) => this.select(dragged));
      return { move: drag.move, end: (isCancelled) => (drag.end(isCancelled), this.#show()) };
    }
    let moved = area;
    return {
      move: ({ x, y }) => this.#outline.show((moved = { ...area, x: area.x + x - start.x, y: area.y + y - start.y })),
      end: (isCancelled) => (isCancelled || (moved.x === area.x && moved.y === area.y) ? this.#show() : this.#move(area, moved)),
    };
  }

  async copy() {
    if (this.#area) await writeClipboard(this.#world.channel.call("copy", this.#area));
  }

  cut() {
    this.copy();
    this.delete();
  }

  delete() {
    if (this.#area) this.#world.edit({ kind: "fill", brush: "solid", area: this.#area });
  }

  /**
   * Takes up a clip, which follows the cursor until it is placed.
   * @param {string | undefined} text
   * @param {Transform} [transform]
   */
  async paste(text, transform) {
    if (!text) return this.#notify("Copy some cells first, here or in steam.dance, and paste them with Ctrl+V.");
    try {
      const { picture, ...clip } = await this.#world.channel.call("preview", text, transform);
      [this.#area, this.#clip] = [undefined, clip];
      this.#setPicture(new Blob([picture], { type: "image/png" }));
      this.#show();
      this.#began();
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      this.#notify(`The clipboard does not hold cells that can be pasted. ${describe(error)}`);
    }
  }

  /** @param {Transform} transform */
  #transform(transform) {
    if (this.#clip) return this.paste(this.#clip.text, transform);
    if (!this.#area) return undefined;
    const { x, y, width, height } = this.#area;
    // Rounding toward zero brings four turns back to where they began.
    const slide = Math.trunc((width - height) / 2);
    const turned = { x: x + slide, y: y - slide, width: height, height: width };
    return this.#move(this.#area, transform.startsWith("rotate") ? turned : this.#area, transform);
  }

  /**
   * @param {Area} area
   * @param {Area} to
   * @param {Transform} [transform]
   */
  async #move(area, to, transform) {
    this.select(to);
    const stands = await this.#world.edit({ kind: "move", area, to: { x: to.x, y: to.y }, transform });
    if (!stands && this.#area === to) this.select(area);
  }

  #place() {
    const [clip, area] = [this.#clip, this.#shown];
    if (!clip || !area) return;
    this.select(area);
    this.#world.edit({ kind: "paste", clip: clip.text, at: { x: area.x, y: area.y } });
  }

  get #shown() {
    if (!this.#clip) return this.#area;
    const { width, height } = this.#clip;
    return { x: this.#cursor.x - Math.floor(width / 2), y: this.#cursor.y - Math.floor(height / 2), width, height };
  }

  #show() {
    const area = this.#shown;
    this.#outline.show(area);
    this.element.hidden = !area;
    if (area) setText(this.#size, `${area.width} × ${area.height}`);
    withAttributes(this.#picture, this.#clip && area ? area : { width: 0, height: 0 });
    for (const button of this.#edits) button.hidden = this.#clip !== undefined;
  }

  /** @param {Blob | undefined} picture */
  #setPicture(picture) {
    URL.revokeObjectURL(this.#picture.href.baseVal);
    if (picture) this.#picture.setAttribute("href", URL.createObjectURL(picture));
    else this.#picture.removeAttribute("href");
  }
}

/**
 * @param {Area} area
 * @param {Point} place
 */
function contains({ x, y, width, height }, place) {
  return place.x >= x && place.x < x + width && place.y >= y && place.y < y + height;
}
