// The npm package, beside the originals and beside the command. Build it first, in crates/wasm.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import "../boilerplate/peers.js";
import { corpus, dslc, processTime, race, repo, run, scratch } from "../harness.js";
import growth from "../package/growth.js";

const require = createRequire(import.meta.url);
const original = require("boilerplate-compiler");
const { boilerplate, gcgame, gemstep } = require(join(repo, "crates/wasm/dist/node/index.js"));

/**
 * @param {string} work
 * @param {object | string} world A grid, or the path of a file.
 * @param {number} repeats
 * @param {number} goal
 */
function compiling(work, world, repeats, goal) {
  const compile = (/** @type {any} */ compiler, /** @type {string} */ fillMode) => {
    let code = "";
    const call = typeof world === "string" ? compiler.compileFile : compiler.compileGrid;
    call(world, { fillMode, module: "bare", stream: { write: (/** @type {string} */ text) => (code += text), end() {} } });
    return code;
  };
  const sides = [[boilerplate, "shuttles"], [original, "shuttles"], [original, "engines"]];
  const ends = sides.map(([compiler, mode]) => {
    const world = new Function(compile(compiler, mode))();
    for (let step = 0; step < 20; step++) world.step();
    return String(world.states);
  });
  assert.equal(new Set(ends).size, 1);
  const jobs = sides.map(([compiler, mode]) => () => {
    for (let count = 0; count < repeats; count++) compile(compiler, mode);
  });
  const [ours, ...peer] = race(jobs, 25).map((seconds) => (seconds * 1000) / repeats);
  return [{ work, ours, peer: Math.min(...peer), unit: "ms", against: "boilerplate-compiler", goal }];
}

/**
 * @param {string} work
 * @param {() => string} job
 * @param {string[]} args The command that prints the same.
 */
function besideCommand(work, job, args) {
  assert.equal(job(), run(dslc, args));
  const [ours, peer] = [race([job])[0], processTime([dslc, ...args], 5)].map((seconds) => seconds * 1000);
  return { work, ours, peer, unit: "ms", against: "the command", goal: 0.5 };
}

function running() {
  const projects = ["script", "close", "touch"].map((name) => join(corpus, `gemstep/bench/${name}-1000.gemprj`));
  return [...projects, join(repo, "docs/examples/meadow.gemprj")].map((file) => {
    const job = () => gemstep.run(readFileSync(file), { ticks: 3000, spriteSize: 32, output: "trace", last: true }).text;
    return besideCommand(`Running ${file.split("/").at(-1)}`, job, ["gemstep", "run", file, "--ticks=3000", "--sprite-size=32", "--json"]);
  });
}

function others() {
  const [counter, games] = [join(repo, "docs/examples/counter.bp"), join(scratch, "long.gcg")];
  const request = { states: 20_000, distance: 1e6 };
  writeFileSync(games, gcgame.generate("gc-classic", request).text);
  const trace = () => boilerplate.run(readFileSync(counter), { steps: 5000, output: "trace" }).text;
  const generate = () => gcgame.generate("gc-classic", request).text;
  return [
    besideCommand("Tracing a world", trace, ["boilerplate", "run", counter, "--steps=5000", "--trace"]),
    besideCommand("Games to JSON", () => gcgame.convert(readFileSync(games), "json"), ["gcgame", games]),
    besideCommand("Generating a game", generate, ["gcgame", "generate", "--board=gc-classic", "--states=20000", "--distance=1e6"]),
  ];
}

const cpuFile = join(corpus, "boilerplate/classic/cpu.json");
const cpu = () => JSON.parse(readFileSync(cpuFile, "utf8"));
const withoutClipboardKeys = (/** @type {object} */ grid) => Object.fromEntries(Object.entries(grid).filter(([key]) => key.includes(",")));

export default [
  { name: "compile CPU file", run: () => compiling("`compileFile` on the CPU", cpuFile, 1, 8) },
  { name: "compile CPU grid", run: () => compiling("`compileGrid` on the CPU", withoutClipboardKeys(cpu()), 1, 8) },
  { name: "compile three cells", run: () => compiling("Compiling three cells", { "0,0": "shuttle", "1,0": "nothing", "2,0": "negative" }, 500, 1) },
  { name: "run GEMSTEP", run: running },
  { name: "others", run: others },
  ...growth,
];
