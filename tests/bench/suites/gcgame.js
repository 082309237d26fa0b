// GCGameDSL: reading against ANTLR, the growth of each command, and the generator's accuracy.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildAntlr } from "../antlr/build.js";
import { dslc, peakMemory, processTime, run, scratch } from "../harness.js";

/** @typedef {import("../harness.js").Result} Result */

/**
 * The make-up of a generated file.
 * @typedef {object} Style
 * @property {string} comma What separates the fields of a state.
 * @property {number} sensors
 * @property {number} states The number of states in a game.
 * @property {number} lit The chance that a sensor is lit, beyond the one that always is.
 */

/** @type {Record<string, Style>} */
const STYLES = {
  dense: { comma: ",", sensors: 10, states: 80, lit: 0.1 },
  spaced: { comma: ", ", sensors: 10, states: 80, lit: 0.1 },
  "half lit": { comma: ", ", sensors: 22, states: 80, lit: 0.5 },
  "short games": { comma: ",", sensors: 3, states: 3, lit: 0.1 },
  "one game": { comma: ",", sensors: 10, states: Infinity, lit: 0 },
};

const LIGHTS = ["red", "blue", "violet", "green", "yellow", "orange", "white"];

/**
 * Writes a file with no faults, the same one every time.
 * @param {string} name One of `STYLES`.
 * @param {number} megabytes
 * @returns {string} Its path.
 */
function writeGames(name, megabytes) {
  const { comma, sensors, states, lit } = STYLES[name];
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (/** @type {number} */ bound) => Math.floor(random() * bound);
  const state = (/** @type {string} */ kind) => {
    const main = below(sensors);
    const colors = Array.from({ length: sensors }, (_, at) =>
      at === main || random() < lit ? LIGHTS[below(LIGHTS.length)] : "off",
    );
    return `game_state(${[kind, 1 + below(12), ...colors].join(comma)})${below(20) ? "" : ' "a note"'}`;
  };

  const points = Array.from({ length: sensors }, (_, at) => `(${at + 1}, ${at * 5}, ${below(60)})`);
  let text = `board(130, 60, ${points.join(", ")})`;
  for (let id = 1; text.length < megabytes * 1e6; id++) {
    text += `\n\ngame(${id}, stopwatch, sequence, 0,\n  ${state("start")}`;
    for (let count = 1; count < states && text.length < megabytes * 1e6; count++) {
      text += `,\n  ${state(["normal", "normal", "clean", "mine"][below(4)])}`;
    }
    text += ")";
  }
  const path = join(scratch, `${name.replace(" ", "-")}-${megabytes}.gcg`);
  writeFileSync(path, `${text}\n`);
  return path;
}

/**
 * What dslc read, in the form that the peer prints.
 * @param {string} path
 * @returns {string}
 */
