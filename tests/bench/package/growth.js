// What ten times the input costs through each call of the package.

import { createRequire } from "node:module";
import { join } from "node:path";
import { room } from "../boilerplate/worlds.js";
import { race, repo } from "../harness.js";
import { drawing, example, games, longScript, project, repeat, world } from "./inputs.js";

const require = createRequire(join(repo, "crates/wasm/dist/node/"));
const { boilerplate, gcgame, gemstep } = require("./index.js");
const bindings = require("./bindings.js");

/** @typedef {Record<string, (input: any) => unknown>} Jobs */

/** Less memory than this is not told apart. */
const LEAST_BYTES = 1 << 20;

/** @type {(language: any) => Jobs} */
const services = ({ check, fix, format, outline, highlight, complete, hover, definition }) => ({
  check, fix, format, outline, highlight,
  "complete, hover and definition": (text) => [complete, hover, definition].map((ask) => ask(text, text.length >> 1)),
});

/** @type {(language: any, formats: string[], options?: object) => Jobs} */
const pictures = ({ render }, formats, options) => Object.fromEntries(formats.map((format) => [`render to ${format}`, (input) => render(input, format, options)]));

/** @type {(handle: any, job: (handle: any) => unknown) => void} */
function using(handle, job) {
  job(handle);
  handle.free();
}

/** @type {Jobs} */
const WORLD_JOBS = {
  compile: boilerplate.compile,
  parse: boilerplate.parse,
  convert: (text) => ["layered", "drawing"].map((form) => boilerplate.convert(text, form)),
  trace: (text) => boilerplate.run(text, { steps: 10, output: "trace" }),
  "paint, draw and rewrite": (text) => using(new boilerplate.Editor(text), (editor) => {
    editor.apply({ kind: "paint", brush: "bridge", from: { x: 0, y: 0 }, to: { x: 5, y: 0 } });
    return [editor.step(), editor.scene(), editor.frame(), editor.rewrite(text)];
  }),
  "copy, turn, paste and undo": (text) => using(new boilerplate.Editor(text), (editor) => {
    const clip = boilerplate.readClip(editor.copy(editor.scene().bounds).text, "rotate_right");
    return [editor.apply({ kind: "paste", clip: clip.text, at: { x: -clip.width - 99, y: 0 } }), editor.undo()];
  }),
  ...pictures(boilerplate, ["svg", "png", "gif", "html"], { scale: 4, steps: 5 }),
};

/** @type {Jobs} */
const PROJECT_JOBS = {
  ...services(gemstep),
  tokens: gemstep.tokens,
  "transpile, and run the bundle": (text) => gemstep.run(gemstep.transpileText(text), { ticks: 1 }),
  "parts, rename and check a script": (text) => using(new gemstep.Project(text), (parts) => {
    const [{ kind, index, script }] = parts.parts();
    return [parts.edit({ action: "rename", kind, index, name: "Owl" }), parts.script({ kind, index }).check(script)];
  }),
};

const measure = { cold: "count(Moth, warmth < 50)", warmth: "mean(Moth, warmth)" };
const [few, custom] = [project(1, 30), "# BLUEPRINT Ant\n# PROGRAM UPDATE\nwhen Ant isLeft [[\nprop x add 1\n]]"];

/** @type {(design: object) => unknown} */
const experiment = (design) => gemstep.run(few, { ticks: 30, measure, ...design });

/** @type {(scale: number) => string} */
function truthTable(scale) {
  const [head, rows] = example("adder.bpinputs").split(/(?<=-> total\n)/);
  return head + rows.repeat(500 * scale);
}

/** @type {(output: string) => (inputs: string) => unknown} */
const testBench = (output) => (inputs) => boilerplate.run(example("adder.bp"), { inputs, output });

/** @type {Jobs} */
const GAME_JOBS = {
  ...services(gcgame),
  "to JSON and back": (text) => gcgame.print(gcgame.parse(text)),
  stats: gcgame.stats,
  ...pictures(gcgame, ["svg", "html"]),
};

