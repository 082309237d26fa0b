// GCGameDSL: reading against ANTLR, the growth of each command, and the generator's accuracy.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildAntlr } from "../antlr/build.js";
import { openAndPlay } from "../browser.js";
import { tenfold } from "../growth.js";
import { dslc, peakMemory, processTime, run, scratch } from "../harness.js";

/** @typedef {import("../harness.js").Result} Result */

/**
 * The make-up of a generated file.
 * @typedef {object} Style
 * @property {string} comma What separates the fields of a state.
 * @property {number} sensors
 * @property {number} states The number of states in a game.
 * @property {number} lit The chance that a sensor is lit, beyond the one that always is.
 * @property {number} [noted] The chance that a state has a note.
 * @property {(text: string) => string} [retype] A last change to the text.
 */

/** @type {Record<string, Style>} */
const STYLES = {
  dense: { comma: ",", sensors: 10, states: 80, lit: 0.1 },
  spaced: { comma: ", ", sensors: 10, states: 80, lit: 0.1 },
  "half lit": { comma: ", ", sensors: 22, states: 80, lit: 0.5 },
  "short games": { comma: ",", sensors: 3, states: 3, lit: 0.1 },
  "one game": { comma: ",", sensors: 10, states: Infinity, lit: 0 },
  "single states": { comma: ", ", sensors: 2, states: 1, lit: 0 },
  "all lit": { comma: ",", sensors: 26, states: 20, lit: 1 },
  "long notes": { comma: ", ", sensors: 6, states: 12, lit: 0.2, noted: 1, retype: (text) => text.replaceAll("a note", "step to the left, then jump") },
  "aligned columns": { comma: ", ", sensors: 10, states: 20, lit: 0.2, retype: (text) => text.replace(/[a-z]+, /g, (word) => word.padEnd(8)) },
  "loose blanks": { comma: " , ", sensors: 10, states: 20, lit: 0.2, retype: (text) => text.replaceAll("(", " ( ").replaceAll(")", " )").replaceAll("\n", "\r\n\t") },
};

const LIGHTS = ["red", "blue", "violet", "green", "yellow", "orange", "white"];

/**
 * Writes a file with no faults, the same one every time.
 * @param {string} name One of `STYLES`.
 * @param {number} megabytes
 * @returns {string} Its path.
 */
function writeGames(name, megabytes) {
  const { comma, sensors, states, lit, noted = 0.05, retype = String } = STYLES[name];
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (/** @type {number} */ bound) => Math.floor(random() * bound);
  const state = (/** @type {string} */ kind) => {
    const main = below(sensors);
    const colors = Array.from({ length: sensors }, (_, at) =>
      at === main || random() < lit ? LIGHTS[below(LIGHTS.length)] : "off",
    );
    return `game_state(${[kind, 1 + below(12), ...colors].join(comma)})${random() < noted ? ' "a note"' : ""}`;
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
  writeFileSync(path, retype(`${text}\n`));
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
    { ...time, work: `${work}: \`check\``, ours: processTime(check) * 1000, goal: 8 },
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
  const asJson = [small, large].map((path) => path.replace(/gcg$/, "json"));
  [small, large].forEach((path, at) => run(dslc, ["gcgame", path, "-o", asJson[at]]));
  pairs.push({ work: "`gcgame convert` from JSON, 2 to 20 MB of text", runs: asJson.map((path) => ["gcgame", "convert", path]) });
  const constraints = ["--avoid=2", "--favor=7", "--start=3", "--max-leg=100"];
  const constrained = [10_000, 100_000].map((states) => [...request("gc-classic", states, states * 55.3, 0), ...constraints]);
  pairs.push({ work: "`gcgame generate` with constraints, 10,000 to 100,000 states", runs: constrained });
  const generate = [10_000, 100_000].map((states) => request("gc-classic", states, states * 75.3, 0));
  pairs.push({ work: "`gcgame generate`, 10,000 to 100,000 states", runs: generate });
  const [page, picture] = ["games.html", "games.svg"].map((name) => join(scratch, name));
  pairs.push({ work: "`gcgame render -o .html`, 2 to 20 MB", runs: [small, large].map((path) => ["gcgame", "render", path, "-o", page]) });
  for (const [name, games] of [["spaced", "many games"], ["one game", "one route"]]) {
    const runs = [0.1, 1].map((megabytes) => ["gcgame", "render", writeGames(name, megabytes), "-o", picture]);
    pairs.push({ work: `\`gcgame render -o .svg\`, 0.1 to 1 MB, ${games}`, runs });
  }
  return pairs.flatMap(({ work, runs }) => tenfold(work, runs.map((words) => [dslc, ...words])));
}

/** @returns {Promise<Result[]>} */
async function playPage() {
  const results = [];
  for (const name of ["one game", "short games"]) {
    const page = join(scratch, "games.html");
    run(dslc, ["gcgame", "render", writeGames(name, 10), "-o", page]);
    results.push(...(await openAndPlay(`The page of 10 MB, ${name}`, page, { ready: "task", step: "skip" })));
  }
  return results;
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
  { name: "the page", run: playPage },
  { name: "generating", run: accuracy },
];
