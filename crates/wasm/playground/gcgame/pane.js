// A file's games, beside its text: their measures, and a tab each to play, to see and to generate one.

import { GameView } from "../../../gcgame/src/render/web/view.js";
import { create, setText, withAttributes } from "../../../page/src/web/dom.js";
import { describe } from "../shell/messages.js";
import { tabs } from "../shell/widgets.js";
import { Channel, Failed } from "../worker/channel.js";
import { latest } from "../worker/latest.js";
import { generator } from "./generator.js";
import { figures } from "./measures.js";
import { Storyboard } from "./storyboard.js";

export const label = "Game";
export const share = 0.52;

/** @param {import("../pane.js").PaneContext} context */
export function mount(context) {
  new GamePane(context);
}

/** @typedef {"play" | "storyboard" | "generate"} Tab */

class GamePane {
  #context;
  #channel;
  #storyboard;
  /** @type {HTMLElement | undefined} */
  #generator;
  /** @type {GameView | undefined} */
  #view;
  /** @type {Tab} */
  #tab = "play";
  /** @type {(ReturnType<typeof import("./service.js").read> & { source: { name: string, text: string } }) | undefined} the last text that had no errors */
  #good;
  /** The place of the chosen game in the file. Past the end, it is the last. */
  #chosen = 0;
  #tabs = tabs("View", { play: "Play", storyboard: "Storyboard", generate: "Generate" }, (tab) => this.#show(tab));
  #games = withAttributes(create("select", ""), { "aria-label": "Game", autocomplete: "off" });
  #measures = withAttributes(create("dl", "measures"), { "aria-label": "Measures" });
  #notice = withAttributes(create("p", "notice"), { hidden: "" });
  #body = create("div", "games-body");
  #element = create("div", "games", create("div", "games-head", this.#tabs.element, this.#games), this.#measures, this.#notice, this.#body);

  /** @param {import("../pane.js").PaneContext} context */
  constructor(context) {
    const { host, file, signal } = (this.#context = context);
    this.#channel = new Channel("gcgame", { signal });
    this.#storyboard = new Storyboard(this.#channel, context);
    this.#games.addEventListener("change", () => {
      this.#chosen = this.#games.selectedIndex;
      this.#show(this.#tab);
    });
    const read = latest(() => this.#read());
    file.subscribe(read, signal);
    signal.addEventListener("abort", () => this.#view?.unmount());
    host.append(this.#element);
    this.#show("play");
    read();
  }

  async #read() {
    const { source } = this.#context.file;
    try {
      this.#good = { ...(await this.#channel.call("read", source)), source };
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      setText(this.#notice, this.#good ? `Showing the last version that worked. ${describe(error)}` : describe(error));
      this.#notice.hidden = false;
      return;
    }
    this.#notice.hidden = true;
    this.#chosen = Math.max(0, Math.min(this.#chosen, this.#good.measures.length - 1));
    this.#games.replaceChildren(...this.#good.measures.map(({ id }, at) => new Option(`Game ${id}`, "", false, at === this.#chosen)));
    this.#show(this.#tab);
  }

  /** @param {Tab} tab */
  #show(tab) {
    this.#tab = this.#element.dataset.tab = tab;
    this.#tabs.mark(tab);
    const game = this.#good?.measures[this.#chosen];
    this.#games.hidden = this.#measures.hidden = !game || tab === "generate";
    this.#measures.replaceChildren(...(game ? figures(game) : []));
    // The keys must go on working when the board that had the focus is replaced.
    if (this.#view && this.#body.matches(":focus-within")) this.#context.host.focus();
    this.#view?.unmount();
    this.#view = undefined;

    if (tab === "generate") this.#place((this.#generator ??= generator(this.#context, () => this.#expectNewGame())));
    else if (!this.#good) this.#body.replaceChildren();
    else if (tab === "play") this.#play(this.#good, game?.id);
    else {
      this.#place(this.#storyboard.element);
      this.#storyboard.show(this.#good.source, game);
    }
  }

  /**
   * @param {ReturnType<typeof import("./service.js").read>} read
   * @param {number | undefined} game
   */
  #play({ board, games }, game) {
    const parsed = (/** @type {string[]} */ states) => ({ length: states.length, at: (/** @type {number} */ index) => JSON.parse(states[index]) });
    const scene = { ...board, games: games.map((each) => ({ ...each, states: parsed(each.states) })) };
    const screen = create("div", "");
    const player = create("div", "games-player", screen);
    this.#place(player);
    this.#view = new GameView(screen, scene, { game, keys: this.#context.host });
    this.#view.parts.game.hidden = true;
    player.append(this.#view.toolbar);
  }

  #expectNewGame() {
    this.#chosen = Infinity;
    this.#tab = "storyboard";
  }

  /** @param {HTMLElement} content stays if it is there, with its focus and its scroll */
  #place(content) {
    if (this.#body.firstChild !== content) this.#body.replaceChildren(content);
  }
}
