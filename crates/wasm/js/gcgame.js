// `dslc/gcgame`: games for a board of light-up sensors.

import * as wasm from "./bindings.js";
import { call, sourceOf, titleOf, withFile } from "./core.js";
import { language } from "./language.js";
import { only } from "./options.js";

export { init } from "./core.js";
export { DslcError } from "./error.js";

export const { check, fix, format, complete, hover, definition, outline, highlight, example } = language("gcgame");

/** @typedef {{ width: number, height: number, sensors: { id: number, x: number, y: number }[] }} Board */

/** @typedef {"normal" | "start" | "clean" | "mine"} StateKind */

/** @typedef {{ kind: StateKind, duration: number, colors: string[], annotation?: string }} State */

/** @typedef {{ id: number, timing: string, selection: string, duration: number, states: State[] }} Game */

/** @typedef {{ board: Board, games: Game[] }} Program */

/** @typedef {import("./core.js").Source | Program} Games A file in either form, or what `parse` gave. */

/**
 * One game's measures, under the keys of `dslc gcgame stats --json`. Lengths are in centimetres.
 * @typedef {object} GameStats
 * @property {number} id
 * @property {string} timing
 * @property {string} selection
 * @property {number} duration
 * @property {number} states
 * @property {Record<StateKind, number>} kinds
 * @property {number} distance
 * @property {string} [note] Why the distance may mislead.
 * @property {number} route
 * @property {boolean} [route_is_estimate]
 * @property {number} longest_leg
 * @property {Record<"left" | "right" | "top" | "bottom", number>} sides The share of lights on each.
 * @property {{ id: number, uses: number }[]} sensors
 */

/**
 * What `generate` is to make. Each key is the command's option of that name.
 * @typedef {object} Request
 * @property {number} states
 * @property {number} distance
 * @property {number} [seed]
 * @property {number[]} [avoid]
 * @property {number[]} [favor]
 * @property {number} [start]
 * @property {number} [minLeg]
 * @property {number} [maxLeg]
 * @property {number} [seconds]
 * @property {number} [mines]
 * @property {boolean} [append] Keeps the games that the file has.
 */

const REQUEST = ["states", "distance", "seed", "avoid", "favor", "start", "minLeg", "maxLeg", "seconds", "mines", "append"];

/**
 * Reads and checks a file.
 * @param {Games} games
 * @returns {Program}
 */
export function parse(games) {
  return JSON.parse(convert(games, "json"));
}

/**
 * Checks a program and writes it as GCGameDSL.
 * @param {Games} games
 */
export function print(games) {
  return convert(games, "gcg");
}

/**
 * Either form from either, as the command prints it.
 * @param {Games} games
 * @param {"gcg" | "json"} form
 * @returns {string}
 */
export function convert(games, form) {
  return withFile(sourceOf(games), (file) => wasm.convertGames(file, JSON.stringify(String(form))));
}

/**
 * Measures each game.
 * @param {Games} games
 * @returns {{ games: GameStats[] }}
 */
export function stats(games) {
  return JSON.parse(statsText(games, "json"));
}

/**
 * The measures as the command prints them.
 * @param {Games} games
 * @param {"tables" | "json"} [form]
 * @returns {string}
 */
export function statsText(games, form = "tables") {
  if (form !== "tables" && form !== "json") throw new TypeError("the forms are `tables` and `json`");
  return withFile(sourceOf(games), (file) => wasm.measureGames(file, form === "tables"));
}

/**
 * The built-in boards, by name.
 * @returns {Record<string, Board>}
 */
export function boards() {
  return JSON.parse(call(wasm.knownBoards));
}

/**
 * Makes a game of single lights whose route has a chosen length. `text` is the whole file, as GCGameDSL.
 * @param {Games | Board} board A board, the name of a built-in one, or a file whose board is used.
 * @param {Request} request
 * @returns {{ text: string, route: number, isNearest: boolean, notes: string[] }}
 */
export function generate(board, request) {
  const { append = false, minLeg, maxLeg, ...rest } = only(request, REQUEST);
  const known = new Map(Object.entries(boards()));
  const given = typeof board === "string" && /^[\w-]+$/.test(board) ? known.get(board) : board;
  if (given === undefined) throw new TypeError(`there is no board \`${board}\`; the built-in ones are ${[...known.keys()].join(", ")}`);
  const source = sourceOf(typeof given === "object" && "sensors" in given ? { board: given, games: [] } : given);
  const json = JSON.stringify({ ...rest, min_leg: minLeg, max_leg: maxLeg });
  return JSON.parse(withFile(source, (file) => wasm.generateGame(file, json, append)));
}

/**
 * A storyboard as SVG, or a page on which to play.
 * @param {Games} games
 * @param {"svg" | "html"} format
 * @param {{ title?: string, games?: number[], states?: [first: number, last: number], seed?: number }} [options]
 * @returns {string}
 */
export function render(games, format, options) {
  const picture = { title: titleOf(games), ...only(options, ["title", "games", format === "svg" ? "states" : "seed"]), format };
  return withFile(sourceOf(games), (file) => wasm.renderGames(file, JSON.stringify(picture)));
}

/**
 * The games as the play page's `GameView` takes them. Its shape may change from version to version.
 * @param {Games} games
 * @param {number} [seed] Fixes the random orders.
 * @returns {any}
 */
export function scene(games, seed = 0) {
  return JSON.parse(withFile(sourceOf(games), (file) => wasm.gameScene(file, seed)));
}
