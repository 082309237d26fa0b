// Paints agents. `figure.rs` has laid out their parts, about each agent's centre and in the stage's units.

/**
 * @typedef {{ left: number, top: number, width: number, height: number }} Area
 * @typedef {{ name: string, color: string, shape: string }} Marker stands for a blueprint; the shape is a path in a square of side 1 about the origin
 * @typedef {{ x: number, y: number, anchor: "start" | "middle" | "end", size: number, color: string }} TextStyle `y` is the first baseline
 *
 * @typedef {object} Graph
 * @property {Area} area
 * @property {boolean} isBars
 * @property {number} start how far the first point or bar is from the left of the area
 * @property {number} step and each from the one before
 * @property {number[]} heights in hundredths of the area's
 * @property {number} zero the height of 0
 * @property {[string, TextStyle][]} captions
 *
 * @typedef {object} Figure how an agent is drawn; what is plain is left out
 * @property {number} id
 * @property {number} blueprint
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} [layer]
 * @property {number} [rotation] degrees, clockwise
 * @property {number} [opacity] of the body alone
 * @property {number} [sprite]
 * @property {string} [tint]
 * @property {boolean} [flipX]
 * @property {boolean} [flipY]
 * @property {boolean} [glows]
 * @property {boolean} [inert]
 * @property {string} [text]
 * @property {TextStyle} [label]
 * @property {number} [level] of the meter, from 0 to 1
 * @property {{ area: Area, color: string }} [meter]
 * @property {number} [heading] of the cone, in degrees
 * @property {{ reach: number, corner: [number, number] }} [cone] as it is when it points right
 * @property {Graph} [graph]
 */

const HIGHLIGHT = "#ffd43b";
const OUTLINE = "#091a1b";
/** In ems. */
const LINE_HEIGHT = 1.3;
/** In a larger crowd, outlines would cost more than all the rest. */
const MOST_OUTLINED = 500;
const TEXT_ALIGN = /** @type {const} */ ({ start: "left", middle: "center", end: "right" });

/** A blueprint's shape. The path is stretched, and not the pen, so that its outline is even. */
class Shape {
  #unit;
  #last = { width: 0, height: 0, path: new Path2D() };

  /** @param {Marker} marker */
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

export class FigurePainter {
  #context;
  #shapes;
  #sprites;
  /** A CSS pixel, in the stage's units. */
  #pixel = 1;
  #outlines = true;
  /** The size of the context's font. */
  #fontSize = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Marker[]} markers
   * @param {import("./sprites.js").Sprites} sprites
   */
  constructor(context, markers, sprites) {
    this.#context = context;
    this.#shapes = markers.map((marker) => new Shape(marker));
    this.#sprites = sprites;
  }

  /**
   * @param {Figure[]} figures from back to front
   * @param {DOMMatrix} transform from the stage to the canvas, with no turn
   * @param {Figure} [chosen] gets a ring
   */
  paint(figures, { a: scale, e: left, f: top }, chosen) {
    const context = this.#context;
    const goTo = (/** @type {Figure} */ { x, y }) => context.setTransform(scale, 0, 0, scale, left + x * scale, top + y * scale);
    this.#pixel = devicePixelRatio / scale;
    this.#outlines = figures.length <= MOST_OUTLINED;
    this.#fontSize = 0;
    context.lineJoin = "round";
    for (const figure of figures) {
      goTo(figure);
      if (figure.cone) this.#paintCone(figure.cone, figure.heading ?? 0);
      if (figure.opacity !== 0) this.#paintBody(figure);
      if (figure.meter) this.#paintMeter(figure.meter, figure.level ?? 0);
      if (figure.graph) this.#paintGraph(figure.graph);
      this.#paintLabel(figure);
    }
    if (!chosen) return;
    goTo(chosen);
    this.#paintRing(chosen);
    this.#paintLabel(chosen);
  }

  /** @param {Figure} figure */
  #paintBody({ blueprint, width, height, rotation = 0, flipX, flipY, opacity = 1, glows, inert, sprite, tint = "" }) {
    const context = this.#context;
    const picture = sprite === undefined ? undefined : this.#sprites.picture(sprite, tint);
    const shape = this.#shapes[blueprint];
    const isPlain = rotation === 0 && !flipX && !flipY && !glows && opacity === 1;
    if (!isPlain) {
      context.save();
      context.rotate((rotation * Math.PI) / 180);
      context.scale(flipX ? -1 : 1, flipY ? -1 : 1);
      context.globalAlpha = opacity;
      if (glows) Object.assign(context, { shadowColor: HIGHLIGHT, shadowBlur: 18 * devicePixelRatio });
    }
    if (picture) {
      context.drawImage(picture, -width / 2, -height / 2, width, height);
    } else if (inert) {
      this.#pen(tint || shape.color, 2).stroke(shape.sized(width, height));
    } else {
      context.fillStyle = tint || shape.color;
      context.fill(shape.sized(width, height));
      if (this.#outlines) this.#pen(OUTLINE, 1).stroke(shape.sized(width, height));
    }
    if (!isPlain) context.restore();
  }

