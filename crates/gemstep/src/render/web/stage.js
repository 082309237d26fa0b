// Draws one frame of a recording, and finds the agent under a pointer.

import { contextOf } from "../../../../page/src/web/dom.js";
import { figureAt, isAlive } from "./recording.js";

/**
 * @typedef {import("./recording.js").Agent} Agent
 * @typedef {import("./recording.js").Figure} Figure
 * @typedef {{ name: string, color: string, shape: string }} Blueprint its shape is a path in a square of side 1 about the origin
 * @typedef {{ left: number, top: number, width: number, height: number }} Area
 * @typedef {{ stage: Area, view: Area, color: string }} Floor the view takes in what stands just off the stage
 */

const HIGHLIGHT = "#ffd43b";
const OUTLINE = "#091a1b";
/** How near to a small agent a click must be, in CSS pixels. */
const CLICK_REACH = 12;
const MOST_OUTLINED = 500;

/** A blueprint's shape. The path is stretched, and not the pen, so that its outline is even. */
class Shape {
  #unit;
  #last = { width: 0, height: 0, path: new Path2D() };

  /** @param {Blueprint} blueprint */
  constructor({ color, shape }) {
    this.color = color;
    this.#unit = new Path2D(shape);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  sized(width, height) {
    if (this.#last.width !== width || this.#last.height !== height) {
      this.#last = { width, height, path: new Path2D() };
      this.#last.path.addPath(this.#unit, { a: width, d: height });
    }
    return this.#last.path;
  }
}

export class Stage {
  #context;
  #floor;
  #shapes;
  #sprites;
  /** @type {{ agent: Agent, figure: Figure }[]} what is on show, from back to front */
  #shown = [];
  /** A CSS pixel, in the stage's units. */
  #pixel = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Floor} floor
   * @param {Blueprint[]} blueprints
   * @param {import("./sprites.js").Sprites} sprites
   */
  constructor(canvas, floor, blueprints, sprites) {
    this.#context = contextOf(canvas);
    this.#floor = floor;
    this.#shapes = blueprints.map((blueprint) => new Shape(blueprint));
    this.#sprites = sprites;
  }

