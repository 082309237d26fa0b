// Building and filling elements. Text goes in as text nodes, never as markup.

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
 * A new SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function createSvg(tag, attributes, ...children) {
  const made = withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  made.append(...children);
  return made;
}

/**
 * @template {Element} T
 * @param {T} target
 * @param {Record<string, string | number>} attributes
 */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

/**
 * Sets an element's text. Text that is the same stays, and can be selected.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Fills a description list.
 * @param {HTMLDListElement} list
 * @param {[string, string][]} facts names and values
 */
export function setFacts(list, facts) {
  const texts = facts.flat();
  if (list.children.length !== texts.length) list.replaceChildren(...facts.flatMap(() => [create("dt", ""), create("dd", "")]));
  texts.forEach((text, index) => setText(list.children[index], text));
}

/**
 * Keeps a canvas at one pixel for each of the screen's, and says when its size has changed.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} resized is not called for the size that the canvas has now
 * @returns {() => void} stops this
 */
export function keepSharp(canvas, resized) {
  const resize = () => {
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (width === canvas.width && height === canvas.height) return false;
    Object.assign(canvas, { width, height });
    return true;
  };
  resize();
  const observer = new ResizeObserver(() => resize() && resized());
  observer.observe(canvas);
  return () => observer.disconnect();
}

/**
 * The pixel of a canvas that is under a pointer.
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pixelUnder(canvas, event) {
  const box = canvas.getBoundingClientRect();
  const ratio = canvas.width / box.width;
  return { x: (event.clientX - box.left) * ratio, y: (event.clientY - box.top) * ratio };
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
