// The shell's icons, buttons and fields.

import { pathIcon } from "../../../page/src/web/controls.js";
import { create, withAttributes } from "../../../page/src/web/dom.js";

/** Paths in a square of side 16. */
const SYMBOLS = {
  back: "M9.5 3.5L5 8l4.5 4.5",
  check: "M3 8.5l3.2 3.2L13 4.5",
  error: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M6 6l4 4M10 6l-4 4",
  file: "M4 1.8h5l3.5 3.5v8.9H4zM9 2v3.5h3.3",
  folder: "M1.8 3.5h4.4l1.5 1.8h6.5V13H1.8z",
  format: "M2.5 3.5h11M6 6.5h7.5M6 9.5h5M2.5 12.5h8",
  link: "M6.5 9.5l3-3M7 4.3l1.2-1.2a3.3 3.3 0 0 1 4.7 4.7L11.7 9M9 11.7l-1.2 1.2a3.3 3.3 0 0 1-4.7-4.7L4.3 7",
  pencil: "M2.5 13.5l.7-3 7.8-8 2.5 2.5-8 7.8z",
  plus: "M3 8h10M8 3v10",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h2",
  save: "M8 2v8M4.8 7L8 10.2 11.2 7M2.5 13.5h11",
  trash: "M2.5 4h11M6 4V2.2h4V4M4 4l.6 9.8h6.8L12 4",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H8",
  wand: "M2.5 13.5l7-7M12 2v4M10 4h4M5 2.5v2M4 3.5h2",
  warning: "M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5h.01",
};

/** @typedef {keyof typeof SYMBOLS} SymbolName */

/** @param {SymbolName} name */
export function symbol(name) {
  return pathIcon(SYMBOLS[name], `icon-${name}`);
}

/**
 * With the class `compact` a button shows only its icon, and with `shrinks` it does so when room is short.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ icon?: SymbolName, className?: string, title?: string }} [options]
 */
export function button(label, action, { icon, className = "", title = label } = {}) {
  const made = create("button", className, ...(icon ? [symbol(icon)] : []), create("span", "label", label));
  made.addEventListener("click", () => action());
  return withAttributes(made, { type: "button", ...(icon && { title }) });
}

/**
 * A row of buttons of which one is chosen.
 * @template {string} Key
 * @param {string} label
 * @param {Record<Key, string>} choices
 * @param {(key: Key) => void} choose
 */
export function tabs(label, choices, choose) {
  const buttons = Object.entries(choices).map(([key, text]) => withAttributes(button(text, () => choose(/** @type {Key} */ (key))), { value: key }));
  return {
    element: withAttributes(create("div", "tabs", ...buttons), { role: "group", "aria-label": label }),
    /** @param {Key} key */
    mark(key) {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === key));
    },
  };
}

/**
 * @template {HTMLElement} Control
 * @param {string} label
 * @param {Control} control
 */
export function field(label, control) {
  return create("label", "field", create("span", "", label), control);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
