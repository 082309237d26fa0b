// Steps a second: generated JavaScript and the native engine, against the originals.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { dslc, geometricMean, processTime, race, run } from "../harness.js";
import { compileWithPeer, loadIntoJit } from "./peers.js";
import { copies, cpuFlips, load, rubble, save, shared } from "./worlds.js";

const COMPILER = "boilerplate-compiler";
const JIT = "boilerplate-jit";
const CHECKED_STEPS = 500;

let functions = 0;

/** A function with type feedback of its own, so that no world slows another's call sites. */
function fresh(...source) {
  return new Function(...source.slice(0, -1), `${source.at(-1)}\n// ${functions++}`);
}

function ours(file) {
  return fresh(run(dslc, ["boilerplate", file, "--module", "bare"]))();
}

/** The original's code in both of its fast fill modes. The faster one counts. */
function theirs(file) {
  return ["shuttles", "engines"].map((mode) => fresh(compileWithPeer(file, mode))());
}

function stepper(world) {
  const loop = fresh("world", "steps", "for (let step = 0; step < steps; step++) world.step();");
  return (steps) => loop(world, steps);
}

/** Nanoseconds a step for each of several ways to take steps. */
function stepCosts(steppers) {
  const counts = steppers.map((take) => {
    let steps = 8;
    while (race([() => take(steps)], 2)[0] < 0.01) steps *= 2;
    return steps;
  });
  const times = race(steppers.map((take, index) => () => take(counts[index])), 12);
  return times.map((time, index) => (time * 1e9) / counts[index]);
}

function native(file, steps, ...options) {
  return [dslc, "boilerplate", "run", file, "--no-skip", "--json", "--steps", String(steps), ...options];
}

function result([program, ...args]) {
  return JSON.parse(run(program, args));
}

/** Nanoseconds a step, over a whole process that is long enough to hide its start. */
function nativeStepCost(file) {
  const enough = Math.max(0.05, 10 * processTime(native(file, 0), 1));
  let steps = 10_000;
  while (processTime(native(file, steps), 1) < enough) steps *= 4;
  return (processTime(native(file, steps), 3) * 1e9) / steps;
}

function files(folder) {
  return readdirSync(shared(folder)).map((name) => shared(`${folder}/${name}`));
}

