import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as compiler from "dslc/boilerplate";
import { collector, example, examplePath, faultsOf } from "./support.js";

const threeCells = () => ({ "0,0": "shuttle", "1,0": "nothing", "2,0": "negative" });

test("require and import give the same module", () => {
  assert.equal(createRequire(import.meta.url)("dslc/boilerplate").DslcError, compiler.DslcError);
});

test("with no options, a Node module goes to stdout, which stays open", () => {
  const program = `require("dslc/boilerplate").compileGrid(${JSON.stringify(threeCells())}); console.log("// after")`;
  const script = execFileSync(process.execPath, ["--input-type=commonjs", "-e", program], { cwd: import.meta.dirname, encoding: "utf8" });
  assert(script.endsWith("// after\n"));
  const module = {};
  new Function("module", script)(module);
  module.exports.step();
  assert.deepEqual([...module.exports.states], [1]);
});

test("each module form and fill mode gives a script that steps, on a stream that is ended", () => {
  const load = { bare: (script) => new Function(script)(), fn: (script) => (0, eval)(script) };
  for (const module of ["bare", "fn"]) {
    for (const fillMode of ["all", "shuttles", "engines"]) {
      const stream = collector();
      compiler.compileGrid(threeCells(), { stream, module, fillMode });
      const { states, step } = load[module](stream.text);
      step();
      assert.deepEqual([states[0], stream.ends], [1, 1]);
    }
  }
});

test("compiling gives the analysis that parsing does, with the caller's own grid", () => {
  const grid = threeCells();
  const ast = compiler.compileGrid(grid, { stream: collector() });
  assert.equal(ast.grid, grid);
  assert.equal(JSON.stringify(ast), JSON.stringify(compiler.parse(grid)));
  assert.deepEqual(ast.shuttles[0].points, [{ x: 0, y: 0, v: "shuttle" }]);
  assert.equal(ast.shuttles[0].type, "switch");
});

test("genJS takes an analysis as it was made, even after its grid is redrawn or it has been stored", () => {
  const ast = compiler.parseFile(examplePath("counter.bp"));
  const stored = JSON.parse(JSON.stringify(ast));
  compiler.util.moveShuttle(ast.grid, ast.shuttles, 0, ast.shuttles[0].initial, 1 - ast.shuttles[0].initial);
  const scripts = [ast, stored].map((analysis) => {
    const stream = collector();
    compiler.genJS(analysis, stream, { module: "bare" });
    return String(new Function(stream.text)().states);
  });
  assert.deepEqual(scripts, Array(2).fill(String(ast.shuttles.map((shuttle) => shuttle.initial))));
});

test("an option that dslc lacks is refused by name", () => {
  assert.throws(() => compiler.compileGrid(threeCells(), { extraFns: true }), /no option `extraFns`/);
  assert.throws(() => compiler.parse(threeCells(), { debug: true }), /no option `debug`/);
  assert.throws(() => compiler.compile(threeCells(), { fillMode: "some" }), /`some`.*`all`/);
});

test("util measures, prints and redraws a grid", () => {
  const { gridExtents, printGrid, moveShuttle } = compiler.util;
  const [grid, stream] = [threeCells(), collector()];
  const { shuttles } = compiler.parse(grid);
  assert.deepEqual(gridExtents(grid), { top: 0, left: 0, bottom: 0, right: 2 });
  moveShuttle(grid, shuttles, 0, 0, 1);
  printGrid(gridExtents(grid), grid, stream);
  assert.equal(stream.text, ";;;;;\n; S-;\n;;;;;\n");
  assert.throws(() => moveShuttle(grid, shuttles, 0, 0, 1), /shuttle 0 in state 0/);
});

test("a simulation steps, skips, and says why", () => {
  const simulation = new compiler.Simulation("+S..");
  simulation.step();
  assert.deepEqual([simulation.steps, [...simulation.states], simulation.getPressure(1, 0)], [1, [1], 1]);
  assert.deepEqual(simulation.why(1, 0).bodies[0].engines, [{ pos: { x: 0, y: 0 }, pressure: 1 }]);
  assert.deepEqual(simulation.advance(1e12), { settled: { since: 2 } });
  assert.equal(simulation.toGrid()["3,0"], "shuttle");
  assert.throws(() => simulation.setState(0, 3), /no state 3/);
  assert.throws(() => simulation.setState(0, -1), /whole number/);
  assert.throws(() => simulation.setButton(0, 0, true), /no button/);
  simulation.free();
  assert.throws(() => simulation.step(), /freed/);
});

test("a run checks its inputs file, and places failures in it", () => {
  assert.deepEqual(compiler.run(example("adder.bp"), { inputs: example("adder.bpinputs") }).failures, []);
  const { failures, text } = compiler.run("+S..", { inputs: "name s 1,0\n2 expect s 0\n", output: "csv" });
  assert.equal(text, "step,s\n0,0\n1,1\n2,2\n");
  assert.deepEqual(failures.map(({ file, line }) => [file, line]), [["<inputs>", 2]]);
  assert.equal(faultsOf(() => compiler.run("+S..", { inputs: "0 set 7 0" })).diagnostics[0].file, "<inputs>");
});

test("a world converts, with a note on what differs", () => {
  assert.deepEqual(compiler.convert(threeCells(), "drawing"), { text: "S.-\n", notes: [] });
  assert.equal(compiler.convert("S.-", "layered").notes.length, 1);
});
