// GEMSTEP runs against themselves: how each kind of work, each output and the replay page grow.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openAndPlay } from "../browser.js";
import { tenfold } from "../growth.js";
import { dslc, processTime, run, scratch } from "../harness.js";

/** @typedef {import("../harness.js").Result} Result */

/**
 * What the bees do in INIT and in UPDATE, and the flowers in INIT. A `|` parts two lines.
 * @typedef {{ init?: string, update?: string, flower?: string }} Work
 */

const WANDER = "featCall Movement setRandomDirection | featProp Movement movementType setTo 'wander'";
const SEEK = "featCall Movement seekNearest Flower";
// Seekers that catch up would stand still, and so cost less in a long run than in a short one.
const SLOW = "featCall Movement setRandomDirection | featProp Movement distance setTo 1";
const FLEEING = `featProp Movement distance setTo 5 | ${WANDER}`;
const counting = (/** @type {string} */ test) => `when Bee ${test} [[ | prop n add 1 | ]]`;
const near = (/** @type {number} */ x, /** @type {number} */ spread) =>
  `prop x setToRnd ${x - spread} ${x + spread} | prop y setToRnd ${-spread} ${spread}`;

/** @type {Record<string, Work>} */
const SPREAD = {
  "distance test": { init: WANDER, update: counting("isCloseTo Flower") },
  contact: { init: `${WANDER} | featCall Touches monitor Flower b2b`, update: counting("touches Flower") },
  "clearing contacts": { init: `${WANDER} | featCall Touches monitor Flower b2b`, update: "featCall Touches clearTouches '1005'" },
  Vision: { init: `${WANDER} | featCall Vision monitor Flower`, update: counting("sees Flower") },
  seeking: { init: `${SLOW} | ${SEEK}`, flower: FLEEING },
  "seeking by sight": {
    init: `${SLOW} | featCall Vision monitor Flower | featCall Movement seekNearestVisibleCone Flower`,
    flower: FLEEING,
  },
  "births and deaths": {
    init: `${WANDER} | prop n setToRnd 0 9`,
    update: "prop n add 1 | ifProp n greaterThan 9 [[ | featCall Population createCharacter Bee | featCall Population removeCharacter | ]]",
  },
};

/**
 * No pair passes a test here, so a crowd is no excuse for more work.
 * @type {Record<string, Work>}
 */
const CROWDED = {
  "seeking, all on one point": { init: `${near(0, 0)} | ${SEEK}`, flower: near(0, 0) },
  "seeking, all within 10": { init: `${near(0, 5)} | ${SEEK}`, flower: near(0, 5) },
  "seeking a far crowd": { init: `${near(-100, 5)} | ${SEEK} | featProp Movement distance setTo 0`, flower: near(100, 5) },
  "seeking an inert crowd": { init: `${near(0, 5)} | ${SEEK}`, flower: `${near(0, 5)} | prop isInert setTo true` },
  "distance test, two crowds just apart": { init: near(0, 2), update: counting("isCloseTo Flower"), flower: near(36, 2) },
  "contact, two crowds just apart": {
    init: `${near(0, 2)} | featCall Touches monitor Flower b2b`,
    update: counting("touches Flower"),
    flower: near(38, 2),
  },
  "contact of centres, bodies overlapping": {
    init: `${near(0, 2)} | featCall Touches monitor Flower b2b c2c`,
    update: counting("centerTouchesCenter Flower"),
    flower: near(16, 2),
  },
  "Vision, a crowd just behind": { init: `${near(0, 2)} | featCall Vision monitor Flower`, update: counting("sees Flower"), flower: near(-22, 2) },
};

/**
 * As many bees as flowers, on a stage that gives each agent 80 x 80.
 * @param {string} verb
 * @param {Work} work
 * @param {number} agents
 * @param {number} ticks
 * @returns {string[]} The command.
 */
function command(verb, { init = "", update = "", flower = "" }, agents, ticks) {
  const features = (/** @type {string[]} */ ...names) => names.map((name) => `addFeature ${name}`).join(" | ");
  const body = features("Costume", "Physics", "Population");
  const scripts = {
    Bee: `${body} | ${features("Touches", "Vision", "Movement")} | addProp n Number 0 | # PROGRAM INIT | featProp Movement distance setTo 3 | ${init} | # PROGRAM UPDATE | ${update}`,
    Flower: `${body} | ${flower.includes("Movement") ? features("Movement") : ""} | # PROGRAM INIT | ${flower}`,
  };
  const wall = Math.round(40 * Math.sqrt(agents));
  const metadata = { top: -wall, right: wall, bottom: wall, left: -wall, wrap: [true] };
  const blueprints = Object.entries(scripts).map(([name, script]) => ({
    name,
    scriptText: `# BLUEPRINT ${name} | # PROGRAM DEFINE | ${script}`.replaceAll(" | ", "\n"),
  }));
  const file = join(scratch, `bees-${agents}.gemprj`);
  writeFileSync(file, JSON.stringify({ metadata, blueprints }));
  const spawn = Object.keys(scripts).map((name) => `--spawn=${name}=${agents / 2}`);
  return [dslc, "gemstep", verb, file, `--ticks=${ticks}`, ...spawn];
}

/**
 * @param {Work} work
 * @param {number} agents
 * @param {number} ticks
 * @returns {number} What an agent costs in a tick, in nanoseconds, without setting up.
 */
