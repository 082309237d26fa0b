// One line chart over the ticks of a run, with a legend that gives each line's figure at the playhead.

import { iconButton } from "../../../../page/src/web/controls.js";
import { create, createSvg, setText, withAttributes } from "../../../../page/src/web/dom.js";
import uPlot from "../vendor/uplot/uPlot.js";

/** @typedef {{ name: string, color: string, values: (number | null)[] }} Line it has a value for each tick */

const CHART_HEIGHT = 150;
/** Lines differ in pattern as well as in colour. */
const DASHES = [[], [8, 4], [2, 4], [12, 4, 2, 4], [4, 4]];
export const AXIS_COLOR = "#7b8e94";
const AXIS_FONT = "12px system-ui, sans-serif";
/** The most that a character of that font takes, in CSS pixels. */
const AXIS_CHARACTER = 8;
/** How far sideways a finger goes before it is scrubbing and not scrolling, in CSS pixels. */
const SCRUB_SLACK = 10;
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));

const figureFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const compactFormat = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 8 });
const scientificFormat = new Intl.NumberFormat("en", { notation: "scientific", maximumSignificantDigits: 4 });

export class Chart {
  #playhead = create("div", "chart-playhead");
  #ticks;
  #lines;
  #figures;
  #plot;
  #observer;

  /**
   * Adds a card to the end of `host`. The caller may lengthen `ticks` and the lines' values, and then `refresh`.
   * @param {HTMLElement} host
   * @param {{ title: string, ticks: number[], lines: Line[], isCount: boolean }} data
   * @param {{ close: () => void, seek?: (tick: number) => void }} actions
   */
  constructor(host, { title, ticks, lines, isCount }, { close, seek }) {
    this.#ticks = ticks;
    this.#lines = lines;
    this.#figures = lines.map(() => create("b", ""));
    const area = create("div", "chart-plot");
    const heading = create("figcaption", "", create("h3", "", title), iconButton("close", `Close ${title}`, close));
    const legend = create("ul", "legend", ...lines.map((_, index) => create("li", "", this.#legendEntry(index))));
    this.element = host.appendChild(create("figure", "card padded chart", heading, area, legend));
    this.#plot = new uPlot(plotOptions(area.clientWidth, ticks, lines, isCount), this.#columns(), area);
    this.#plot.over.append(this.#playhead);
    this.#observer = new ResizeObserver(() => this.#plot.setSize({ width: area.clientWidth, height: CHART_HEIGHT }));
    this.#observer.observe(area);
    if (seek) this.#listen(seek);
  }

  refresh() {
    this.#plot.setData(this.#columns());
  }

  /** @param {number} index of a tick */
  show(index) {
    const [first, last] = tickRange(this.#ticks);
    this.#playhead.style.left = `${(100 * (this.#ticks[index] - first)) / (last - first)}%`;
    this.#lines.forEach(({ values }, line) => {
      const value = values[index];
      setText(this.#figures[line], typeof value === "number" ? figureFormat.format(value) : "–");
    });
  }

  unmount() {
    this.#observer.disconnect();
    this.#plot.destroy();
    this.element.remove();
  }

  /** @returns {uPlot.AlignedData} */
  #columns() {
    return [this.#ticks, ...this.#lines.map(({ values }) => values)];
  }

  /**
   * A button that hides and shows a line.
   * @param {number} index
   */
  #legendEntry(index) {
    const { name, color } = this.#lines[index];
    const stroke = createSvg("path", { d: "M0 2h26", stroke: color, "stroke-width": 3, "stroke-dasharray": DASHES[index % DASHES.length].join(" ") });
    const sample = createSvg("svg", { width: 26, height: 4, "aria-hidden": "true" }, stroke);
    const button = withAttributes(create("button", "", sample, name, this.#figures[index]), { "aria-pressed": "true", title: "Hide or show this line" });
    button.addEventListener("click", () => {
      const show = !this.#plot.series[index + 1].show;
      this.#plot.setSeries(index + 1, { show });
      button.setAttribute("aria-pressed", String(show));
    });
    return button;
  }

  /** @param {(tick: number) => void} seek */
  #listen(seek) {
    const { over } = this.#plot;
    const scrub = (/** @type {MouseEvent} */ event) => seek(Math.round(this.#plot.posToVal(event.clientX - over.getBoundingClientRect().left, "x")));
    /** @type {PointerEvent | undefined} */
    let landing;
    let isScrubbing = false;
    over.classList.add("chart-scrubs");
    over.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      over.setPointerCapture(event.pointerId);
      landing = event;
      isScrubbing = event.pointerType === "mouse";
      if (isScrubbing) scrub(event);
    });
    over.addEventListener("pointermove", (event) => {
      if (landing?.pointerId !== event.pointerId) return;
      isScrubbing ||= Math.abs(event.clientX - landing.clientX) > Math.max(SCRUB_SLACK, Math.abs(event.clientY - landing.clientY));
      if (isScrubbing) scrub(event);
    });
    over.addEventListener("pointerup", (event) => {
      if (landing && Math.hypot(event.clientX - landing.clientX, event.clientY - landing.clientY) <= SCRUB_SLACK) scrub(event);
    });
    over.addEventListener("lostpointercapture", () => (landing = undefined));
  }
}

/**
 * @param {number[]} ticks
 * @returns {[number, number]}
 */
function tickRange(ticks) {
  const first = ticks[0] ?? 0;
  return [first, Math.max(ticks.at(-1) ?? 0, first + 1)];
}

/** @param {number} number */
function axisLabel(number) {
  const size = Math.abs(number);
  return (size >= 1e15 || (size > 0 && size < 1e-4) ? scientificFormat : compactFormat).format(number);
}

/**
 * @param {number} width
 * @param {number[]} ticks
 * @param {Line[]} lines
 * @param {boolean} isCount
 * @returns {uPlot.Options}
 */
function plotOptions(width, ticks, lines, isCount) {
  /** @type {uPlot.Axis} */
  const axis = {
    stroke: AXIS_COLOR,
    grid: { stroke: `${AXIS_COLOR}33`, width: 1 },
    ticks: { show: false },
    font: AXIS_FONT,
    values: (_, marks) => marks.map(axisLabel),
  };
  const room = (/** @type {string[] | null} */ labels) => AXIS_CHARACTER * Math.max(2, ...(labels ?? []).map((label) => label.length));
  return {
    width,
    height: CHART_HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    // The last tick's label is centred on the right edge.
    padding: [10, 3 * AXIS_CHARACTER, 0, 0],
    scales: { x: { time: false, range: () => tickRange(ticks) }, y: isCount ? { range: (_, __, most) => [0, most * 1.1 + 0.5] } : {} },
    axes: [
      { ...axis, incrs: WHOLE_STEPS, size: 24 },
      { ...axis, ...(isCount && { incrs: WHOLE_STEPS }), size: (_, labels) => room(labels) + 10 },
    ],
    series: [
      {},
      ...lines.map(({ color }, index) => ({
        stroke: color,
        width: 2,
        dash: DASHES[index % DASHES.length].map((length) => length * devicePixelRatio),
        points: { show: () => ticks.length === 1 },
      })),
    ],
  };
}
