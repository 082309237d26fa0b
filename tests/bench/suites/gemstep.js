// GEMSTEP, beside gsgo.
//
// gsgo is in no registry. GSGO_RUNNER may name a Node script that runs it without a display, with
// every sprite 32 x 32, and prints one JSON object for each of these:
//
//   parse FOLDER        { seconds }: the least time, warm, to tokenize every script and parse its expressions
//   compile FOLDER      { seconds }: the same, from each script's text to its runnable program
//   validate FOLDER     { seconds }: the same, and then validating each line as its editor does
//   check FILE          anything, after compiling and validating one script
//   run FILE TICKS WARM { ticks, secondsPerTick, agents, total }: timed after the first WARM ticks;
//                       `total` is that prop of the global agent
//
// Without it, gsgo's side is the figure published with the corpus, and each ratio is an estimate.
// GEMSTEP_CLASSROOM may name a checkout of theSTEPproject/art-assets, for the row of real projects.

import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { worst, writeShapes } from "../gemstep-files.js";
import { tenfold } from "../growth.js";
import {
  corpus,
  dslc,
  geometricMean,
  peakMemory,
  processTime,
  profile,
  repo,
  run,
  scratch,
} from "../harness.js";

const runner = process.env.GSGO_RUNNER;
const classroom = process.env.GEMSTEP_CLASSROOM;
const versus = { against: "gsgo", estimate: !runner };

const scripts = join(corpus, "gemstep/scripts");
const noSprites = join(scratch, "no-sprites");
mkdirSync(noSprites, { recursive: true });

/** The projects of 1,000 agents: gsgo's published speed, and `global.total` after 100 ticks. */
const CROWDS = [
  { name: "script", ticksPerSecond: 91, total: 1944, goal: 30 },
  { name: "close", ticksPerSecond: 17, total: 9717, goal: 400 },
  { name: "touch", ticksPerSecond: 4.9, total: 14202, goal: 800 },
];

/**
 * @param {string} script The runner.
 * @param {(string | number)[]} args
 * @returns {{ seconds: number, ticks: number, secondsPerTick: number, agents: number, total?: number }}
 */
function gsgo(script, ...args) {
  return JSON.parse(run(process.execPath, [script, ...args.map(String)], { timeout: 120_000 }));
}

/**
 * @param {string} file
 * @param {number} ticks
 * @returns {string[]} The command that runs a project.
 */
function running(file, ticks) {
  return [dslc, "gemstep", "run", file, "--ticks", String(ticks), "--sprites", noSprites, "--sprite-size", "32"];
}

/**
 * @param {string} file
 * @param {number} ticks
 * @returns {{ tick: number, agents: unknown[], global: { total?: number } }}
 */
function finalState(file, ticks) {
  return JSON.parse(run(dslc, [...running(file, ticks).slice(1), "--json"]));
}

/**
 * @param {string} file
 * @param {number} ticks
 * @param {number} [runs]
 * @returns {number} The seconds that a tick takes, without loading and setting up.
 */
function tickTime(file, ticks, runs = 5) {
  const setUp = processTime(running(file, 0), runs);
  // A smaller difference would be noise, and would flatter dslc.
  return Math.max(processTime(running(file, ticks), runs) - setUp, setUp / 10) / ticks;
}

/**
 * Lays copies of a project of 1,000 agents side by side, so the density stays the same.
 * @param {string} name
 * @param {number} side How many copies lie along each wall.
 * @returns {string} The new project's file.
 */
function tiled(name, side) {
  const project = JSON.parse(readFileSync(crowdFile(name), "utf8"));
  const { metadata, instances } = project;
  const [width, height] = [metadata.right - metadata.left, metadata.bottom - metadata.top];
  metadata.right = metadata.left + side * width;
  metadata.bottom = metadata.top + side * height;
  project.instances = [];
  for (let tile = 0; tile < side * side; tile++) {
    /** @type {Record<string, number>} */
    const shift = { x: (tile % side) * width, y: Math.floor(tile / side) * height };
    for (const instance of instances) {
      const initScript = String(instance.initScript).replace(
        /prop ([xy]) setTo (\S+)/g,
        (_, axis, at) => `prop ${axis} setTo ${Number(at) + shift[axis]}`,
      );
      const id = String(project.instances.length);
      project.instances.push({ ...instance, id, label: `agent${id}`, initScript });
    }
  }
  const file = join(scratch, `${name}-tiled.gemprj`);
  writeFileSync(file, JSON.stringify(project));
  return file;
}

/**
 * @param {string} name
 * @returns {string}
 */
function crowdFile(name) {
  return join(corpus, `gemstep/bench/${name}-1000.gemprj`);
}

/**
 * Times one real project on both sides.
 * @param {string} script The runner.
 * @param {string} file
 * @returns {{ ours: number, peer: number }[]} Nothing, if a side fails or the two end up unlike.
 */
function classroomTicks(script, file) {
  const ticks = 3000;
  try {
    const theirs = gsgo(script, "run", file, ticks, 300);
    const ours = finalState(file, ticks);
    const [few, many] = [ours.agents.length, theirs.agents].sort((a, b) => a - b);
    if (ours.tick !== ticks || theirs.ticks !== ticks || many > 1.5 * few + 3) return [];
    return [{ ours: tickTime(file, ticks, 10), peer: theirs.secondsPerTick }];
  } catch {
    return [];
  }
}

