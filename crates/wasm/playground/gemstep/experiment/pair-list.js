// A part of a form with any number of rows, each a name and its value.

import { create, withAttributes } from "../../../../page/src/web/dom.js";
import { button } from "../../shell/widgets.js";

/** @typedef {{ label: string, placeholder: string }} Column */

export class PairList {
  #rows = create("div", "experiment-rows");
  #columns;
  #suggestions;
  #filledIn = "";

  /**
   * @param {{ legend: string, hint: string, addLabel: string, columns: [Column, Column] }} texts
   */
  constructor({ legend, hint, addLabel, columns }) {
    this.#columns = columns;
    // An input finds its list of suggestions only by an id.
    this.#suggestions = columns.map(() => Object.assign(create("datalist", ""), { id: `suggestions-${Math.random().toString(36).slice(2)}` }));
    const adder = button(addLabel, () => this.add("", "").focus(), { icon: "plus", className: "quiet" });
    this.element = create("fieldset", "", create("legend", "", legend), create("p", "hint", hint), this.#rows, adder, ...this.#suggestions);
  }

  /**
   * The rows that are not blank, by name.
   * @returns {Record<string, string>}
   * @throws if one is half filled, or two have the same name
   */
  get values() {
    const pairs = this.#texts.filter((texts) => texts.some(Boolean));
    pairs.forEach(([name, value], index) => {
      if (!name || !value) throw new Error(`The row with \`${name || value}\` is only half filled in.`);
      if (pairs.findIndex(([other]) => other === name) < index) throw new Error(`\`${name}\` is there twice.`);
    });
    return Object.fromEntries(pairs);
  }

  /**
   * Shows some rows in place of those that were last filled in, unless the user has changed the list.
   * @param {[string, string][]} pairs
   */
  fillIn(pairs) {
    if (this.#texts.length > 0 && JSON.stringify(this.#texts) !== this.#filledIn) return;
    this.#rows.replaceChildren();
    for (const [name, value] of pairs) this.add(name, value);
    this.#filledIn = JSON.stringify(pairs);
  }

  get #texts() {
    return [...this.#rows.children].map((row) => [...row.querySelectorAll("input")].map((input) => input.value.trim()));
  }

  /**
   * @param {0 | 1} column
   * @param {string[]} texts
   */
  suggest(column, texts) {
    this.#suggestions[column].replaceChildren(...texts.map((text) => new Option(text)));
  }

  /**
   * @param {string} name
   * @param {string} value
   * @returns the new row's first field
   */
  add(name, value) {
    const inputs = this.#columns.map(({ label, placeholder }, column) => {
      const attributes = { "aria-label": label, placeholder, list: this.#suggestions[column].id, autocapitalize: "off", spellcheck: "false" };
      return Object.assign(withAttributes(create("input", ""), attributes), { value: [name, value][column] });
    });
    const remove = () => {
      row.remove();
      this.element.querySelector("button")?.focus();
    };
    const row = create("div", "field", ...inputs, button("Remove this row", remove, { icon: "trash", className: "quiet compact" }));
    this.#rows.append(row);
    return inputs[0];
  }
}
