// A list of the blueprints, each with its picture and how many agents it has.

import { contextOf, create, createSvg, formatNumber, setText } from "../../../../page/src/web/dom.js";

const BADGE_PIXELS = 48;

export class PopulationList {
  #rows;
  #series;
  #element;

  /**
   * Adds the list to the end of `host`.
   * @param {HTMLElement} host
   * @param {import("./figures.js").Marker[]} blueprints
   * @param {import("./charts.js").Series[]} series
   * @param {(blueprint: number) => void} clicked
   */
  constructor(host, blueprints, series, clicked) {
    this.#series = series;
    this.#rows = blueprints.map(({ name, color, shape }, blueprint) => {
      const marker = createSvg("svg", { width: 22, height: 22, viewBox: "-.7 -.7 1.4 1.4", "aria-hidden": "true" }, createSvg("path", { d: shape, fill: color }));
      const [inert, population] = [create("small", "hint"), create("b", "")];
      // A long name breaks between its words.
      const words = name.split(/(?<=[a-z])(?=[A-Z])/).flatMap((word) => [word, create("wbr", "")]);
      const button = create("button", "", marker, create("span", "", ...words), inert, population);
      button.addEventListener("click", () => clicked(blueprint));
      return { button, marker, inert, population };
    });
    this.#element = host.appendChild(create("ul", "legend population", ...this.#rows.map(({ button }) => create("li", "", button))));
  }

  /** @param {(number | null | undefined)[]} values of each series */
  show(values) {
    this.#series.forEach(({ kind, blueprint }, index) => {
      if (typeof blueprint !== "number") return;
      const count = values[index] ?? 0;
      if (kind === "population") setText(this.#rows[blueprint].population, formatNumber(count));
      if (kind === "inert") setText(this.#rows[blueprint].inert, count > 0 ? `${formatNumber(count)} inert` : "");
    });
  }

  /**
   * Puts a sprite in place of the shape of each blueprint that has none yet.
   * @param {{ blueprint: number, sprite?: number, tint?: string }[]} figures
   * @param {import("./sprites.js").Sprites} sprites
   */
  showCostumes(figures, sprites) {
    for (const { blueprint, sprite, tint = "" } of figures) {
      const { marker } = this.#rows[blueprint];
      const picture = marker.parentNode && sprite !== undefined && sprites.picture(sprite, tint);
      if (!picture) continue;
      const scale = BADGE_PIXELS / Math.max(picture.width, picture.height);
      const badge = Object.assign(create("canvas", ""), { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
      contextOf(badge).drawImage(picture, 0, 0, badge.width, badge.height);
      marker.replaceWith(badge);
    }
  }

  unmount() {
    this.#element.remove();
  }
}
