// GEMSTEP, beside the same models written in Rust on krABMaga.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, dslc, processTime, run, scratch } from "../harness.js";

const TICKS = 2000;
const AGENTS = 1000;
/** How far the stage reaches from its centre, as in the corpus's projects of 1,000 agents. */
const EDGE = 1265;

const crate = join(import.meta.dirname, "../krabmaga");
const target = join(scratch, "krabmaga");

/**
 * Makes a project from one of our scripts, with its agents scattered over a stage that wraps.
 * @param {string} name
 * @param {(draw: (low: number, high: number) => number) => string[]} settings An instance's own lines.
 * @returns {string} The project's file.
 */
function scattered(name, settings) {
  let state = 1;
  const draw = (/** @type {number} */ low, /** @type {number} */ high) => {
    state = (state * 48_271) % 2_147_483_647;
    return low + (state % (high - low + 1));
  };
  const scripts = readFileSync(join(crate, `${name}.gemscript`), "utf8").split(/^(?=# BLUEPRINT)/m);
  const blueprints = scripts.map((scriptText) => ({ name: scriptText.split(/\s/)[2], scriptText }));
  const instances = Array.from({ length: AGENTS }, (_, index) => {
    const place = ["x", "y"].map((axis) => `prop ${axis} setTo ${draw(1 - EDGE, EDGE - 1)}`);
    const initScript = [...place, ...settings(draw)].join("\n");
    return { id: String(index), label: `agent${index}`, bpid: blueprints[1].name, initScript };
  });
  const metadata = { top: -EDGE, right: EDGE, bottom: EDGE, left: -EDGE, wrap: [true, true] };
  const file = join(scratch, `${name}.gemprj`);
  writeFileSync(file, JSON.stringify({ metadata, blueprints, instances }));
  return file;
}

/** @type {{ name: string, goal: number, project: () => string }[]} */
const MODELS = [
  { name: "script", goal: 1, project: () => join(corpus, "gemstep/bench/script-1000.gemprj") },
  { name: "close", goal: 4, project: () => join(corpus, "gemstep/bench/close-1000.gemprj") },
  {
    name: "epidemic",
    goal: 2,
    project: () =>
      scattered("epidemic", (draw) => [
        `prop seed setTo ${draw(0, 65_535)}`,
        `featProp Movement direction setTo ${draw(0, 359) + 0.5}`,
      ]),
  },
  {
    name: "flock",
    goal: 2,
    project: () => scattered("flock", (draw) => ["vx", "vy"].map((axis) => `prop ${axis} setTo ${draw(-6, 6)}`)),
  },
];

/** @type {import("../harness.js").Row[]} */
export default MODELS.map(({ name, goal, project }) => ({
  name: `\`${name}\` at 1,000 agents`,
  run() {
    run("cargo", ["build", "--release", "--locked", "--target-dir", target], { cwd: crate });
    const file = project();
    const program = join(target, "release/dslc-bench-krabmaga");
    /** @type {{ secondsPerTick: number, total: number }[]} */
    const theirs = Array.from({ length: 5 }, () => JSON.parse(run(program, [name, file, String(TICKS)])));
    const words = (/** @type {number} */ ticks) => ["gemstep", "run", file, "--ticks", String(ticks), "--json"];
    const { total } = JSON.parse(run(dslc, words(TICKS))).global;
    if (total !== theirs[0].total) throw new Error(`${name}: the total is ${total}, not ${theirs[0].total}`);
    const ours = (processTime([dslc, ...words(TICKS)], 5) - processTime([dslc, ...words(0)], 5)) / TICKS;
    const peer = Math.min(...theirs.map((result) => result.secondsPerTick));
    return [{ ours: ours * 1e6, peer: peer * 1e6, unit: "µs/tick", against: "krABMaga", goal }];
  },
}));
