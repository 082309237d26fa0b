// What only a whole page has: its data, its ids and its shortcuts. Only a page's `main.js` imports this.

import { setText } from "./dom.js";
import { listenForShortcuts } from "./shortcuts.js";

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * Gives each element its key as an id, by which tests and benchmarks find it.
 * @param {Record<string, Element>} parts
 */
export function identify(parts) {
  for (const [id, part] of Object.entries(parts)) part.id = id;
}

/**
 * Sets the text of the element with this id.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  setText(element(id, HTMLElement), text);
}

/** @returns {unknown} the data that the page was made with */
export function readData() {
  return JSON.parse(element("data", HTMLScriptElement).text);
}

listenForShortcuts(document.documentElement);