/** @type {[name: string, make: (scale: number) => unknown, jobs: Jobs][]} Each is named for the larger size. */
const FAMILIES = [
  ["60,000 cells", world, { ...WORLD_JOBS, check: boilerplate.check }],
  ["60,000 cells of a drawing", drawing, { ...services(boilerplate), "paint, draw and rewrite": WORLD_JOBS["paint, draw and rewrite"] }],
  ["90,000 cells of one room", (scale) => JSON.stringify(room(Math.round(95 * Math.sqrt(scale)), 0)), { why: (text) => using(new boilerplate.Simulation(text), (run) => run.why(1, 1)) }],
  ["40,000 rows of a truth table", truthTable, { run: testBench("drawing"), csv: testBench("csv"), vcd: testBench("vcd") }],
  ["40,000 events", (scale) => `name a 1,1\n${repeat(2000 * scale, (step) => `${step} set a ${step % 2}\n${step} expect a 1\n`)}`, { run: testBench("drawing") }],
  ["1,000 blueprints", (scale) => project(100 * scale, 1), PROJECT_JOBS],
  ["a script of 3,000 lines", longScript, services(gemstep)],
  ["10,000 instances", (scale) => project(1, 1000 * scale), PROJECT_JOBS],
  ["5,000 agents", (scale) => project(1, 500 * scale), {
    measures: (text) => gemstep.run(text, { ticks: 60, measure, until: "count(Moth) < 1", output: "csv" }),
    "trace and watch": (text) => gemstep.run(text, { ticks: 5, output: "trace", watch: ["Moth.warmth"] }),
    "steer all, draw and repeat": (text) => using(new gemstep.Simulation(text), (run) => {
      for (const { id, x, y } of run.frame().figures) run.act("steer", run.nameFor(id), x + 1, y);
      return [run.step(), run.state(), run.conditions(), gemstep.run(text, { ticks: 2, inputs: run.played() })];
    }),
    ...pictures(gemstep, ["svg", "html"], { ticks: 20 }),
  }],
  ["5,000 agents", (scale) => 500 * scale, {
    "a custom test": (Ant) => gemstep.run(custom, { ticks: 5, spawn: { Ant }, tests: { single: { isLeft: (/** @type {any} */ ant) => ant.x < 0 } } }),
  }],
  ["500 runs", (scale) => 50 * scale, {
    seeds: (runs) => experiment({ seeds: [1, runs], expect: "count(Moth) > 30" }),
    "a sweep": (runs) => experiment({ set: { "Moth.warmth": `1..${runs}` }, output: "csv" }),
    "a sweep's charts": (runs) => gemstep.render(few, "html", { ticks: 30, measure, set: { "Moth.warmth": `1..${runs}` } }),
  }],
  ["a game of 20,000 states", (scale) => games(1, 2000 * scale), GAME_JOBS],
  ["2,000 games", (scale) => games(200 * scale, 10), GAME_JOBS],
  ["50,000 states", (scale) => 5000 * scale, { generate: (states) => gcgame.generate("gc-classic", { states, distance: states * 47.3, avoid: [3], maxLeg: 90 }) }],
];

/**
 * How far a job makes a fresh module's memory grow. Buffers grow by doubling, so a ratio can be off by that much.
 * @param {() => unknown} job
 */
function memoryOf(job) {
  bindings.__wbg_reset_state();
  const { memory } = bindings.initSync();
  const before = memory.buffer.byteLength;
  job();
  return Math.max(memory.buffer.byteLength - before, LEAST_BYTES);
}

/** @type {import("../harness.js").Row[]} */
export default FAMILIES.map(([name, make, jobs]) => ({
  name: `growth, ${name}`,
  run() {
    const inputs = [1, 10].map(make);
    return Object.entries(jobs).map(([call, job]) => {
      const sides = inputs.map((input) => () => job(input));
      sides[0]();
      const [less, more] = sides.map(memoryOf);
      const [short, long] = race(sides, 3);
      return { work: `${name}, ${call} (${(long * 1000).toPrecision(3)} ms; memory ${(more / less).toFixed(1)} times)`, ours: long / short, unit: "times" };
    });
  },
}));
