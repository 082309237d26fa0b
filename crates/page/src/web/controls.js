// The parts of a toolbar. Each function gives an element for the caller to place.

import { create, createSvg, withAttributes } from "./dom.js";

/** Paths in a square of side 16. */
const ICONS = {
  play: { solid: true, path: "M5 3l8 5-8 5z" },
  pause: { solid: true, path: "M4.5 3.5h1v9h-1zM10.5 3.5h1v9h-1z" },
  forward: { solid: true, path: "M4 4l5.5 4-5.5 4zM12.5 3.5v9" },
  back: { solid: true, path: "M12 4l-5.5 4 5.5 4zM3.5 3.5v9" },
  reset: { solid: false, path: "M3.2 6a5.2 5.2 0 1 1 0 4.5M2.7 2.5v3.7h3.7" },
  plus: { solid: false, path: "M3 8h10M8 3v10" },
  minus: { solid: false, path: "M3 8h10" },
  fit: { solid: false, path: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10" },
  close: { solid: false, path: "M4 4l8 8M12 4l-8 8" },
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const { solid, path } = ICONS[name];
  return pathIcon(path, solid ? "solid" : "");
}

/**
 * @param {string} path in a square of side 16
 * @param {string} [className]
 */
export function pathIcon(path, className = "") {
  return createSvg("svg", { class: `icon ${className}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, createSvg("path", { d: path }));
}

/**
 * A button that shows only an icon.
 * @param {keyof typeof ICONS | SVGElement} picture
 * @param {string} label
 * @param {() => void} action
 * @param {{ key?: string, repeats?: boolean }} [shortcut] the key that clicks it, and whether holding that down goes on clicking
 */
export function iconButton(picture, label, action, { key, repeats = false } = {}) {
  const content = typeof picture === "string" ? icon(picture) : picture;
  const button = withAttributes(create("button", "", content), { "aria-label": label, title: key ? `${label} (${key})` : label });
  if (key) button.setAttribute("aria-keyshortcuts", key.replace("Ctrl", "Control"));
  button.toggleAttribute("data-repeats", repeats);
  button.addEventListener("click", () => action());
  return button;
}

/**
 * The large button of a toolbar. Space clicks it.
 * @param {() => void} action
 * @param {...(Node | string)} content
 */
export function primaryButton(action, ...content) {
  const button = withAttributes(create("button", "primary", ...content), { "aria-keyshortcuts": "Space" });
  button.addEventListener("click", () => action());
  return button;
}

/**
 * A large figure beside its label. Place the `element`, and set the text of the `output`.
 * @param {string} label
 */
export function readout(label) {
  // A figure that changes many times a second must not be read out each time.
  const output = withAttributes(create("output", ""), { "aria-live": "off" });
  return { element: create("label", "readout", create("span", "", label), output), output };
}
