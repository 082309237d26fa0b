import assert from "node:assert/strict";
import { test } from "node:test";
import { boilerplate, decode, explain, gcgame, gemstep, language, languageOf } from "dslc";
import { faultsOf } from "./support.js";

test("places are in JavaScript's units, whatever the line ends and the byte-order mark", () => {
  for (const [mark, end] of [["", "\n"], ["\ufeff", "\r\n"], ["", "\r"]]) {
    const text = mark + ["# BLUEPRINT Bee", "// 🐝 é", "# PROGRAM INIT", "dbgOut '🐝' {{ agent.xx }}"].join(end);
    const error = faultsOf(() => gemstep.transpile({ name: "bee.gemscript", text }));
    const [{ start, end: stop, line, column, file }] = error.diagnostics;
    assert.deepEqual([file, text.slice(start, stop), line, column], ["bee.gemscript", "xx", 4, 22]);
    assert.match(error.message, /^bee\.gemscript:4:/);
    assert.equal(gemstep.hover(text, text.indexOf("dbgOut")).start, text.indexOf("dbgOut"));
  }
});

test("bytes are decoded as the command decodes them", () => {
  assert.equal(decode(Buffer.from("\ufeffS.-", "utf16le")), "S.-");
  assert.equal(boilerplate.check(new Uint8Array([0x53, 0xff]))[0].code, "file::not_text");
  assert.throws(() => gemstep.check(42), TypeError);
});

test("a wrong argument is refused by its name, and never taken for an empty file or a default", () => {
  const [world, script, request] = ["+S..", gemstep.example(), { states: 5, distance: 200 }];
  const calls = [
    [() => boilerplate.compile(Promise.resolve(world)), /class Promise/],
    [() => boilerplate.check(new ArrayBuffer(4)), /class ArrayBuffer/],
    [() => boilerplate.run(world, { steps: NaN }), /`steps` cannot be NaN/],
    [() => boilerplate.run(world, { steps: "5" }), /steps: invalid type/],
    [() => gemstep.run(script, { seeds: 3 }), /seeds: invalid type/],
    [() => gemstep.run(script, { set: "Bee.x=1" }), /`set` must be an object/],
    [() => new gemstep.Simulation(script, { spriteSize: -3 }), /`spriteSize` must be above 0/],
    [() => gcgame.generate("gc-clasic", request), /no board `gc-clasic`.*gc-classic/],
    [() => gcgame.statsText(gcgame.example(), "csv"), /the forms are/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: "TypeError", message });
});

test("every language has the editor's services", () => {
  for (const name of ["boilerplate", "gemstep", "gcgame"]) {
    const { check, example, fix, highlight } = language(name);
    assert.deepEqual([check(example()), fix(example()).count], [[], 0]);
    const [, second] = highlight(example());
    assert.deepEqual(highlight(example(), second), [second]);
  }
  assert.equal(gcgame.format("board( 9,9,(1,2,2) )").replaceAll(/\s/g, ""), "board(9,9,(1,2,2))");
  assert.equal(gemstep.outline(gemstep.example())[0].role, "type");
  assert(gemstep.complete("", 0).some(({ label }) => label === "addProp"));
  assert.deepEqual([languageOf("A.GCG"), languageOf("a.txt")], ["gcgame", undefined]);
  assert.equal(explain("not_text").code, "file::not_text");
});

test("nesting up to the limits runs, and far past them is a fault", () => {
  const script = (body) => `# BLUEPRINT Bee\n# PROGRAM INIT\n${body}\n`;
  const shapes = [
    (depth) => script(`dbgOut {{ ${"(".repeat(depth)}1${")".repeat(depth)} }}`),
    (depth) => script(`dbgOut {{ ${"-".repeat(depth).replaceAll("-", "- ")}1 }}`),
    (depth) => script(`dbgOut {{ ${"1 ? 1 : ".repeat(depth)}1 }}`),
    (depth) => script(`dbgOut {{ 1${" + 1".repeat(2 * depth)} }}`),
    (depth) => script(`${"ifExpr {{ true }} [[\n".repeat(depth)}dbgOut 1\n${"]]\n".repeat(depth)}`),
    (depth) => `{"blueprints":[],"mine":${"[".repeat(depth)}${"]".repeat(depth)}}`,
  ];
  for (const shape of shapes) {
    new gemstep.Simulation(gemstep.format(shape(60)), shape(1).startsWith("#") ? { spawn: { Bee: 1 } } : {}).run(1);
    faultsOf(() => gemstep.transpile(shape(50_000)));
    gemstep.highlight(shape(50_000));
  }
  for (const opening of ["[", "(", '{"base":', '{"board":', "game("]) {
    faultsOf(() => boilerplate.parse(opening.repeat(100_000)));
    faultsOf(() => gcgame.parse(opening.repeat(100_000)));
  }
});

test("a script that calls itself without end stops at its limit", () => {
  const nested = `${"ifExpr {{ true }} [[\n".repeat(20)}featCall IU callFunction 'again'\n${"]]\n".repeat(20)}`;
  const script = `# BLUEPRINT Bee\n# PROGRAM INIT\naddFeature IU\nfeatCall IU setupFunction 'again' [[\n${nested}]]\nfeatCall IU callFunction 'again'\n`;
  assert.match(faultsOf(() => new gemstep.Simulation(script, { spawn: { Bee: 1 } })).message, /deep/);
});
