// Inputs for the package and the playground. At a scale of 10, each is ten times as large as at 1.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { copies, load, shared } from "../boilerplate/worlds.js";
import { repo } from "../harness.js";

/** @type {(count: number, part: (index: number) => string) => string} */
export const repeat = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

/** @param {string} name */
export const example = (name) => readFileSync(join(repo, "docs/examples", name), "utf8");

/**
 * 6,000 cells of a running machine.
 * @param {number} scale
 */
export const world = (scale) => JSON.stringify(copies(load(shared("classic/A-D.json")), 20 * scale));

/**
 * 6,000 cells of another, as a drawing with comments.
 * @param {number} scale
 */
export const drawing = (scale) => repeat(45 * scale, () => example("adder.bp"));

/**
 * It has an older spelling, for `fix` to mend.
 * @param {string} name
 * @param {string} neighbour
 */
const moth = (name, neighbour) => `# BLUEPRINT ${name}
# PROGRAM INIT
addFeature Movement
featProp Movement movementType setTo 'wander'
addProp warmth Number 50
# PROGRAM UPDATE
// It cools, unless it has company.
propCall warmth sub 0.1
when ${name} isCloseTo ${neighbour} 12 [[
    prop agent.warmth add 0.3
]]`;

/**
 * A project whose stage grows with its agents.
 * @param {number} blueprints
 * @param {number} instances
 */
export function project(blueprints, instances) {
  const names = Array.from({ length: blueprints }, (_, index) => `Moth${index || ""}`);
  const [row, gap] = [Math.ceil(Math.sqrt(instances)), 20];
  const instance = (/** @type {unknown} */ _, /** @type {number} */ id) => {
    return { id: String(id), label: `Zoé${id}`, bpid: "Moth", initScript: `prop x setTo ${(id % row) * gap}\nprop y setTo ${Math.floor(id / row) * gap}` };
  };
  const parts = {
    metadata: { top: 0, left: 0, right: row * gap, bottom: row * gap },
    blueprints: names.map((name, index) => ({ name, scriptText: moth(name, names[index >> 1]) })),
    instances: Array.from({ length: instances }, instance),
  };
  return JSON.stringify(parts, null, 2);
}

/**
 * A project with one script of 300 lines, a third of which have a warning.
 * @param {number} scale
 */
export function longScript(scale) {
  const more = repeat(100 * scale, (line) => `\n// Phase ${line}: più caldo.\npropCall warmth add 0.01\nprop x add 0`);
  return project(1, 10).replace("[[", (open) => open + JSON.stringify(more).slice(1, -1));
}

/**
 * @param {number} count
 * @param {number} states of each game
 */
export function games(count, states) {
  const colors = (/** @type {number} */ at) => repeat(6, (sensor) => (sensor === (at * 5) % 6 || sensor === (at >> 2) % 9 ? ", green" : ", off"));
  const state = (/** @type {number} */ at) => `,\n  game_state(${at === 0 ? "start" : "normal"}, 0${colors(at)})${at % 10 === 0 ? ' "più veloce"' : ""}`;
  const board = `board(90, 60${repeat(6, (id) => `, (${id + 1}, ${15 + (id % 3) * 30}, ${15 + Math.floor(id / 3) * 30})`)})\n`;
  return board + repeat(count, (id) => `\ngame(${id + 1}, stopwatch, sequence, 0${repeat(states, state)})\n`);
}
