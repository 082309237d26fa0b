// The form in which an experiment is designed. Its texts go to the library as they are typed.

import { create, withAttributes } from "../../../../page/src/web/dom.js";
import { field } from "../../shell/widgets.js";
import { PairList } from "./pair-list.js";

/** @param {number} value */
const countInput = (value) => withAttributes(create("input", ""), { type: "number", min: 1, max: 1e9, value, required: "" });

export class DesignForm {
  #set = new PairList({
    legend: "Vary",
    hint: "Every combination of these values is run. Give a list such as 1,2,5 or a range such as 0..100:25.",
    addLabel: "Vary another",
    columns: [{ label: "Prop to vary", placeholder: "Blueprint.prop" }, { label: "Its values", placeholder: "1,2,5" }],
  });
  #measure = new PairList({
    legend: "Measure",
    hint: "With no measures, you get each population and the mean of each prop.",
    addLabel: "Add a measure",
    columns: [{ label: "Name of the measure", placeholder: "name" }, { label: "Its expression", placeholder: "count(Blueprint, prop > 5)" }],
  });
  #spawn = new PairList({
    legend: "Scatter",
    hint: "Agents to start with, besides the project's own. Their numbers can vary too.",
    addLabel: "Scatter agents",
    columns: [{ label: "Blueprint to scatter", placeholder: "Blueprint" }, { label: "How many to scatter", placeholder: "10,20,40" }],
  });
  #ticks = countInput(600);
  #seeds = countInput(10);
  #until = withAttributes(create("input", ""), { placeholder: "optional", autocapitalize: "off", spellcheck: "false" });
  #repeatsPlay = withAttributes(create("input", ""), { type: "checkbox" });
  /** @type {[string, string][]} */
  #scattered = [];

  constructor() {
    const lengths = create("div", "experiment-lengths", field("Ticks (30 a second)", this.#ticks), field("Seeds for each", this.#seeds), field("Stop a run when", this.#until));
    const repeat = create("label", "experiment-check", this.#repeatsPlay, "In every run, repeat what I did on the stage");
    this.element = create("form", "card padded experiment-form", this.#set.element, this.#measure.element, this.#spawn.element, lengths, repeat);
    this.#set.add("", "");
    this.#repeatsPlay.addEventListener("change", () => this.#fillInScatter());
  }

  /** @throws if a row is amiss */
  get design() {
    /** @type {[number, number]} */
    const seeds = [1, this.#seeds.valueAsNumber];
    const lists = { set: this.#set.values, measure: this.#measure.values, spawn: this.#spawn.values };
    return { ...lists, seeds, ticks: this.#ticks.valueAsNumber, until: this.#until.value.trim() || undefined };
  }

  get repeatsPlay() {
    return this.#repeatsPlay.checked;
  }

  /**
   * Offers the names in a project. Agents that were scattered on its stage fill in that list.
   * @param {import("../live/session.js").Started["scene"]} scene
   * @param {import("../live/service.js").Addition[]} additions
   */
  suggest({ blueprints, series }, additions) {
    const names = blueprints.map(({ name }) => name);
    const props = series.flatMap(({ blueprint, prop }) => (prop === null ? [] : [[blueprint === null ? undefined : names[blueprint], prop]]));
    this.#set.suggest(0, props.map(([owner = "global", prop]) => `${owner}.${prop}`));
    this.#measure.suggest(1, [...names.map((name) => `count(${name})`), ...props.map(([owner, prop]) => (owner ? `mean(${owner}, ${prop})` : `global.${prop}`))]);
    this.#spawn.suggest(0, names);
    const count = (/** @type {string} */ name) => additions.filter(({ blueprint, isSteered }) => blueprint === name && !isSteered).length;
    this.#scattered = names.filter(count).map((name) => [name, String(count(name))]);
    this.#fillInScatter();
  }

  /** What was done on the stage includes adding its agents, so to repeat that leaves none to scatter. */
  #fillInScatter() {
    this.#spawn.fillIn(this.repeatsPlay ? [] : this.#scattered);
  }
}
