// A game's storyboard, some states at a time.

import { iconButton } from "../../../page/src/web/controls.js";
import { create, setText, withAttributes } from "../../../page/src/web/dom.js";
import { stem } from "../shell/files.js";
import { describe } from "../shell/messages.js";
import { button } from "../shell/widgets.js";
import { Failed } from "../worker/channel.js";
import { latest } from "../worker/latest.js";

/** @import { GameStats } from "dslc/gcgame" */

const STATES_A_PAGE = 60;

export class Storyboard {
  #sheet = withAttributes(create("div", "storyboard-sheet"), { tabindex: 0, role: "group", "aria-label": "Storyboard" });
  #range = create("span", "");
  #pager = create("div", "button-group", iconButton("back", "Earlier states", () => this.#turn(-1)), this.#range, iconButton("forward", "Later states", () => this.#turn(1)));
  /** @type {{ source: { name: string, text: string }, game: GameStats | undefined } | undefined} */
  #subject;
  #page = 0;
  #svg = "";
  #channel;
  #draw = latest(() => this.#drawOnce());

  /**
   * @param {import("../worker/channel.js").Channel<"gcgame">} channel
   * @param {import("../pane.js").PaneContext} context
   */
  constructor(channel, { file, save }) {
    this.#channel = channel;
    const savePicture = button("Save the picture", () => this.#svg && save(`${stem(file.name)}.svg`, this.#svg), { icon: "save" });
    this.element = create("div", "storyboard", this.#sheet, create("div", "toolbar", this.#pager, savePicture));
  }

  /**
   * @param {{ name: string, text: string }} source
   * @param {GameStats | undefined} game
   */
  show(source, game) {
    if (game?.id !== this.#subject?.game?.id) this.#page = 0;
    this.#subject = { source, game };
    this.#draw();
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page += pages;
    this.#draw();
  }

  async #drawOnce() {
    if (!this.#subject) return;
    const { source, game } = this.#subject;
    const count = game?.states ?? 0;
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(count / STATES_A_PAGE) - 1));
    const [first, last] = [this.#page * STATES_A_PAGE + 1, Math.min(count, (this.#page + 1) * STATES_A_PAGE)];
    this.#pager.hidden = count <= STATES_A_PAGE;
    setText(this.#range, `${first} to ${last} of ${count}`);
    try {
      this.#svg = await this.#channel.call("storyboard", source, game?.id, [first, last]);
      // The library has escaped the user's text. In the page, the picture can follow the theme.
      this.#sheet.replaceChildren(new DOMParser().parseFromString(this.#svg, "image/svg+xml").documentElement);
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      this.#svg = "";
      this.#sheet.replaceChildren(create("p", "fault padded", describe(error)));
    }
  }
}
