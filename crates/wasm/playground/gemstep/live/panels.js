// The cards beside a live stage: the chosen agent, the form that adds agents, and the log.

import { iconButton } from "../../../../page/src/web/controls.js";
import { create, formatNumber, setFacts, setText, withAttributes } from "../../../../page/src/web/dom.js";
import { button, field } from "../../shell/widgets.js";

/** @import { Update } from "./service.js" */

const MOST_ADDED = 5000;
const MOST_LOG_LINES = 30;

const valueFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 8, useGrouping: false });

/**
 * @param {string} heading
 * @param {...Node} content
 */
export function card(heading, ...content) {
  return withAttributes(create("section", "card padded", create("h2", "", heading), ...content), { "aria-label": heading });
}

/**
 * @param {Update["global"]} props
 * @returns {[string, string][]}
 */
export function factsOf(props) {
  return Object.entries(props).map(([name, value]) => [name, typeof value === "number" ? valueFormat.format(value) : String(value ?? "–")]);
}

export class Inspector {
  #name = create("p", "live-agent-name");
  #hint = create("p", "hint");
  #facts = create("dl", "facts");
  #remove;

  /** @param {{ next(way: 1 | -1): void, remove(): void }} actions */
  constructor({ next, remove }) {
    this.#remove = button("Remove", remove, { icon: "trash", className: "quiet" });
    const chooser = create(
      "div",
      "live-chooser",
      iconButton("back", "Previous agent", () => next(-1), { key: "P", repeats: true }),
      iconButton("forward", "Next agent", () => next(1), { key: "N", repeats: true }),
    );
    this.element = card("Agent", chooser, withAttributes(create("div", "", this.#name, this.#hint), { role: "status" }), this.#facts, this.#remove);
    this.show(null, "none");
  }

  /**
   * @param {Update["agent"]} agent
   * @param {"none" | "plain" | "steerable"} choice what the user has chosen, which may since have been removed
   */
  show(agent, choice) {
    const absence = choice === "none" ? "Click an agent to see its props." : "That agent is gone.";
    const steering = choice === "steerable" ? ". Drag it, or use the arrow keys on the stage." : "";
    setText(this.#name, agent?.name ?? "");
    setText(this.#hint, agent ? `${agent.blueprint}${agent.inert ? ", inert" : ""}${steering}` : absence);
    const round = (/** @type {number} */ place) => Math.round(place * 100) / 100;
    setFacts(this.#facts, agent ? factsOf({ x: round(agent.x), y: round(agent.y), ...agent.props }) : []);
    this.#remove.hidden = !agent;
  }
}

export class AddForm {
  #blueprint = create("select", "");
  #count = withAttributes(create("input", ""), { type: "number", min: 1, max: MOST_ADDED, value: 10, required: "" });
  #clear;

  /** @param {{ add(blueprint: string, count: number): void, clear(): void }} actions */
  constructor({ add, clear }) {
    this.#clear = button("Start again without the added agents", clear, { className: "quiet live-clear" });
    this.element = create("form", "live-add", field("Blueprint", this.#blueprint), field("How many", this.#count), create("button", "", "Add"), this.#clear);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#blueprint.value) add(this.#blueprint.value, this.#count.valueAsNumber);
    });
  }

  /** @param {string[]} names of the blueprints */
  offer(names) {
    const before = this.#blueprint.value;
    this.#blueprint.replaceChildren(...names.map((name) => new Option(name, name, false, name === before)));
  }

  /** @param {boolean} hasAdded */
  show(hasAdded) {
    this.#clear.hidden = !hasAdded;
  }
}

/** What scripts have printed, the latest first. */
export class Log {
  #list = create("ul", "live-log");
  element = Object.assign(card("Log", this.#list), { hidden: true });
  #reveal;

  /** @param {(range: import("dslc").Range) => void} reveal */
  constructor(reveal) {
    this.#reveal = reveal;
  }

  /** @param {Update["log"]} lines */
  add(lines) {
    for (const { tick, agent, value, range } of lines.slice(-MOST_LOG_LINES)) {
      const origin = `${formatNumber(tick)} · ${agent}`;
      const place = range ? button(origin, () => this.#reveal(range), { className: "quiet" }) : create("span", "hint", origin);
      this.#list.prepend(create("li", "", place, String(value)));
      this.#list.children[MOST_LOG_LINES]?.remove();
      this.element.hidden = false;
    }
  }

  clear() {
    this.#list.replaceChildren();
    this.element.hidden = true;
  }
}