function wordsOf(path) {
  const { board, games } = JSON.parse(run(dslc, ["gcgame", path]));
  const lines = [[board.width, board.height], ...board.sensors.map(Object.values)];
  for (const { id, timing, selection, duration, states } of games) {
    lines.push([id, timing, selection, duration]);
    for (const state of states) {
      const note = "annotation" in state ? [`"${state.annotation}"`] : [];
      lines.push([state.kind, state.duration, ...state.colors, ...note]);
    }
  }
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

/**
 * @param {string} name One of `STYLES`.
 * @returns {Result[]}
 */
function againstAntlr(name) {
  const [antlr, path] = [buildAntlr(), writeGames(name, 10)];
  assert.ok(wordsOf(path) === run(antlr, [path, "--words"]), `dslc and ANTLR read ${path} differently`);
  const [check, json, theirs] = [[dslc, "check", path], [dslc, "gcgame", path], [antlr, path]];
  const against = "ANTLR 4.13, C++";
  const time = { unit: "ms", against, peer: processTime(theirs, 2) * 1000 };
  const memory = { unit: "MiB", against, peer: peakMemory(theirs) };
  const work = `10 MB of GCGameDSL, ${name}`;
  return [
    { ...time, work: `${work}: \`check\``, ours: processTime(check) * 1000, goal: 20 },
    { ...memory, work: `${work}: \`check\`, memory`, ours: peakMemory(check), goal: 10 },
    { ...time, work: `${work}: to JSON`, ours: processTime(json) * 1000 },
    { ...memory, work: `${work}: to JSON, memory`, ours: peakMemory(json) },
  ];
}

/** @returns {Result[]} */
function growth() {
  const [small, large] = [2, 20].map((megabytes) => writeGames("spaced", megabytes));
  const commands = [["check"], ["gcgame"], ["gcgame", "stats"], ["fmt", "--check"]];
  const pairs = commands.map((words) => {
    if (words[0] === "fmt") run(dslc, ["fmt", small, large]);
    return { work: `\`${words.join(" ")}\`, 2 to 20 MB`, runs: [small, large].map((path) => [...words, path]) };
  });
  const generate = [10_000, 100_000].map((states) => request("gc-classic", states, states * 75.3, 0));
  pairs.push({ work: "`gcgame generate`, 10,000 to 100,000 states", runs: generate });
  return pairs.flatMap(({ work, runs }) => {
    const [less, more] = runs.map((words) => [dslc, ...words]);
    return [
      { work: `${work}: time`, ours: processTime(more, 5) / processTime(less, 5), unit: "times" },
      { work: `${work}: memory`, ours: peakMemory(more) / peakMemory(less), unit: "times" },
    ];
  });
}

/**
 * @param {string} board
 * @param {number} states
 * @param {number} distance
 * @param {number} seed
 * @returns {string[]} The arguments that generate that game.
 */
function request(board, states, distance, seed) {
  const options = Object.entries({ board, states, distance, seed });
  return ["gcgame", "generate", ...options.map(([name, value]) => `--${name}=${value}`)];
}

/**
 * A board, a number of states, the lowest and highest target, and the error of the authors' one
 * published run, where there is one.
 * @type {[string, number, number, number, number?][]}
 */
const TARGETS = [
  ["gc-classic", 150, 6000, 6000, 0.0515],
  ["gc-classic", 150, 10000, 10000, 0.0276],
  ["gc-classic", 150, 6000, 10000],
  ["move-well", 150, 5000, 9000],
  ["move-well-big", 150, 6000, 11000],
  ["gc-classic", 150, 4215, 4700],
  ["gc-classic", 150, 16500, 17440],
  ["gc-classic", 20, 900, 1500],
  ["gc-classic", 10, 400, 700],
];

/** @returns {Result[]} */
function accuracy() {
  return TARGETS.flatMap(([board, states, from, to, peer]) => {
    let [error, spread] = [0, 0];
    for (let seed = 0; seed < 100; seed++) {
      const target = from + (to - from) * ((seed * Math.SQRT2) % 1);
      const input = run(dslc, request(board, states, target, seed));
      const [game] = JSON.parse(run(dslc, ["gcgame", "stats", "-", "--json"], { input })).games;
      const uses = game.sensors.map((/** @type {{ uses: number }} */ sensor) => sensor.uses);
      error = Math.max(error, Math.abs(game.distance - target));
      spread = Math.max(spread, Math.max(...uses) - Math.min(...uses));
    }
    const work = `Generating ${states} states on ${board}, ${from}${to > from ? ` to ${to}` : ""} cm`;
    const published = peer ? { peer, against: "The authors' genetic algorithm", estimate: true } : {};
    return [
      { work: `${work}: worst error of 100 seeds`, ours: error, unit: "cm", ...published },
      { work: `${work}: widest gap between two sensors' uses`, ours: spread, unit: "uses" },
      { work: `${work}: time`, ours: processTime([dslc, ...request(board, states, (from + to) / 2, 0)]) * 1000, unit: "ms" },
    ];
  });
}

/** @type {import("../harness.js").Row[]} */
export default [
  ...Object.keys(STYLES).map((name) => ({ name: `reading, ${name}`, run: () => againstAntlr(name) })),
  { name: "growth", run: growth },
  { name: "generating", run: accuracy },
];
