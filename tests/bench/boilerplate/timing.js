// How the cost of a step is taken, for generated JavaScript and for the native engine.

import assert from "node:assert/strict";
import { dslc, geometricMean, processTime, race, run } from "../harness.js";
import { compileWithPeer } from "./peers.js";
import { save } from "./worlds.js";

export const COMPILER = "boilerplate-compiler";
export const CHECKED_STEPS = 500;

let functions = 0;

/** A function with type feedback of its own, so that no world slows another's call sites. */
function fresh(...source) {
  return new Function(...source.slice(0, -1), `${source.at(-1)}\n// ${functions++}`);
}

export function ours(file) {
  return fresh(run(dslc, ["boilerplate", file, "--module", "bare"]))();
}

/** The original's code in both of its fast fill modes. The faster one counts. */
export function theirs(file) {
  return ["shuttles", "engines"].map((mode) => fresh(compileWithPeer(file, mode))());
}

export function stepper(world) {
  const loop = fresh("world", "steps", "for (let step = 0; step < steps; step++) world.step();");
  return (steps) => loop(world, steps);
}

/** Nanoseconds a step for each of several ways to take steps. */
export function stepCosts(steppers) {
  const counts = steppers.map((take) => {
    let steps = 8;
    while (race([() => take(steps)], 2)[0] < 0.01) steps *= 2;
    return steps;
  });
  const times = race(steppers.map((take, index) => () => take(counts[index])), 12);
  return times.map((time, index) => (time * 1e9) / counts[index]);
}

export function native(file, steps, ...options) {
  return [dslc, "boilerplate", "run", file, "--no-skip", "--json", "--steps", String(steps), ...options];
}

export function result([program, ...args]) {
  return JSON.parse(run(program, args));
}

/** Nanoseconds a step, over a whole process that is long enough to hide its start. */
export function nativeStepCost(file) {
  const enough = Math.max(0.05, 10 * processTime(native(file, 0), 1));
  let steps = 10_000;
  while (processTime(native(file, steps), 1) < enough) steps *= 4;
  return (processTime(native(file, steps), 3) * 1e9) / steps;
}

/** Compares a classic world step by step, and times it if it keeps moving. */
export function classic(file) {
  const [world, peers] = [ours(file), theirs(file)];
  let moving = false;
  for (let step = 0; step < CHECKED_STEPS; step++) {
    const before = String(world.states);
    for (const each of [world, ...peers]) each.step();
    moving = before !== String(world.states);
    for (const peer of peers) assert.equal(String(world.states), String(peer.states), `${file}, step ${step}`);
  }
  if (!moving) return null;
  const [cost, ...peerCosts] = stepCosts([world, ...peers].map(stepper));
  return { ours: cost, peer: Math.min(...peerCosts), unit: "ns/step", against: COMPILER };
}

export function mean(work, results, goal) {
  const of = (side) => geometricMean(results.map((each) => each[side]));
  return { ...results[0], work: `${work}, geometric mean`, ours: of("ours"), peer: of("peer"), goal };
}

/** Takes steps, eight to a flip, going round `flips` for as long as it takes. */
function driver(world, flips) {
  const loop = fresh(
    "world",
    "flips",
    "first",
    "steps",
    `for (let step = first; step < first + steps; step++) {
      if ((step & 7) === 0) world.states[flips[(step >> 3) % flips.length]] ^= 1;
      world.step();
    }`,
  );
  let taken = 0;
  return (steps) => loop(world, flips, (taken += steps) - steps, steps);
}

/**
 * Times a classic world in which a shuttle is flipped before every eighth step. The native time is that
 * of a whole process, which reads the flips from an inputs file.
 * @param {string} file
 * @param {ArrayLike<number>} flips
 * @param {number} checkedSteps After so many, all the scripts must be in the same states.
 */
export function driven(file, flips, checkedSteps) {
  const worlds = [ours(file), ...theirs(file)];
  const drivers = worlds.map((world) => driver(world, flips));
  drivers.forEach((take) => take(checkedSteps));
  const states = worlds[0].states.join("");
  for (const world of worlds) assert.equal(world.states.join(""), states, file);
  const [cost, ...peerCosts] = stepCosts(drivers);

  // An inputs file sets states, so the flips are played once to learn what they set.
  const recorded = ours(file);
  const lines = Array.from(flips, (shuttle, index) => {
    const line = `${index * 8} set ${shuttle} ${(recorded.states[shuttle] ^= 1)}\n`;
    for (let step = 0; step < 8; step++) recorded.step();
    return line;
  });
  const steps = 8 * flips.length;
  const command = native(file, steps, "--inputs", save("flips.bpinputs", lines.join("")));
  assert.deepEqual(result(command), recorded.toGrid());

  const common = { peer: Math.min(...peerCosts), unit: "ns/step", against: COMPILER };
  return { states, js: { ...common, ours: cost }, native: { ...common, ours: (processTime(command, 5) * 1e9) / steps } };
}
