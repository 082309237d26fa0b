// What is under the cursor: its body of air and that body's engines, marked in the world and in words.

import { create, createSvg, setFacts } from "../../../page/src/web/dom.js";
import { counted } from "../shell/widgets.js";
import { coverCells } from "./shapes.js";

/** @import { Why } from "dslc/boilerplate" */
/** @import { WorldView } from "../../../boilerplate/src/render/web/view.js" */

/** More engines than this are counted, and not listed. */
const FEW_ENGINES = 3;

export class Inspector {
  element = create("dl", "world-inspector");
  #air = createSvg("path", { class: "world-body" });
  #engines = createSvg("path", { class: "world-engines" });
  shapes = createSvg("g", {}, this.#air, this.#engines);
  /** @type {Why | undefined} */
  #why;

  /** @param {Why | undefined} why */
  explain(why) {
    this.#why = why;
    const bodies = why?.bodies ?? [];
    coverCells(this.#air, bodies.flatMap(({ cells }) => cells));
    coverCells(this.#engines, bodies.flatMap(({ engines }) => engines.map(({ pos }) => pos)));
  }

  /** @param {WorldView} view */
  describe({ cursor, facts }) {
    const why = this.#why;
    const isOfCursor = why && why.pos.x === cursor?.x && why.pos.y === cursor.y;
    setFacts(this.element, cursor ? [...facts, ...(isOfCursor ? causes(why) : [])] : []);
  }
}

/**
 * @param {Why} why
 * @returns {[string, string][]}
 */
function causes({ bodies, shuttle }) {
  /** @type {[string, string][]} */
  const facts = shuttle ? [["Force", force(shuttle.force_x, shuttle.force_y)]] : [];
  if (bodies.length === 0) return facts;
  const engines = bodies.flatMap((body) => body.engines);
  return [
    ...facts,
    [bodies.length === 1 ? "Body" : "Bodies", bodies.map(({ cells }) => counted(cells.length, "cell")).join(", ")],
    ["Engines", engines.length > FEW_ENGINES ? tally(engines) : engines.map(({ pos, pressure }) => `${signed(pressure)} at ${pos.x},${pos.y}`).join("; ") || "none"],
  ];
}

/** @param {{ pressure: number }[]} engines */
function tally(engines) {
  const pushing = engines.filter(({ pressure }) => pressure > 0).length;
  return `${pushing} pushing, ${engines.length - pushing} pulling`;
}

/**
 * @param {number} x
 * @param {number} y
 */
function force(x, y) {
  const parts = [x && `${Math.abs(x)} ${x > 0 ? "right" : "left"}`, y && `${Math.abs(y)} ${y > 0 ? "down" : "up"}`];
  return parts.filter(Boolean).join(", ") || "none";
}

/** @param {number} pressure */
function signed(pressure) {
  return pressure < 0 ? `−${-pressure}` : `+${pressure}`;
}
