// The text and the pane side by side, or one of them alone.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { tabs } from "./widgets.js";

/** @typedef {"text" | "both" | "pane"} Layout */

/** The part of the window that each side keeps at the least. */
const LEAST_SHARE = 0.25;
const KEY_STEP = 0.05;

/** The style sheet has the same query. */
const narrow = matchMedia("(max-width: 699px), (max-height: 499px)");

export class Split {
  #divider = withAttributes(create("div", "divider"), { role: "separator", tabindex: 0, "aria-orientation": "vertical", "aria-label": "Size of the text" });
  #sides;
  #share = 0;
  /** @type {Layout} */
  #layout = "both";

  /**
   * @param {HTMLElement} text
   * @param {HTMLElement} pane
   * @param {{ label: string, share: number, signal: AbortSignal }} options the pane's label and share
   */
  constructor(text, pane, { label, share, signal }) {
    this.#sides = { text, pane };
    this.element = create("main", "split", text, this.#divider, pane);
    this.tabs = tabs("Layout", { text: "Text", both: "Both", pane: label }, (layout) => this.show(layout));
    this.tabs.element.classList.add("layout");
    this.#resize(share);
    this.#listen();
    narrow.addEventListener("change", () => this.show(narrow.matches && text.matches(":focus-within") ? "text" : "both"), { signal });
    this.show("both");
  }

  /** @param {Layout} layout a small window shows the pane in place of both */
  show(layout) {
    this.#layout = layout === "both" && narrow.matches ? "pane" : layout;
    this.element.dataset.layout = this.#layout;
    this.tabs.mark(this.#layout);
    this.#sides.text.inert = this.#layout === "pane";
    this.#sides.pane.inert = this.#layout === "text";
  }

  showText() {
    if (this.#layout === "pane") this.show(narrow.matches ? "text" : "both");
  }

  #listen() {
    const divider = this.#divider;
    divider.addEventListener("pointerdown", ({ pointerId }) => divider.setPointerCapture(pointerId));
    divider.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!divider.hasPointerCapture(pointerId)) return;
      const box = this.element.getBoundingClientRect();
      const isStacked = divider.offsetWidth > divider.offsetHeight;
      this.#resize(isStacked ? (clientY - box.top) / box.height : (box.right - clientX) / box.width);
    });
    divider.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowDown") this.#resize(this.#share + KEY_STEP);
      if (key === "ArrowRight" || key === "ArrowUp") this.#resize(this.#share - KEY_STEP);
    });
  }

  /** @param {number} share */
  #resize(share) {
    this.#share = Math.min(Math.max(share, LEAST_SHARE), 1 - LEAST_SHARE);
    this.element.style.setProperty("--pane-share", `${this.#share * 100}%`);
    this.#divider.setAttribute("aria-valuenow", String(Math.round(100 - this.#share * 100)));
  }
}
