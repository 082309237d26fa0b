// The calls that the game's pane makes in its worker.

import * as gcgame from "dslc/gcgame";

/** @import { Source } from "dslc" */

export { boards } from "dslc/gcgame";

/**
 * What is needed to play and to measure a file's games.
 * @param {Source} source
 */
export function read(source) {
  return { scene: gcgame.scene(source), measures: gcgame.stats(source).games };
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
