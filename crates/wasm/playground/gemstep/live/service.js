// The live run, in its worker: starts it, does what the user does to it, and says how it stands.

import { DslcError, Simulation } from "dslc/gemstep";

/**
 * @typedef {object} Settings what a run starts from, apart from its text and sprites
 * @property {number} seed
 * @property {number} [spriteSize]
 * @property {boolean} despiteErrors
 * @property {{ name: string, text: string }} [inputs]
 *
 * @typedef {{ verb: "spawn", blueprint: string, x: number, y: number, isSteered: boolean }} Addition
 * @typedef {Addition | { verb: "steer" | "move", id: number, x: number, y: number }
 *   | { verb: "release" | "remove" | "click", id: number } | { verb: "next_round" }} Action
 *
 * @typedef {ReturnType<typeof advance>} Update
 */

/** How long one call goes on taking ticks, so that the picture keeps moving. */
const STEPPING_MILLISECONDS = 12;
/** The kinds of log line that the stage shows by itself. */
const DRAWN_KINDS = ["graph", "tally"];
const MOST_LOG_LINES = 50;

/** @type {Simulation | undefined} */
let simulation;
/** @type {Map<string, Uint8Array> | undefined} */
let sprites;
/** The inputs file that the run repeats, and how many characters have been added to it. */
let [repeated, named] = ["", 0];

/** @param {import("../../document.js").Sprites} files for the runs that start from now on */
export function useSprites(files) {
  sprites = files.size > 0 ? new Map(files) : undefined;
}

/**
 * Starts a run in place of the present one. If that fails, the present one stays.
 * @param {{ name: string, text: string }} source
 * @param {Settings} settings
 */
export function start(source, settings) {
  const next = new Simulation(source, { ...settings, sprites });
  simulation?.free();
  [simulation, repeated, named] = [next, settings.inputs?.text ?? "", 0];
  return { scene: next.scene(), warnings: next.warnings };
}

/**
 * Does some actions and then takes ticks, but fewer if they would take too long.
 * @param {Action[]} actions
 * @param {number} ticks
 * @param {number | undefined} chosen the id of an agent to describe
 */
export function advance(actions, ticks, chosen) {
  const run = running();
  const deadline = performance.now() + STEPPING_MILLISECONDS;
  /** @type {(number | undefined)[]} for each action, the id of the character that it added */
  const characters = [];
  /** @type {import("dslc").Diagnostic[]} */
  let faults = [];
  try {
    for (const action of actions) characters.push(act(run, action));
    for (let left = ticks; left > 0 && !run.isOver; left = performance.now() < deadline ? left - 1 : 0) run.run(1);
  } catch (error) {
    if (!(error instanceof DslcError)) throw error;
    faults = error.diagnostics;
  }
  return {
    frame: run.frame(),
    round: run.round,
    isOver: run.isOver,
    global: run.global(),
    agent: chosen === undefined ? null : run.agent(chosen),
    log: run.takeLog().filter(({ kind }) => !DRAWN_KINDS.includes(kind)).slice(-MOST_LOG_LINES),
    characters,
    faults,
  };
}

/** The inputs that repeat the run, and its length. */
export function played() {
  return { inputs: running().played(), ticks: running().tick };
}

/** A character has a name of its own, since a number would differ in the runs of an experiment. */
function nextName() {
  while (repeated.includes(`Player${++named}`));
  return `Player${named}`;
}

function running() {
  if (!simulation) throw new Error("No run has started.");
  return simulation;
}

/**
 * @param {Simulation} run
 * @param {Action} action
 * @returns {number | undefined} the id of a character that was added to be steered
 */
function act(run, action) {
  if (action.verb === "next_round") {
    run.act(action.verb);
  } else if (action.verb === "spawn" && !action.isSteered) {
    run.act(action.verb, action.blueprint, action.x, action.y);
  } else if (action.verb === "spawn") {
    run.act("spawn_as", action.blueprint, action.x, action.y, nextName());
    const id = run.newest;
    if (id !== undefined) run.act("steer", run.nameFor(id), action.x, action.y);
    return id;
  } else if ("x" in action) {
    run.act(action.verb, run.nameFor(action.id), action.x, action.y);
  } else {
    run.act(action.verb, run.nameFor(action.id));
  }
  return undefined;
}