function agentCost(work, agents, ticks) {
  const [setUp, whole] = [0, ticks].map((ticks) => processTime(command("run", work, agents, ticks), 2));
  return ((whole - setUp) / ticks / agents) * 1e9;
}

/**
 * @param {string} name
 * @param {Work} work
 * @returns {import("../harness.js").Row}
 */
function perAgent(name, work) {
  const versus = { unit: "ns/tick", against: "dslc, among 1,000", goal: 0.5 };
  return {
    name: `an agent among 100,000, ${name}`,
    run: () => [{ ours: agentCost(work, 100_000, 20), peer: agentCost(work, 1000, 1000), ...versus }],
  };
}

/** @returns {Result[]} */
function allPairsPass() {
  return ["distance test", "contact", "Vision"].flatMap((name) => {
    const { init = "", update } = SPREAD[name];
    const work = { init: `${init} | ${near(0, 2)} | featProp Movement distance setTo 0`, update, flower: near(10, 2) };
    const [peer, ours] = [[200, 500], [2000, 5]].map(([agents, ticks]) => agentCost(work, agents, ticks) / (agents / 4));
    return [{ work: `A passing pair among a million, ${name}`, ours, peer, unit: "ns/tick", against: "dslc, among 10,000" }];
  });
}

const OUTPUTS = {
  run: ["run"],
  "run --json": ["run", "--json"],
  "run --csv": ["run", "--csv"],
  "run --trace": ["run", "--trace"],
  "render -o .svg": ["render", "-o", join(scratch, "bees.svg")],
  "render -o .html": ["render", "-o", join(scratch, "bees.html")],
};

/**
 * @param {string} name
 * @param {string[]} words
 * @returns {import("../harness.js").Row}
 */
function output(name, [verb, ...options]) {
  const sized = (/** @type {number[]} */ [agents, ticks]) => [...command(verb, SPREAD.contact, agents, ticks), ...options];
  return {
    name: `output, ${name}`,
    run: () => [
      ...tenfold(`\`${name}\`, 100 ticks of 2,000 to 20,000 agents`, [[2000, 100], [20_000, 100]].map(sized)),
      ...tenfold(`\`${name}\`, 600 to 6,000 ticks of 200 agents`, [[200, 600], [200, 6000]].map(sized)),
    ],
  };
}

/** @returns {Result[]} */
function tracedSeeds() {
  const traced = [...command("run", SPREAD.contact, 200, 300), "--trace", "--seeds=1..24"];
  const [peer, ours] = ["0", "0,1"].map((cores) => processTime(["taskset", "-c", cores, ...traced], 3) * 1000);
  return [{ ours, peer, unit: "ms", against: "dslc on one core" }];
}

/** @returns {Result[]} */
function measuring() {
  const plain = command("run", SPREAD.contact, 2000, 1000);
  const measures = ["busy=count(Bee, n > 5)", "visits=mean(Bee, n)", "east=max(Flower, x)"].map((measure) => `--measure=${measure}`);
  const [peer, ours] = [plain, [...plain, ...measures]].map((words) => processTime(words, 5) * 1000);
  return [{ ours, peer, unit: "ms", against: "dslc without them" }];
}

/** @returns {Result[]} */
function sweeps() {
  const sweep = (/** @type {number[]} */ [values, seeds]) =>
    [...command("run", SPREAD.contact, 20, 50), `--set=Bee.n=1..${values}`, `--seeds=1..${seeds}`];
  return [
    ...tenfold("An experiment, 100 to 1,000 seeds", [[3, 100], [3, 1000]].map(sweep)),
    ...tenfold("An experiment, 100 to 1,000 combinations", [[100, 3], [1000, 3]].map(sweep)),
  ];
}

/** @returns {Result[]} */
function steering() {
  const steered = (/** @type {number} */ agents) => {
    const file = join(scratch, `bees-${agents}.geminputs`);
    const line = (/** @type {number} */ bee) => `${bee % 5} ${bee % 2 ? `move Bee${bee} 0 0` : `follow Bee${bee} Flower 3`}\n`;
    writeFileSync(file, Array.from({ length: agents / 2 }, (_, bee) => line(bee)).join(""));
    return [...command("run", {}, agents, 10), `--inputs=${file}`];
  };
  return tenfold("An input for each of 10,000 to 100,000 agents", [20_000, 200_000].map(steered));
}

/** @returns {Promise<Result[]>} */
async function replayPage() {
  const results = [];
  for (const agents of [1000, 10_000]) {
    const page = join(scratch, "bees.html");
    run(dslc, [...command("render", SPREAD.contact, agents, 900).slice(1), "-o", page]);
    results.push(...(await openAndPlay(`The replay of ${agents} agents`, page, { ready: "tick", step: "forward" })));
  }
  return results;
}

/** @type {import("../harness.js").Row[]} */
export default [
  ...Object.entries(SPREAD).map(([name, work]) => perAgent(`spread: ${name}`, work)),
  ...Object.entries(CROWDED).map(([name, work]) => perAgent(`crowded: ${name}`, work)),
  { name: "all pairs pass", run: allPairsPass },
  ...Object.entries(OUTPUTS).map(([name, words]) => output(name, words)),
  { name: "`--seeds` with `--trace`, on two cores", run: tracedSeeds },
  { name: "three measures on every tick", run: measuring },
  { name: "sweeps", run: sweeps },
  { name: "inputs", run: steering },
  { name: "the replay page", run: replayPage },
];