  /** From the stage's coordinates to the canvas's pixels. */
  get #transform() {
    const { canvas } = this.#context;
    const { left, top, width, height } = this.#floor.view;
    const scale = Math.min(canvas.width / width, canvas.height / height);
    return new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).scale(scale).translate(-left - width / 2, -top - height / 2);
  }

  /**
   * @param {Agent[]} agents
   * @param {number} frame
   * @param {Agent} [chosen]
   */
  draw(agents, frame, chosen) {
    const context = this.#context;
    const { stage, color } = this.#floor;
    this.#shown = agents
      .filter((agent) => isAlive(agent, frame))
      .map((agent) => ({ agent, figure: figureAt(agent, frame) }))
      .filter(({ figure }) => figure.opacity > 0 || figure.label || figure.meter >= 0)
      .sort((a, b) => a.figure.layer - b.figure.layer);
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.save();
    context.setTransform(this.#transform);
    this.#pixel = devicePixelRatio / this.#transform.a;
    Object.assign(context, { fillStyle: color, lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    context.fillRect(stage.left, stage.top, stage.width, stage.height);
    for (const { agent, figure } of this.#shown) {
      this.#drawBody(figure, this.#shapes[agent.blueprint]);
      if (figure.meter >= 0) this.#drawMeter(figure);
      if (figure.label) this.#drawLabel(figure);
    }
    if (chosen && isAlive(chosen, frame)) this.#drawChoice(figureAt(chosen, frame));
    context.restore();
  }

  /**
   * The smallest agent under a pointer, so that a backdrop never hides what stands on it.
   * @param {MouseEvent} event
   */
  agentAt(event) {
    const { canvas } = this.#context;
    const ratio = canvas.width / canvas.clientWidth;
    const point = this.#transform.inverse().transformPoint({ x: event.offsetX * ratio, y: event.offsetY * ratio });
    const reach = CLICK_REACH * this.#pixel;
    let [best, least] = [/** @type {Agent | undefined} */ (undefined), Infinity];
    for (const { agent, figure } of this.#shown) {
      const [x, y] = [Math.abs(point.x - figure.x), Math.abs(point.y - figure.y)];
      const cost = figure.width * figure.height + Math.hypot(x, y);
      const isUnder = x <= Math.max(figure.width / 2, reach) && y <= Math.max(figure.height / 2, reach);
      if (isUnder && cost <= least) [best, least] = [agent, cost];
    }
    return best;
  }

  /**
   * @param {Figure} figure
   * @param {Shape} shape
   */
  #drawBody({ x, y, width, height, rotation, flipX, flipY, opacity, glows, inert, pose, tint }, shape) {
    const context = this.#context;
    const picture = this.#sprites.picture(pose, tint);
    context.save();
    context.translate(x, y);
    if (rotation !== 0) context.rotate(rotation);
    if (flipX || flipY) context.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    if (glows) Object.assign(context, { shadowColor: HIGHLIGHT, shadowBlur: 18 * devicePixelRatio });
    context.globalAlpha = opacity;
    if (picture) {
      context.drawImage(picture, -width / 2, -height / 2, width, height);
    } else if (inert) {
      context.strokeStyle = tint || shape.color;
      context.lineWidth = 2 * this.#pixel;
      context.stroke(shape.sized(width, height));
    } else {
      context.fillStyle = tint || shape.color;
      context.fill(shape.sized(width, height));
      // In a crowd, outlines would cost more than all the rest.
      if (this.#shown.length <= MOST_OUTLINED) {
        context.strokeStyle = OUTLINE;
        context.lineWidth = this.#pixel;
        context.stroke(shape.sized(width, height));
      }
    }
    context.restore();
  }

  /** @param {Figure} figure */
  #drawMeter(figure) {
    const context = this.#context;
    const [width, height] = figure.meterIsLarge ? [40, 80] : [8, 40];
    const left = figure.x - (figure.meterIsLarge ? width / 2 : figure.width / 2 + width + 4);
    const bottom = figure.y + Math.max(figure.height, height) / 2;
    Object.assign(context, { fillStyle: "#ffffff55" }).fillRect(left, bottom, width, -height);
    Object.assign(context, { fillStyle: figure.meterColor }).fillRect(left, bottom, width, -height * figure.meter);
  }

  /** @param {Figure} figure */
  #drawLabel(figure) {
    const context = this.#context;
    const lines = figure.label.split("\n");
    const lineHeight = figure.labelSize * 1.15;
    context.font = `bold ${figure.labelSize}px system-ui, sans-serif`;
    context.textAlign = figure.labelAcross < 0 ? "end" : figure.labelAcross > 0 ? "start" : "center";
    Object.assign(context, { fillStyle: figure.labelColor, strokeStyle: "#091a1bb0", lineWidth: figure.labelSize / 6 });
    const x = figure.x + (figure.labelAcross * figure.width) / 2;
    const middle = figure.y + (figure.labelDown * (figure.height + lines.length * lineHeight)) / 2;
    lines.forEach((line, index) => {
      const y = middle + (index - (lines.length - 1) / 2) * lineHeight;
      context.strokeText(line, x, y);
      context.fillText(line, x, y);
    });
  }

  /** @param {Figure} figure */
  #drawChoice({ x, y, width, height }) {
    const context = this.#context;
    const pixel = this.#pixel;
    const margin = 5 * pixel;
    context.beginPath();
    context.roundRect(x - width / 2 - margin, y - height / 2 - margin, width + 2 * margin, height + 2 * margin, margin);
    Object.assign(context, { strokeStyle: OUTLINE, lineWidth: 5 * pixel }).stroke();
    Object.assign(context, { strokeStyle: HIGHLIGHT, lineWidth: 2.5 * pixel }).stroke();
  }
}
