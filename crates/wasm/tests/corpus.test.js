// The package gives the command's results byte for byte, on every file of the corpus.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DslcError, boilerplate, gcgame, gemstep, language, languageOf } from "dslc";
import { command, corpus, corpusPath, read } from "./support.js";

const worlds = corpus("boilerplate", /^(classic|steam|steam-saves)\/.*\.jsonl?$/);
const scripts = corpus("gemstep", /\.gemscript$/);
const projects = corpus("gemstep", /\.gemprj$/);
const games = corpus("gcgame", /\.gcg$/);
const spritesFolder = corpusPath("gemstep/app/sprites");

/** Fails unless both sides give the same text, or both find faults. */
function assertAgrees(job, ...args) {
  let text;
  try {
    text = job();
  } catch (error) {
    if (!(error instanceof DslcError)) throw error;
  }
  const expected = command(...args);
  assert(text === (expected.isSound ? expected.text : undefined), `the package differs from \`dslc ${args.join(" ")}\``);
}

function spritesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

test("diagnostics", () => {
  const sprites = spritesIn(spritesFolder);
  const files = [...worlds, ...scripts, ...projects, ...games];
  const expected = JSON.parse(command("check", "--format", "json", "--sprites", spritesFolder, ...files).text);
  const key = ({ line, code, message, help }) => JSON.stringify([line, code, message, help]);
  for (const path of files) {
    const name = languageOf(path);
    const found = (name === "gemstep" ? gemstep.check(read(path), { sprites }) : language(name).check(read(path))).map(key);
    const listed = expected.filter(({ file }) => file === path);
    const omitted = listed.at(-1)?.omitted ?? 0;
    if (omitted === 0) assert.deepEqual(found, listed.map(key), path);
    else assert(listed.every((fault) => found.includes(key(fault))), path);
  }
});

test("worlds", () => {
  for (const path of worlds) {
    const world = read(path);
    assertAgrees(() => boilerplate.compile(world), "boilerplate", path);
    assertAgrees(() => `${JSON.stringify(boilerplate.parse(world))}\n`, "boilerplate", "ast", path);
    assertAgrees(() => boilerplate.convert(world, "drawing").text, "boilerplate", "convert", path, "--to", "drawing");
    assertAgrees(() => boilerplate.run(world, { steps: 20, output: "trace" }).text, "boilerplate", "run", path, "--steps", 20, "--trace");
  }
});

test("bundles and layouts", () => {
  for (const path of [...scripts, ...projects]) {
    assertAgrees(() => gemstep.transpileText(read(path), { syntaxOnly: true }), "gemstep", path, "--syntax-only");
    assertAgrees(() => gemstep.format(read(path)), "fmt", path, "-o", "/dev/stdout");
  }
});

test("seeded runs", () => {
  const sprites = spritesIn(spritesFolder);
  for (const path of projects) {
    const ticks = path.includes("-1000") ? 10 : 90;
    const options = { sprites, spriteSize: 40, ticks, despiteErrors: true };
    const args = [path, "--sprites", spritesFolder, "--sprite-size", 40, "--ticks", ticks, "--despite-errors"];
    assertAgrees(() => gemstep.run(read(path), { ...options, seed: 7, output: "trace" }).text, "gemstep", "run", ...args, "--seed", 7, "--trace");
    assertAgrees(() => gemstep.run(read(path), { ...options, seeds: [1, 2] }).text, "gemstep", "run", ...args, "--seeds", "1..2");
    assertAgrees(() => gemstep.render(read(path), "svg", options), "gemstep", "render", ...args);
  }
});

test("games", () => {
  for (const path of games) {
    const file = read(path);
    for (const form of ["json", "gcg"]) assertAgrees(() => gcgame.convert(file, form), "gcgame", "convert", path, "--to", form);
    assertAgrees(() => gcgame.statsText(file), "gcgame", "stats", path);
    assertAgrees(() => gcgame.statsText(file, "json"), "gcgame", "stats", path, "--json");
    assertAgrees(() => gcgame.render(file, "svg"), "gcgame", "render", path);
  }
  for (const board of Object.keys(gcgame.boards())) {
    const request = { states: 40, distance: 2500.5, seed: 3, mines: 2 };
    const args = Object.entries(request).flatMap(([name, value]) => [`--${name}`, value]);
    assertAgrees(() => gcgame.generate(board, request).text, "gcgame", "generate", "--board", board, ...args);
  }
});
