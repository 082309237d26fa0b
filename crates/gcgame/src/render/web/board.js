// A board whose sensors are buttons, and the ways of hitting them.

import { create, withAttributes } from "../../../../page/src/web/dom.js";
import { nearestPoint, neighbourToward } from "./neighbours.js";

/**
 * @typedef {object} BoardData
 * @property {{ width: number, height: number, radius: number, spacing: number }} layout
 *   in centimetres, with a sensor's radius and the least distance between two sensors
 * @property {{ id: number, x: number, y: number }[]} sensors
 * @property {{ name: string, fill: string, ink: string }[]} colors
 */

/** The key for each of the first sensors. */
const SENSOR_KEYS = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM";

/** However small a sensor is drawn, a pointer this near to its middle can hit it. */
const REACH_PIXELS = 22;

export class Board {
  surface = withAttributes(create("div", "game-board"), { role: "group", "aria-label": "Board" });
  /** The board with room round it, for the caller to place. */
  element = create("div", "game-floor", this.surface);
  #data;
  #buttons;
  #hit;

  /**
   * @param {BoardData} data
   * @param {(sensor: number) => boolean} hit tries a sensor, and says whether that counted
   */
  constructor(data, hit) {
    this.#data = data;
    this.#hit = hit;
    const { width, height, radius, spacing } = data.layout;
    // A sensor may sit on the board's edge, so there is room for one all round.
    const proportions = {
      ratio: width / height,
      "outer-ratio": (width + 2 * radius) / (height + 2 * radius),
      share: width / (width + 2 * radius),
      sensor: (2 * radius) / width,
      nearest: spacing / width,
    };
    for (const [name, value] of Object.entries(proportions)) this.surface.style.setProperty(`--${name}`, String(value));

    this.#buttons = data.sensors.map(({ id, x, y }, index) => {
      const [button, key] = [withAttributes(create("button", ""), { "data-id": id }), SENSOR_KEYS[index]];
      Object.assign(button.style, { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
      if (key) withAttributes(button, { "aria-keyshortcuts": key }).append(create("kbd", "", key));
      // Keys click with no `detail`.
      button.addEventListener("click", (event) => event.detail === 0 && this.#strike(index));
      return button;
    });
    this.surface.append(...this.#buttons);
    // A pointer counts as it lands, so that several fingers can play.
    this.element.addEventListener("pointerdown", (event) => event.button === 0 && this.#strikeUnder(event));
  }

  /**
   * @param {Map<number, number>} lit the colour of each lit sensor
   * @param {string} worth what a hit gives, to show on them
   */
  show(lit, worth) {
    this.#buttons.forEach((button, index) => {
      const colorIndex = lit.get(index);
      const color = colorIndex === undefined ? undefined : this.#data.colors[colorIndex];
      const label = `Sensor ${button.dataset.id}, ${color ? `${color.name}, ${worth}` : "dark"}`;
      if (button.getAttribute("aria-label") === label) return;
      button.setAttribute("aria-label", label);
      button.classList.toggle("lit", color !== undefined);
      button.dataset.face = color ? worth : button.dataset.id;
      button.dataset.color = color?.name ?? "";
      button.style.setProperty("--fill", color?.fill ?? "");
      button.style.setProperty("--face", color?.ink ?? "");
    });
  }

  /**
   * Moves the focus to the next sensor that way, or to the first if none has it.
   * @param {import("./neighbours.js").Point} way
   */
  moveFocus(way) {
    const from = this.#buttons.findIndex((button) => button.matches(":focus"));
    this.#buttons[from < 0 ? 0 : neighbourToward(this.#data.sensors, from, way)].focus();
  }

  /**
   * The nearest sensor is hit, and not the element on top, which may be a neighbour's label.
   * @param {PointerEvent} event
   */
  #strikeUnder({ clientX, clientY }) {
    const { layout, sensors } = this.#data;
    const box = this.surface.getBoundingClientRect();
    const scale = layout.width / box.width;
    const point = { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
    const reach = Math.max(layout.radius, REACH_PIXELS * scale);
    const nearest = sensors[nearestPoint(sensors, point, ({ x, y }) => Math.hypot(x, y) <= reach)];
    // Several sensors may lie at that place.
    if (nearest) sensors.some(({ x, y }, index) => x === nearest.x && y === nearest.y && this.#strike(index));
  }

  /** @param {number} index */
  #strike(index) {
    const counted = this.#hit(index);
    if (counted && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#buttons[index].animate({ scale: [1.25, 1] }, 180);
    return counted;
  }
}
