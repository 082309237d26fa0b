// Compile times: our whole process against boilerplate-compiler, warm.

import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { dslc, processTime, race, run } from "../harness.js";
import { compileWithPeer } from "./peers.js";
import { shared } from "./worlds.js";

/** The original needs over a minute for the lattice, so it is stopped after this many times our time. */
const PATIENCE = 200;

const common = { unit: "ms", against: "boilerplate-compiler" };

function ourTime(file) {
  return processTime([dslc, "boilerplate", file], 30) * 1000;
}

function cpu() {
  const file = shared("classic/cpu.json");
  const worlds = [run(dslc, ["boilerplate", file, "--module", "bare"]), compileWithPeer(file)].map((code) => {
    const world = new Function(code)();
    world.states[0] ^= 1;
    for (let step = 0; step < 20; step++) world.step();
    return String(world.states);
  });
  assert.equal(worlds[0], worlds[1]);
  const times = race(["shuttles", "engines"].map((mode) => () => compileWithPeer(file, mode)), 10);
  return [{ ...common, work: "Compiling the CPU", ours: ourTime(file), peer: Math.min(...times) * 1000, goal: 8 }];
}

function lattice() {
  const file = shared("bench/valve-lattice-6.json");
  const ours = ourTime(file);
  const timeout = Math.min(Math.ceil(ours * PATIENCE), 60_000);
  const compile = () => compileWithPeer(file);
  assert.throws(() => runInNewContext("compile()", { compile }, { timeout }), /timed out/);
  const work = "Compiling a lattice of 60 valves (the peer was stopped unfinished)";
  return [{ ...common, work, ours, peer: timeout, goal: 100 }];
}

export default [
  { name: "compile CPU", run: cpu },
  { name: "compile lattice", run: lattice },
];
