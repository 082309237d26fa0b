// Charts of populations and mean props. Each shows where the scrubber is, and can move it.

import { create } from "../../../../page/src/web/dom.js";
import { element } from "../../../../page/src/web/page.js";
import { valueAt } from "./recording.js";

/** @typedef {import("./recording.js").Series} Series */

const Plot = /** @type {typeof import("../vendor/uplot/uPlot.js")} */ (Reflect.get(globalThis, "uPlot"));
/** More charts than this wait in a list. */
const CHARTS_AT_FIRST = 6;
const CHART_HEIGHT = 150;
/** Lines differ in pattern as well as in colour. */
const DASHES = [[], [8, 4], [2, 4], [12, 4, 2, 4], [4, 4]];
const AXIS_COLOR = "#7b8e94";

const figureFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const axisFormat = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

export class Charts {
  /** @type {((frame: number) => void)[]} */
  #updates = [];
  #frame = 0;
  #ticks;
  #blueprints;
  #seek;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./stage.js").Blueprint[]} blueprints
   * @param {(tick: number) => void} seek
   */
  constructor({ ticks, series }, blueprints, seek) {
    this.#ticks = ticks;
    this.#blueprints = blueprints;
    this.#seek = seek;
    /** @type {Map<string, Series[]>} */
    const topics = new Map([["Population", []]]);
    for (const one of series.filter(({ track }) => track[1].length > 0)) {
      const title = one.prop === null ? "Population" : `${one.blueprint === null ? "Global" : "Mean"} ${one.prop}`;
      if (!topics.has(title)) topics.set(title, []);
      topics.get(title)?.push(one);
    }
    // Lines that never move would crowd out those that do.
    const varies = (/** @type {Series} */ { track }) => track[1].length > 1;
    const waiting = element("more-charts", HTMLSelectElement);
    for (const [title, all] of topics) {
      const moving = all.filter(varies);
      const isWanted = moving.length > 0 ? this.#updates.length < CHARTS_AT_FIRST : title === "Population" && all.length <= DASHES.length;
      if (isWanted) this.#add(title, moving.length > 0 && all.length > DASHES.length ? moving : all);
      else waiting.add(new Option(title, title));
    }
    waiting.hidden = waiting.length === 1;
    waiting.addEventListener("change", () => {
      this.#add(waiting.value, topics.get(waiting.value) ?? []);
      waiting.remove(waiting.selectedIndex);
      waiting.selectedIndex = 0;
    });
  }

  /** @param {number} frame */
  show(frame) {
    this.#frame = frame;
    for (const update of this.#updates) update(frame);
  }

  /**
   * @param {string} title
   * @param {Series[]} series
   */
  #add(title, series) {
    const ticks = this.#ticks;
    const lastTick = Math.max(ticks[ticks.length - 1], ticks[0] + 1);
    const lines = series.map(({ blueprint, track }, index) => {
      const { name, color } = blueprint === null ? { name: "global", color: AXIS_COLOR } : this.#blueprints[blueprint];
      return { name, color, track, dash: DASHES[index % DASHES.length], figure: create("b", "") };
    });
    const host = create("div", "plot");
    const legend = create("ul", "legend", ...lines.map((line) => create("li", "", sample(line), line.name, line.figure)));
    element("charts", HTMLElement).append(create("figure", "card padded", create("h3", "", title), host, legend));

    const grid = { stroke: `${AXIS_COLOR}33`, width: 1 };
    const axis = { stroke: AXIS_COLOR, grid, ticks: { show: false }, font: "12px system-ui, sans-serif" };
    const whole = { incrs: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power)) };
    const isCount = title === "Population";
    const plot = new Plot(
      {
        width: host.clientWidth,
        height: CHART_HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false, range: [ticks[0], lastTick] }, y: isCount ? { range: (_, __, most) => [0, most * 1.1 + 0.5] } : {} },
        axes: [
          { ...axis, ...whole, size: 24 },
          { ...axis, ...(isCount && whole), size: 44, values: (_, marks) => marks.map(axisFormat.format) },
        ],
        series: [{}, ...lines.map(({ color, dash }) => ({ stroke: color, width: 2, dash: dash.map((length) => length * devicePixelRatio), points: { show: ticks.length === 1 } }))],
      },
      [ticks, ...lines.map(({ track }) => ticks.map((_, frame) => numberAt(track, frame)))],
      host,
    );
    new ResizeObserver(() => plot.setSize({ width: host.clientWidth, height: CHART_HEIGHT })).observe(host);

    const playhead = plot.over.appendChild(create("div", "playhead"));
    const scrub = (/** @type {PointerEvent} */ event) => event.buttons === 1 && this.#seek(Math.round(plot.posToVal(event.offsetX, "x")));
    plot.over.addEventListener("pointerdown", scrub);
    plot.over.addEventListener("pointermove", scrub);
    const update = (/** @type {number} */ frame) => {
      playhead.style.left = `${(100 * (ticks[frame] - ticks[0])) / (lastTick - ticks[0])}%`;
      for (const { track, figure } of lines) {
        const number = numberAt(track, frame);
        figure.textContent = number === null ? "–" : figureFormat.format(number);
      }
    };
    this.#updates.push(update);
    update(this.#frame);
  }
}

/**
 * @param {import("./recording.js").Track} track
 * @param {number} frame
 */
function numberAt(track, frame) {
  const value = valueAt(track, frame);
  return typeof value === "number" ? value : null;
}

/**
 * A short piece of a line, for its legend.
 * @param {{ color: string, dash: number[] }} line
 */
function sample({ color, dash }) {
  const picture = /** @type {SVGElement} */ (element("line-sample", HTMLTemplateElement).content.children[0].cloneNode(true));
  Object.assign(picture.style, { stroke: color, strokeDasharray: dash.join(" ") });
  return picture;
}
