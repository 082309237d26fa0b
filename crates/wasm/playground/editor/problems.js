// The list of a file's faults, under the text.

import { create, setText, withAttributes } from "../../../page/src/web/dom.js";
import { prose, sentence } from "../shell/messages.js";
import { button, counted, symbol } from "../shell/widgets.js";

/** @import { Diagnostic } from "dslc" */

const MOST_LISTED = 50;
const LONGEST_QUOTE = 24;

export class Problems {
  #list = withAttributes(create("ul", "problem-list"), { "aria-label": "Problems" });
  #summary = create("button", "quiet summary");
  #fixAll;
  #format;
  #actions;
  /** @type {boolean | undefined} until the user chooses, errors unfold the list and warnings do not */
  #isUnfolded;
  /** @type {Parameters<Problems["show"]> | undefined} */
  #shown;

  /** @param {{ reveal(fault: Diagnostic): void, fix(fault: Diagnostic): void, fixAll(): void, format(): void }} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#fixAll = button("Fix all", actions.fixAll, { icon: "wand", className: "quiet", title: "Apply every fix that cannot change a run" });
    this.#format = button("Format", actions.format, { icon: "format", className: "quiet", title: "Tidy the layout (Shift+Alt+F)" });
    this.#fixAll.hidden = this.#format.hidden = this.#list.hidden = true;
    setText(this.#summary, "Checking…");
    this.#summary.addEventListener("click", () => {
      this.#isUnfolded = this.#list.hidden;
      if (this.#shown) this.show(...this.#shown);
    });
    this.element = create("footer", "problems", create("div", "problem-bar", this.#summary, this.#fixAll, this.#format), this.#list);
  }

  /** @param {boolean} isOffered */
  offerFormat(isOffered) {
    this.#format.hidden = !isOffered;
  }

  /**
   * @param {Diagnostic[]} faults
   * @param {(fault: Diagnostic) => string} placeOf
   */
  show(faults, placeOf) {
    this.#shown = [faults, placeOf];
    const [errors, warnings] = ["error", "warning"].map((kind) => faults.filter(({ severity }) => severity === kind));
    const count = (/** @type {"error" | "warning"} */ kind, /** @type {Diagnostic[]} */ some) =>
      some.length > 0 ? [create("span", kind, symbol(kind), counted(some.length, kind))] : [];
    const counts = [...count("error", errors), ...count("warning", warnings)];
    this.#summary.replaceChildren(...(faults.length > 0 ? counts : [create("span", "clean", symbol("check"), "No problems")]));
    this.#fixAll.hidden = !faults.some(({ fix }) => fix?.isSafe);
    this.#list.hidden = faults.length === 0 || !(this.#isUnfolded ?? errors.length > 0);
    this.#summary.setAttribute("aria-expanded", String(!this.#list.hidden));
    const listed = this.#list.hidden ? [] : [...errors, ...warnings].slice(0, MOST_LISTED);
    this.#list.replaceChildren(...listed.map((fault) => this.#row(fault, placeOf(fault))));
    if (faults.length > MOST_LISTED) this.#list.append(create("li", "hint", `and ${faults.length - MOST_LISTED} more`));
  }

  /**
   * @param {Diagnostic} fault
   * @param {string} place
   */
  #row(fault, place) {
    const words = create("span", "", ...prose(sentence(fault.message)), " ", create("small", "", place));
    if (fault.help) words.append(create("span", "hint", ...prose(sentence(fault.help))));
    const row = create("button", `quiet problem ${fault.severity}`, symbol(fault.severity), words);
    row.addEventListener("click", () => this.#actions.reveal(fault));
    return create("li", "", row, ...(fault.fix ? [button(fixLabel(fault.fix), () => this.#actions.fix(fault), { className: "fix" })] : []));
  }
}

/** @param {NonNullable<Diagnostic["fix"]>} fix */
export function fixLabel({ start, end, replacement }) {
  if (replacement === "") return "Remove it";
  const quote = replacement.trim();
  if (!quote || quote.length > LONGEST_QUOTE || quote.includes("\n")) return "Fix it";
  return `${start === end ? "Add" : "Use"} ${quote}`;
}
