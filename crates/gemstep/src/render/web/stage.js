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

export class Stage {
  #context;
  #floor;
  #blueprints;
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
    this.#blueprints = blueprints.map(({ color, shape }) => ({ color, path: new Path2D(shape) }));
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
      this.#drawBody(figure, this.#blueprints[agent.blueprint]);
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
   * @param {{ color: string, path: Path2D }} blueprint
   */
  #drawBody(figure, blueprint) {
    const context = this.#context;
    const picture = this.#sprites.picture(figure.pose, figure.tint);
    context.save();
    context.translate(figure.x, figure.y);
    context.rotate(figure.rotation);
    context.scale(figure.flipX ? -1 : 1, figure.flipY ? -1 : 1);
    context.globalAlpha = figure.opacity;
    if (figure.glows) Object.assign(context, { shadowColor: HIGHLIGHT, shadowBlur: 18 * devicePixelRatio });
    if (picture) {
      context.drawImage(picture, -figure.width / 2, -figure.height / 2, figure.width, figure.height);
    } else {
      const color = figure.tint || blueprint.color;
      Object.assign(context, { fillStyle: color, strokeStyle: figure.inert ? color : OUTLINE, lineWidth: (figure.inert ? 2 : 1) * this.#pixel });
      // The path is stretched, and not the pen, so that the outline is even.
      const path = new Path2D();
      path.addPath(blueprint.path, { a: figure.width, d: figure.height });
      if (!figure.inert) context.fill(path);
      context.stroke(path);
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