  /**
   * @param {NonNullable<Figure["cone"]>} cone
   * @param {number} heading
   */
  #paintCone({ reach, corner: [x, y] }, heading) {
    const context = this.#context;
    context.save();
    context.rotate((heading * Math.PI) / 180);
    context.fillStyle = "#6666ff40";
    context.fill(new Path2D(`M0 0L${x} ${-y} ${reach} 0 ${x} ${y}z`));
    context.restore();
  }

  /**
   * @param {NonNullable<Figure["meter"]>} meter
   * @param {number} level
   */
  #paintMeter({ area: { left, top, width, height }, color }, level) {
    const context = this.#context;
    context.fillStyle = "#ffffff55";
    context.fillRect(left, top, width, height);
    context.fillStyle = color;
    context.fillRect(left, top + height, width, -height * level);
  }

  /** @param {Graph} graph */
  #paintGraph({ area: { left, top, width, height }, isBars, start, step, heights, zero, captions }) {
    const context = this.#context;
    const yOf = (/** @type {number} */ hundredths) => top + height * (1 - hundredths / 100);
    context.fillStyle = "#ffffff33";
    context.fillRect(left, top, width, height);
    context.fillRect(left, yOf(zero), width, -this.#pixel);
    context.beginPath();
    heights.forEach((value, index) => {
      const x = left + start + index * step;
      if (isBars) context.rect(x, yOf(zero), step * 0.9, yOf(value) - yOf(zero));
      else context.lineTo(x, yOf(value));
    });
    context.fillStyle = "#ffff00";
    if (isBars) context.fill();
    else this.#pen("#ffff00", 1.5).stroke();
    for (const [text, style] of captions) this.#paintText(text, style);
  }

  /** @param {Figure} figure */
  #paintLabel({ text, label }) {
    if (text && label) this.#paintText(text, label);
  }

  /**
   * @param {string} text
   * @param {TextStyle} style
   */
  #paintText(text, { x, y, anchor, size, color }) {
    const context = this.#useFont(size);
    context.textAlign = TEXT_ALIGN[anchor];
    context.fillStyle = color;
    if (this.#outlines) Object.assign(context, { strokeStyle: `${OUTLINE}b0`, lineWidth: size / 6 });
    text.split("\n").forEach((line, index) => {
      const baseline = y + index * size * LINE_HEIGHT;
      if (this.#outlines) context.strokeText(line, x, baseline);
      context.fillText(line, x, baseline);
    });
  }

  /**
   * The ring goes round the label too, so that it never crosses the name.
   * @param {Figure} figure
   */
  #paintRing(figure) {
    const context = this.#context;
    const { text, label } = figure;
    let { left, top, width, height } = boundsOf(figure);
    if (text && label) {
      const lines = text.split("\n");
      const length = Math.max(...lines.map((line) => this.#useFont(label.size).measureText(line).width));
      const start = label.x - length * { start: 0, middle: 0.5, end: 1 }[label.anchor];
      const words = { left: start, top: label.y - label.size, width: length, height: lines.length * label.size * LINE_HEIGHT };
      ({ left, top, width, height } = union({ left, top, width, height }, words));
    }
    const margin = 6 * this.#pixel;
    context.beginPath();
    context.roundRect(left - margin, top - margin, width + 2 * margin, height + 2 * margin, margin);
    this.#pen(OUTLINE, 5).stroke();
    this.#pen(HIGHLIGHT, 2.5).stroke();
  }

  /**
   * @param {string} color
   * @param {number} pixels
   */
  #pen(color, pixels) {
    this.#context.strokeStyle = color;
    this.#context.lineWidth = pixels * this.#pixel;
    return this.#context;
  }

  /** @param {number} size */
  #useFont(size) {
    if (size !== this.#fontSize) this.#context.font = `bold ${size}px Arial, "Liberation Sans", sans-serif`;
    this.#fontSize = size;
    return this.#context;
  }
}

/**
 * The box round a figure's body, meter and graph, about its centre.
 * @param {Figure} figure
 */
export function boundsOf({ width, height, meter, graph }) {
  const body = { left: -width / 2, top: -height / 2, width, height };
  return [meter, graph].reduce((bounds, part) => (part ? union(bounds, part.area) : bounds), body);
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function union(a, b) {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, width: Math.max(a.left + a.width, b.left + b.width) - left, height: Math.max(a.top + a.height, b.top + b.height) - top };
}
