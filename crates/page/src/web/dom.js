// Reaching and building the document. Text goes in as text nodes, never as markup.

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
 * A new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function create(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Sets the text of the element with this id. Text that is the same stays, and can be selected.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Fills the description list with this id.
 * @param {string} id
 * @param {[string, string][]} facts names and values
 */
export function showFacts(id, facts) {
  const list = element(id, HTMLDListElement);
  if (list.textContent === facts.flat().join("")) return;
  list.replaceChildren(...facts.flatMap(([name, value]) => [create("dt", "", name), create("dd", "", value)]));
}

/**
 * @param {string} id a button's
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/** @returns {unknown} the data that the page was made with */
export function readData() {
  return JSON.parse(element("data", HTMLScriptElement).text);
}

/**
 * Keeps a canvas at one pixel for each of the screen's, and says when its size has changed.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} resized
 */
export function keepSharp(canvas, resized) {
  const resize = () => {
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (canvas.hasAttribute("width") && width === canvas.width && height === canvas.height) return;
    Object.assign(canvas, { width, height });
    resized();
  };
  resize();
  new ResizeObserver(resize).observe(canvas);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** The step on the screen that each arrow key stands for. */
export const ARROWS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** @param {number} number */
export function formatNumber(number) {
  return numberFormat.format(number);
}

// A key clicks the button that names it in `aria-keyshortcuts`, except a space on another control.
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === " " ? "SPACE" : event.key.toUpperCase();
  if (key === "SPACE" && event.target instanceof Element && event.target.matches("select, button")) return;
  for (const button of document.querySelectorAll("button")) {
    if (button.getAttribute("aria-keyshortcuts")?.toUpperCase() !== key) continue;
    event.preventDefault();
    button.click();
  }
});
