// What every benchmark suite shares: paths, timing, and the shape of a result.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The root of the repository. */
export const repo = resolve(import.meta.dirname, "../..");

/** The corpus of real inputs, which lies beside the repository. */
export const corpus = resolve(repo, "../shared/corpus");

/** The Cargo profile under test. */
export const profile = process.env.DSLC_PROFILE ?? "release";

/** The binary under test. */
export const dslc = join(repo, "target", profile, "dslc");

/** A folder for generated inputs and built peers. */
export const scratch = join(repo, "target", "bench");
mkdirSync(scratch, { recursive: true });

/**
 * One line of the report. `ours` and `peer` are costs in `unit`, so less is better.
 * @typedef {object} Result
 * @property {string} [work] What was measured, if not simply the row's name.
 * @property {number} ours
 * @property {string} unit
 * @property {number} [peer]
 * @property {string} [against] The peer's name.
 * @property {number} [goal] The least ratio that is wanted.
 * @property {boolean} [estimate] The peer's cost is a published figure, not taken in this run.
 */

/**
 * A suite's default export is a list of these. `run` throws if the two sides disagree.
 * @typedef {object} Row
 * @property {string} name
 * @property {() => Result[] | Promise<Result[]>} run
 */

/**
 * Runs a program to its end.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} Its stdout.
 */
export function run(program, args, options = {}) {
  const child = spawnSync(program, args, { maxBuffer: 2 ** 30, ...options, encoding: "utf8" });
  if (child.status !== 0) {
    throw new Error(`${program} ${args.join(" ")} failed: ${child.error ?? child.stderr}`);
  }
  return child.stdout;
}

/**
 * Times jobs in turn, so that a change in the machine's load falls on all of them alike.
 * @param {(() => unknown)[]} jobs
 * @param {number} [rounds]
 * @returns {number[]} The least time of each, in seconds.
 */
export function race(jobs, rounds = 5) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      job();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    });
  }
  return best;
}

/**
 * Times a whole process with hyperfine, since starting one from Node costs more than a short run.
 * @param {string[]} command
 * @param {number} [runs]
 * @returns {number} The least time, in seconds.
 */
export function processTime(command, runs = 10) {
  const line = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const report = join(scratch, "hyperfine.json");
  run("hyperfine", ["--shell=none", "--style=none", `--runs=${runs}`, "--export-json", report, line]);
  return JSON.parse(readFileSync(report, "utf8")).results[0].min;
}

/**
 * Measures a whole process with GNU time.
 * @param {string[]} command
 * @returns {number} Its peak memory, in MiB.
 */
export function peakMemory(command) {
  const child = spawnSync("time", ["-f", "%M", ...command], {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (child.status !== 0) throw new Error(`${command.join(" ")} failed: ${child.stderr}`);
  return Number(child.stderr.trim().split("\n").at(-1)) / 1024;
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
