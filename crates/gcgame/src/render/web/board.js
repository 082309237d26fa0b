// The board on the page: its sensors as buttons, and the ways of hitting them.

import { ARROWS } from "../../../../page/src/web/dom.js";
import { element } from "../../../../page/src/web/page.js";

/** @typedef {{ name: string, fill: string, ink: string }} Color */

export class Board {
  #sensors = [...element("board", HTMLElement).querySelectorAll("button")];
  #colors;

  /**
   * @param {Color[]} colors
   * @param {(sensor: number) => boolean} hit tries a sensor, and says whether that counted
   */
  constructor(colors, hit) {
    this.#colors = colors;
    this.#sensors.forEach((sensor, index) => {
      const strike = () => {
        if (!hit(index) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
        sensor.animate({ scale: [1.25, 1] }, 180);
      };
      // A pointer counts as it lands, so that several fingers can play. Keys click with no `detail`.
      sensor.addEventListener("pointerdown", (event) => event.button === 0 && strike());
      sensor.addEventListener("click", (event) => event.detail === 0 && strike());
      sensor.addEventListener("keydown", (event) => this.#moveFocus(sensor, event));
    });
  }

  /**
   * @param {Map<number, number>} lit the colour of each lit sensor
   * @param {string} worth what a hit gives, to show on them
   */
  show(lit, worth) {
    this.#sensors.forEach((sensor, index) => {
      const colorIndex = lit.get(index);
      const color = colorIndex === undefined ? undefined : this.#colors[colorIndex];
      const label = `Sensor ${sensor.dataset.id}, ${color ? `${color.name}, ${worth}` : "dark"}`;
      if (sensor.getAttribute("aria-label") === label) return;
      sensor.setAttribute("aria-label", label);
      sensor.classList.toggle("lit", color !== undefined);
      sensor.dataset.face = color ? worth : sensor.dataset.id;
      sensor.dataset.color = color?.name ?? "";
      sensor.style.setProperty("--fill", color?.fill ?? "");
      sensor.style.setProperty("--face", color?.ink ?? "");
    });
  }

  /**
   * An arrow key leads to the nearest sensor that way, preferring those in line.
   * @param {HTMLElement} from
   * @param {KeyboardEvent} event
   */
  #moveFocus(from, event) {
    const way = ARROWS.get(event.key);
    if (!way) return;
    event.preventDefault();
    let [best, least] = [from, Infinity];
    for (const sensor of this.#sensors) {
      const [x, y] = [sensor.offsetLeft - from.offsetLeft, sensor.offsetTop - from.offsetTop];
      const along = x * way.x + y * way.y;
      const cost = along + 2 * Math.abs(x * way.y + y * way.x);
      if (along > 0 && cost < least) [best, least] = [sensor, cost];
    }
    best.focus();
  }
}
