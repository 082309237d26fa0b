// The row of tools and brushes, of which one is chosen.

import { swatch } from "../../../boilerplate/src/render/web/panels.js";
import { iconButton } from "../../../page/src/web/controls.js";
import { create, withAttributes } from "../../../page/src/web/dom.js";
import { worldIcon } from "./icons.js";

/** @import { Swatch } from "dslc/boilerplate" */
/** @import { SceneData } from "../../../boilerplate/src/render/web/scene.js" */

/** @typedef {{ tool: keyof typeof TOOLS | "paint", brush: string, fills: boolean }} Choice `fills` paints rectangles */

const TOOLS = { work: ["Press and drag", "H"], select: ["Select", "S"], glue: ["Glue shuttles", "G"], unglue: ["Part shuttles", "P"] };

/** The keys of brushes, in the order of their buttons. Any other brush comes after these. */
const KEYS = new Map([
  ["solid", "0"], ["nothing", "1"], ["thinsolid", "2"], ["positive", "3"], ["negative", "4"], ["shuttle", "5"],
  ["thinshuttle", "6"], ["bridge", "7"], ["ribbon", "8"], ["ribbonbridge", "9"], ["buttonup", "U"], ["buttondown", "D"],
]);

export class Palette {
  element = withAttributes(create("div", "world-palette"), { role: "group", "aria-label": "Tools" });
  /** @type {Choice} */
  choice = { tool: "work", brush: "nothing", fills: false };
  /** @type {Map<HTMLButtonElement, () => boolean>} whether each button is chosen */
  #buttons = new Map();
  #chosen;

  /**
   * @param {SceneData} scene has the inks
   * @param {Swatch[]} swatches
   * @param {HTMLElement} paste stands among the tools
   * @param {() => void} chosen
   */
  constructor(scene, swatches, paste, chosen) {
    this.#chosen = chosen;
    const [work, select, glue, unglue] = /** @type {const} */ (["work", "select", "glue", "unglue"]).map((tool) =>
      this.#button(worldIcon(tool), TOOLS[tool], () => ({ tool }), () => this.choice.tool === tool),
    );
    const fills = this.#button(worldIcon("box"), ["Paint rectangles", "B"], () => ({ tool: "paint", fills: !this.#fills }), () => this.#fills);
    const order = [...KEYS.keys()];
    const rank = (/** @type {Swatch} */ { brush }) => (KEYS.has(brush) ? order.indexOf(brush) : order.length);
    const cells = swatches.filter(({ lane }) => !lane).sort((a, b) => rank(a) - rank(b));
    const brushes = cells.map((cell) => this.#brush(scene, () => cell, KEYS.get(cell.brush)));
    const wires = this.#wires(scene, swatches.filter(({ lane }) => lane));
    this.element.append(work, select, paste, create("hr", ""), ...brushes, ...wires, create("hr", ""), fills, glue, unglue);
  }

  /** @param {Partial<Choice>} change */
  choose(change) {
    this.choice = { ...this.choice, ...change };
    for (const [button, isChosen] of this.#buttons) button.setAttribute("aria-pressed", String(isChosen()));
    this.#chosen();
  }

  get #fills() {
    return this.choice.tool === "paint" && this.choice.fills;
  }

  /**
   * One brush for all the wires, and a list of their lanes.
   * @param {SceneData} scene
   * @param {Swatch[]} wires
   */
  #wires(scene, wires) {
    const lanes = withAttributes(create("select", "", ...wires.map(({ lane }) => new Option(String(lane)))), { "aria-label": "Lane", title: "The wire's lane" });
    const wire = () => wires[lanes.selectedIndex];
    const button = this.#brush(scene, wire, "W");
    lanes.addEventListener("change", () => {
      button.replaceChildren(swatch(scene, wire().marks));
      button.click();
    });
    return [button, lanes];
  }

  /**
   * @param {SceneData} scene
   * @param {() => Swatch} cell
   * @param {string | undefined} key
   */
  #brush(scene, cell, key) {
    const { name, marks } = cell();
    const isChosen = () => this.choice.tool === "paint" && this.choice.brush === cell().brush;
    return this.#button(swatch(scene, marks), [name[0].toUpperCase() + name.slice(1), key], () => ({ tool: "paint", brush: cell().brush }), isChosen);
  }

  /**
   * @param {SVGElement} picture
   * @param {(string | undefined)[]} words its label and its key
   * @param {() => Partial<Choice>} change
   * @param {() => boolean} isChosen
   */
  #button(picture, [label = "", key], change, isChosen) {
    const button = iconButton(picture, label, () => this.choose(change()), { key });
    this.#buttons.set(button, isChosen);
    return button;
  }
}
