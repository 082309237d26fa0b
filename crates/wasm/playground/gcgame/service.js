// The calls that the game's pane makes in its worker.

import * as gcgame from "dslc/gcgame";

/** @import { Source } from "dslc" */
/** @import { Game, GameScene } from "../../../gcgame/src/render/web/view.js" */

export { boards } from "dslc/gcgame";

/**
 * What is needed to play and to measure a file's games. Each state is left as JSON, since the page
 * would stall on copying a long game's objects at every key.
 * @param {Source} source
 */
export function read(source) {
  /** @type {Omit<GameScene, "games"> & { games: (Game & { states: unknown[] })[] }} */
  const { games, ...board } = gcgame.scene(source);
  return { board, games: games.map((game) => ({ ...game, states: Array.from(game.states, (state) => JSON.stringify(state)) })), measures: gcgame.stats(source).games };
}

/**
 * @param {{ name: string, text: string }} source
 * @param {number | undefined} game its id; without one, the board alone is drawn
 * @param {[number, number]} states the first and the last, from 1
 */
export function storyboard(source, game, states) {
  return gcgame.render(source, "svg", { title: source.name, ...(game !== undefined && { games: [game], states }) });
}

/**
 * @param {string | Source} board the name of a built-in one, or a file
 * @param {import("dslc/gcgame").Request} request
 * @param {"gcg" | "json"} form
 */
export function generate(board, request, form) {
  const { text, notes } = gcgame.generate(board, request);
  return { text: gcgame.convert(text, form), notes };
}