/** @returns {import("../harness.js").Result[]} */
function fileCommands() {
  const shapes = writeShapes();
  return [["gemstep"], ["gemstep", "tokens"], ["check"], ["fmt", "--check"]].flatMap((words) => {
    const measured = shapes.map(({ shape, files }) => {
      const [larger, time, memory] = tenfold(shape, files.map((file) => [dslc, ...words, file]));
      return { shape, values: [larger.ours / (statSync(files[1]).size / 1e6), time.ours, memory.ours] };
    });
    const figures = [["megabytes of input", "ms/MB"], ["ten times the input: time", "times"], ["ten times the input: memory", "times"]];
    return figures.map(([what, unit], index) =>
      worst(`\`${words.join(" ")}\`, ${what}`, unit, measured.map(({ shape, values }) => ({ shape, value: values[index] }))),
    );
  });
}

/**
 * Times a job on all the real scripts, warm on both sides.
 * @param {"parse" | "compile"} job
 * @param {{ job: string, work: string, estimate: number, goal?: number }[]} peers gsgo's jobs, each with its
 *   seconds for a megabyte, for when there is no runner.
 * @returns {import("../harness.js").Result[]}
 */
function library(job, peers) {
  const home = join(scratch, "criterion");
  const bench = ["bench", "--profile", profile, "-p", "dslc-gemstep", "--bench", "syntax"];
  const env = { ...process.env, CRITERION_HOME: home };
  run("cargo", [...bench, "--", "--exact", `scripts/${job}`], { cwd: repo, env });
  /** @type {{ iters: number[], times: number[] }} */
  const sample = JSON.parse(readFileSync(join(home, `scripts/${job}/new/sample.json`), "utf8"));
  const seconds = Math.min(...sample.times.map((time, n) => time / sample.iters[n])) / 1e9;
  const sizes = readdirSync(scripts).map((name) => statSync(join(scripts, name)).size);
  const megabytes = sizes.reduce((sum, size) => sum + size) / 1e6;
  return peers.map(({ job, work, estimate, goal }) => {
    const peer = runner ? gsgo(runner, job, scripts).seconds / megabytes : estimate;
    return { work, ours: (seconds / megabytes) * 1e3, peer: peer * 1e3, unit: "ms/MB", goal, ...versus };
  });
}

/** @type {import("../harness.js").Row[]} */
export default [
  {
    name: "ScriptText to syntax tree, library",
    run: () => library("parse", [{ job: "parse", work: "ScriptText to syntax tree", estimate: 1 / 31 }]),
  },
  {
    name: "ScriptText to runnable program, library",
    run: () =>
      library("compile", [
        { job: "compile", work: "ScriptText to checked program; the peer does not check", estimate: 0.037, goal: 2 },
        { job: "validate", work: "The same; the peer validates too", estimate: 0.18, goal: 2 },
      ]),
  },
  {
    name: "One script, transpiled and checked, whole process",
    run() {
      const file = join(scripts, "db-decomposition-2021-09-23-bunny.gemscript");
      const ours = processTime([dslc, "gemstep", file], 50);
      const peer = runner ? processTime([process.execPath, runner, "check", file]) : 0.211;
      return [{ ours: ours * 1e3, peer: peer * 1e3, unit: "ms", goal: 40, ...versus }];
    },
  },
  { name: "growth of the file commands", run: fileCommands },
  ...CROWDS.map(({ name, ticksPerSecond, total, goal }) => ({
    name: `\`${name}\` at 1,000 agents`,
    run() {
      const file = crowdFile(name);
      const theirs = runner ? gsgo(runner, "run", file, 100, 20) : undefined;
      for (const found of [finalState(file, 100).global.total, theirs?.total ?? total]) {
        if (found !== total) throw new Error(`${name}: the total is ${found}, not ${total}`);
      }
      const peer = theirs?.secondsPerTick ?? 1 / ticksPerSecond;
      const ours = tickTime(file, 2000);
      return [{ ours: ours * 1e6, peer: peer * 1e6, unit: "µs/tick", goal, ...versus }];
    },
  })),
  {
    name: "Real classroom projects",
    run() {
      if (!runner || !classroom) {
        console.error("Real classroom projects need GSGO_RUNNER and GEMSTEP_CLASSROOM.");
        return [];
      }
      const names = readdirSync(classroom, { recursive: true, encoding: "utf8" });
      const files = names.filter((name) => name.endsWith(".gemprj"));
      const times = files.flatMap((name) => classroomTicks(runner, join(classroom, name)));
      const work = `Real classroom projects, geometric mean of the ${times.length} of ${files.length} that run alike`;
      const ours = geometricMean(times.map((time) => time.ours));
      const peer = geometricMean(times.map((time) => time.peer));
      return [{ work, ours: ours * 1e6, peer: peer * 1e6, unit: "µs/tick", goal: 30, ...versus }];
    },
  },
  {
    name: "100,000 agents",
    run: () =>
      CROWDS.flatMap(({ name }) => {
        const file = tiled(name, 10);
        return [
          {
            work: `\`${name}\`, one agent among 100,000`,
            ours: (tickTime(file, 100, 2) / 100_000) * 1e9,
            peer: (tickTime(crowdFile(name), 2000) / 1000) * 1e9,
            unit: "ns/tick",
            against: "dslc, among 1,000",
            goal: 0.5,
          },
          { work: `\`${name}\`, 100,000 agents`, ours: peakMemory(running(file, 10)), unit: "MiB" },
        ];
      }),
  },
];