/** Compares a classic world step by step, and times it if it keeps moving. */
function classic(file) {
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

/** The same for a steam world, as JavaScript and natively. */
function steam(file) {
  const [world, peer] = [ours(file), loadIntoJit(load(file))];
  let moving = false;
  for (let step = 0; step < CHECKED_STEPS; step++) {
    world.step();
    moving = peer.step();
  }
  assert.deepEqual(world.toGrid(), peer.toJSON(), file);
  assert.deepEqual(result(native(file, CHECKED_STEPS)), peer.toJSON(), file);
  if (!moving) return null;
  const [cost, peerCost] = stepCosts([world, peer].map(stepper));
  const common = { peer: peerCost, unit: "ns/step", against: JIT };
  return { name: basename(file), js: { ...common, ours: cost }, native: { ...common, ours: nativeStepCost(file) } };
}

function mean(work, results, goal) {
  const of = (side) => geometricMean(results.map((each) => each[side]));
  return { ...results[0], work: `${work}, geometric mean`, ours: of("ours"), peer: of("peer"), goal };
}

/** Takes steps of the driven CPU, eight to a flip, going round `flips` for as long as it takes. */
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

function drivenCpu() {
  const file = shared("classic/cpu.json");
  const expected = JSON.parse(readFileSync(shared("bench/cpu-driven.expected.json"), "utf8"));
  const steps = 2_000_000;
  const flips = cpuFlips(steps);

  const worlds = [ours(file), ...theirs(file)];
  const drivers = worlds.map((world) => driver(world, flips));
  drivers.forEach((take) => take(100_000));
  for (const world of worlds) assert.equal(world.states.join(""), expected[100_000]);
  const [cost, ...peerCosts] = stepCosts(drivers);
  const common = { peer: Math.min(...peerCosts), unit: "ns/step", against: COMPILER };

  // An inputs file sets states, so the flips are played once to learn what they set.
  const recorded = ours(file);
  const lines = Array.from(flips, (shuttle, index) => {
    const line = `${index * 8} set ${shuttle} ${(recorded.states[shuttle] ^= 1)}\n`;
    for (let step = 0; step < 8; step++) recorded.step();
    return line;
  });
  const command = native(file, steps, "--inputs", save("cpu-inputs.txt", lines.join("")));
  assert.deepEqual(result(command), recorded.toGrid());

  return [
    { ...common, work: "Driven CPU, JavaScript", ours: cost, goal: 5 },
    { ...common, work: "Driven CPU, `run --inputs`, whole process", ours: (processTime(command, 5) * 1e9) / steps, goal: 12 },
  ];
}

function smallClassicWorlds() {
  const results = files("classic").flatMap((file) => {
    const costs = classic(file);
    return costs ? [{ ...costs, work: `Classic \`${basename(file)}\`, JavaScript`, goal: 1.5 }] : [];
  });
  return [...results, mean("Small classic worlds, JavaScript", results, 4)];
}

function busyMachines() {
  const file = save("400-counters.json", copies(load(shared("classic/4bitcounter.json")), 400));
  const costs = classic(file);
  return [
    { ...costs, work: "400 counters in one world, JavaScript", goal: 20 },
    { ...costs, work: "400 counters in one world, native", ours: nativeStepCost(file) },
  ];
}

function bothEngines(work, worlds, goals) {
  return [["js", "JavaScript"], ["native", "native"]].flatMap(([side, label]) => {
    const results = worlds.map((world) => ({ ...world[side], work: `Steam \`${world.name}\`, ${label}` }));
    return [...results, mean(`${work}, ${label}`, results, goals[side])];
  });
}

function steamWorlds() {
  return bothEngines("Steam worlds", files("steam").flatMap((file) => steam(file) ?? []), { js: 30, native: 80 });
}

/** The original goes wrong in some dense worlds, and then disagrees with itself once it is reloaded. */
function peerStaysRight(file) {
  const [world, peer] = [ours(file), loadIntoJit(load(file))];
  for (let step = 0; step < CHECKED_STEPS; step++) {
    const before = world.toGrid();
    world.step();
    peer.step();
    if (isDeepStrictEqual(world.toGrid(), peer.toJSON())) continue;
    const reloaded = loadIntoJit(before);
    reloaded.step();
    assert.deepEqual(world.toGrid(), reloaded.toJSON(), `${file}, step ${step}`);
    return false;
  }
  return true;
}

/** For each mix and size, the first world that keeps moving. */
function worldsWithContact() {
  const mixes = { tunnels: "##########............xxSSs+-b", crowded: "###............xSSS+-", open: `${".".repeat(66)}#S+-` };
  const moving = Object.entries(mixes).flatMap(([name, mix]) =>
    [12, 24, 48].map((side) => {
      for (let seed = 1; ; seed++) {
        const drawing = save("rubble.bp", rubble(side, mix, seed));
        const file = save(`${name}-${side}`, run(dslc, ["boilerplate", "convert", drawing, "--to", "layered", "--rules", "steam"]));
        const world = ours(file);
        stepper(world)(CHECKED_STEPS - 1);
        const before = String(world.states);
        world.step();
        if (before !== String(world.states) && peerStaysRight(file)) return steam(file);
      }
    }),
  );
  return bothEngines("Random steam worlds with contact", moving, {});
}

export default [
  { name: "driven CPU", run: drivenCpu },
  { name: "small classic worlds", run: smallClassicWorlds },
  { name: "busy machines", run: busyMachines },
  { name: "steam worlds", run: steamWorlds },
  { name: "worlds with contact", run: worldsWithContact },
];
