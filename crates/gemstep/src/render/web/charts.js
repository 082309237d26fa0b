// The charts of a run: which are open, and a list of the rest.

import { create, withAttributes } from "../../../../page/src/web/dom.js";
import { AXIS_COLOR, Chart } from "./chart.js";

/**
 * @typedef {object} Series a figure that a run has at each tick
 * @property {"population" | "inert" | "mean"} kind
 * @property {number | null} [blueprint] none is the global agent
 * @property {string | null} [prop] whose mean it is
 * @property {boolean} isFeatured whether the project itself shows the prop, in a meter, a graph or a label
 *
 * @typedef {{ lines: import("./chart.js").Line[], isCount: boolean, isFeatured: boolean }} Topic the series that share a chart
 */

/** The most charts that open by themselves, and the most of those that are a guess. */
const OPEN_AT_FIRST = { all: 6, guessed: 3 };
/** The most ticks that the charts of a live run keep. */
const MOST_APPENDED = 1000;
/** The titles of props whose names say that they only hold a step of some calculation. */
const SCRATCH_TITLE = /^\w+ (_|[tT]e?mp(?![a-z])|[sS]cratch|[dD]ummy)|[a-z]Te?mp$/;

export class Charts {
  list = withAttributes(create("select", ""), { "aria-label": "Add a chart", autocomplete: "off" });
  grid = withAttributes(create("div", "charts"), { tabindex: -1 });
  /** @type {Map<string, Topic>} */
  #topics = new Map();
  /** @type {Map<string, Chart>} */
  #open = new Map();
  #index = 0;
  #leastGap = 0;
  #isArranged;
  #ticks;
  #columns;
  #seek;

  /**
   * Adds the charts to the end of `host`.
   * @param {HTMLElement} host
   * @param {import("./figures.js").Marker[]} blueprints
   * @param {Series[]} series
   * @param {object} [run] what has been run so far
   * @param {number[]} [run.ticks]
   * @param {(number | null)[][]} [run.columns] each series' value at each of those
   * @param {(tick: number) => void} [run.seek] goes to a tick that is pointed at
   * @param {string[]} [run.open] the titles of the charts to open, in place of the usual ones
   */
  constructor(host, blueprints, series, { ticks = [], columns = series.map(() => []), seek, open } = {}) {
    this.#ticks = ticks;
    this.#columns = columns;
    this.#seek = seek;
    this.#isArranged = open !== undefined;
    series.forEach(({ kind, blueprint, prop, isFeatured }, index) => {
      const marker = typeof blueprint === "number" ? blueprints[blueprint] : undefined;
      const title = { population: "Population", inert: "Inert", mean: `${marker ? "Mean" : "Global"} ${prop}` }[kind];
      const topic = this.#topics.get(title) ?? { lines: [], isCount: kind !== "mean", isFeatured: false };
      topic.lines.push({ name: marker?.name ?? "global", color: marker?.color ?? AXIS_COLOR, values: columns[index] });
      topic.isFeatured ||= isFeatured;
      this.#topics.set(title, topic);
    });
    host.append(this.grid, this.list);
    for (const title of open ?? this.#firstTitles()) this.#add(title);
    this.#fillList();
    this.#listen();
  }

  /** The titles of the charts that are open, if the user has opened or closed any. */
  get openTitles() {
    return this.#isArranged ? [...this.#open.keys()] : undefined;
  }

  /**
   * Adds a tick to the end, and shows it. A long run keeps fewer and fewer of its ticks.
   * @param {number} tick
   * @param {(number | null | undefined)[]} values of each series
   */
  append(tick, values) {
    if (this.#ticks.length > MOST_APPENDED) {
      for (const list of [this.#ticks, ...this.#columns]) list.splice(0, list.length, ...list.filter((_, index) => index % 2 === 0));
      this.#leastGap = (tick - this.#ticks[0]) / this.#ticks.length;
    }
    // The last tick is kept only until another comes, if it is too near the one before.
    const [before = -Infinity, last] = [this.#ticks.at(-2), this.#ticks.at(-1)];
    const index = this.#ticks.length - Number(last !== undefined && (last === tick || last - before < this.#leastGap));
    this.#ticks[index] = tick;
    this.#columns.forEach((column, series) => (column[index] = values[series] ?? null));
    for (const chart of this.#open.values()) chart.refresh();
    this.show(index);
  }

  /** @param {number} index of a tick */
  show(index) {
    this.#index = index;
    for (const chart of this.#open.values()) chart.show(index);
  }

  unmount() {
    for (const chart of this.#open.values()) chart.unmount();
    this.grid.remove();
    this.list.remove();
  }

  /** Counts and featured props that change, and the population in any case. If no prop is featured, a few others. */
  #firstTitles() {
    const changes = (/** @type {Topic} */ { lines }) => lines.some(({ values }) => new Set(values).add(null).size > 2);
    const titles = (/** @type {(topic: Topic, title: string) => boolean} */ test) => [...this.#topics].filter(([title, topic]) => test(topic, title)).map(([title]) => title);
    const counts = titles((topic) => topic.isCount && changes(topic));
    const featured = titles((topic) => topic.isFeatured && (this.#ticks.length === 0 || changes(topic)));
    const guessed = titles((topic, title) => !topic.isCount && !SCRATCH_TITLE.test(title) && changes(topic)).slice(0, OPEN_AT_FIRST.guessed);
    const means = titles((topic) => topic.isFeatured).length > 0 ? featured : guessed;
    return [...new Set([...counts, ...means, "Population"])].slice(0, OPEN_AT_FIRST.all);
  }

  /** A key that only moves through the list opens nothing: Enter does, or a choice from the open list. */
  #listen() {
    let isBrowsing = false;
    const open = () => {
      this.#isArranged = true;
      this.#add(this.list.value);
      this.#fillList();
    };
    this.list.addEventListener("keydown", (event) => {
      isBrowsing = true;
      setTimeout(() => (isBrowsing = false));
      if (event.key !== "Enter" || !this.list.value) return;
      event.preventDefault();
      open();
    });
    this.list.addEventListener("change", () => isBrowsing || open());
  }

  /** @param {string} title */
  #add(title) {
    const topic = this.#topics.get(title);
    if (!topic) return;
    const close = () => {
      this.#isArranged = true;
      chart.unmount();
      this.#open.delete(title);
      this.#fillList();
      // The focus was on the button that has gone.
      this.grid.focus({ preventScroll: true });
    };
    const chart = new Chart(this.grid, { title, ticks: this.#ticks, ...topic }, { close, seek: this.#seek });
    this.#open.set(title, chart);
    chart.show(this.#index);
  }

  #fillList() {
    const closed = [...this.#topics.keys()].filter((title) => !this.#open.has(title));
    this.list.replaceChildren(new Option("Add a chart…", ""), ...closed.map((title) => new Option(title, title)));
    this.list.hidden = closed.length === 0;
  }
}
