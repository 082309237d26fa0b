// These tests have a process of their own, so that no earlier one leaves free memory for a leak to hide in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boilerplate, gcgame, gemstep } from "dslc";
import { example, faultsOf } from "./support.js";

// The module is made at the first call, so its memory can be caught on the way.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};

test("10,000 calls of each kind do not grow the memory", () => {
  const [games, bees] = [example("reflex.gcg"), example("bees.gemscript")];
  const round = () => {
    boilerplate.compile("+S..");
    faultsOf(() => boilerplate.parse("+S?"));
    gcgame.stats(games);
    assert.throws(() => gcgame.convert(games, "xml"), TypeError);
    const simulation = new gemstep.Simulation(bees, { spawn: { Bee: 2 } });
    simulation.step();
    simulation.free();
  };
  for (let calls = 0; calls < 100; calls++) round();
  const before = memory.buffer.byteLength;
  for (let calls = 0; calls < 10_000; calls++) round();
  assert.equal(memory.buffer.byteLength, before);
});
