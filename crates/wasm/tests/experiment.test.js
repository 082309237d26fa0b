import assert from "node:assert/strict";
import { test } from "node:test";
import { Experiment, render, run } from "dslc/gemstep";
import { faultsOf } from "./support.js";

const fish = "# BLUEPRINT Fish\naddProp energy Number 10\n# PROGRAM UPDATE\nprop energy sub 1\n";
const design = { ticks: 4, seeds: [1, 3], spawn: { Fish: 5 }, set: { "Fish.energy": [2, 20] }, measure: { fed: "count(Fish, energy > 0)" } };

test("every combination runs with every seed", () => {
  const { summary } = run(fish, design);
  const found = summary.combinations.map(({ values, measures: [{ last }] }) => [values, last.count, last.mean]);
  assert.deepEqual(found, [[[2], 3, 0], [[20], 3, 5]]);
});

test("a little at a time gives the same output", () => {
  const experiment = new Experiment(fish, { ...design, output: "csv" });
  let text = "";
  while (experiment.advance(2)) text += experiment.takeOutput();
  assert.deepEqual([experiment.done, experiment.runs], [6, 6]);
  assert.equal(text + experiment.takeOutput(), run(fish, { ...design, output: "csv" }).text);
  assert(text.startsWith("Fish.energy,seed,tick,fed\n2,1,0,5\n"));
});

test("an expectation that fails is reported, and a wrong target is a fault", () => {
  const { failures } = run(fish, { ...design, expect: "count(Fish, energy > 0) == 5" });
  assert.equal(failures.length, 1);
  assert.match(faultsOf(() => run(fish, { set: { "Fish.enrgy": 1 } })).diagnostics[0].help, /energy/);
});

test("one run is drawn as its stage, and several as charts", () => {
  assert.match(render(fish, "html", { spawn: { Fish: 1 }, ticks: 3, title: "<One>" }), /<title>&lt;One&gt;/);
  assert.match(render(fish, "svg", design), /^<svg.*fed/s);
});
