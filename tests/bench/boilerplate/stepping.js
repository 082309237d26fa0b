// Steps a second: generated JavaScript and the native engine, against the originals.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { dslc, run } from "../harness.js";
import { loadIntoJit } from "./peers.js";
import { CHECKED_STEPS, classic, driven, mean, native, nativeStepCost, ours, result, stepCosts, stepper } from "./timing.js";
import { copies, load, randomFlips, rubble, save, shared } from "./worlds.js";

const JIT = "boilerplate-jit";

function files(folder) {
  return readdirSync(shared(folder)).map((name) => shared(`${folder}/${name}`));
}

/** Compares a steam world, and if it keeps moving, times it as JavaScript and natively. */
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

function drivenCpu() {
  const file = shared("classic/cpu.json");
  const expected = JSON.parse(readFileSync(shared("bench/cpu-driven.expected.json"), "utf8"));
  const { states, js, native } = driven(file, randomFlips([0, 0, 0, 6, 60, 61, 62, 63], 250_000), 100_000);
  assert.equal(states, expected[100_000]);
  return [
    { ...js, work: "Driven CPU, JavaScript", goal: 9 },
    { ...native, work: "Driven CPU, `run --inputs`, whole process", goal: 17 },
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
  return bothEngines("Random steam worlds with contact", moving, { js: 30, native: 80 });
}

export default [
  { name: "driven CPU", run: drivenCpu },
  { name: "small classic worlds", run: smallClassicWorlds },
  { name: "busy machines", run: busyMachines },
  { name: "steam worlds", run: steamWorlds },
  { name: "worlds with contact", run: worldsWithContact },
];
