// Large GEMSTEP files, each of which grows in one way. None has an error.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dslc, run, scratch } from "./harness.js";

/** @type {(count: number, part: (index: number) => string) => string} */
const repeat = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

const head = (name = "Bee") => `# BLUEPRINT ${name}\n# PROGRAM INIT\naddFeature Movement\naddProp energy Number 5\n# PROGRAM UPDATE\n`;

/** @type {(index: number) => string} */
const step = (index) =>
  `// Slow down.\nifExpr {{ agent.getProp('energy').value > ${index} }} [[\n  prop energy sub 1\n  featProp Movement distance setTo 2\n]]\n`;

/** @type {(count: number) => string} */
function crowd(count) {
  const instances = Array.from({ length: count }, (_, id) => {
    return { id: String(id), label: `Zoé ${id}`, bpid: "Bee", initScript: `prop x setTo ${id % 90}\nprop y setTo -${id % 70}` };
  });
  return JSON.stringify({ blueprints: [{ name: "Bee", scriptText: head() }], instances });
}

/** @type {Record<string, (size: number) => string>} */
const SHAPES = {
  "a long script": (size) => head() + repeat(size, step),
  "many blueprints": (size) => repeat(size / 2, (id) => `${head(`Bee${id}`)}${step(id)}when Bee${id} isCloseTo Bee${id >> 1} 5 [[\n]]\n`),
  "deep blocks": (size) => head() + repeat(size / 100, () => `${"every 1 [[\n".repeat(40)}prop energy add 1\n${"]]\n".repeat(40)}`),
  "many warnings": (size) => head() + repeat(size, () => "prop energy add '5'\npropCall energy add 1\nprop x add 1\n"),
  "long lines": (size) => head() + repeat(4, () => `dbgOut${repeat(size, (index) => ` é ${index}`)}\n`),
  "many instances": crowd,
};

/** @returns {{ shape: string, texts: string[] }[]} Each shape at a size and at ten times that, as generated. */
export function shapes() {
  return Object.entries(SHAPES).map(([shape, text]) => ({ shape, texts: [4000, 40_000].map(text) }));
}

/** @returns {{ shape: string, files: string[] }[]} The same as files, in the standard layout. */
export function writeShapes() {
  return shapes().map(({ shape, texts }) => {
    const files = texts.map((text, index) => {
      const file = join(scratch, `${shape} ${index}.${text.startsWith("{") ? "gemprj" : "gemscript"}`);
      writeFileSync(file, text);
      return file;
    });
    run(dslc, ["fmt", ...files]);
    return { shape, files };
  });
}

/**
 * @param {string} work
 * @param {string} unit
 * @param {{ shape: string, value: number }[]} measured
 * @returns {import("./harness.js").Result} The greatest value, with the name of its shape.
 */
export function worst(work, unit, measured) {
  const { shape, value } = measured.reduce((a, b) => (a.value >= b.value ? a : b));
  return { work: `${work}, at worst (${shape})`, ours: value, unit };
}
