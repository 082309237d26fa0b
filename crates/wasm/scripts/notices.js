// The licences of the code that is compiled into the WebAssembly, which must travel with it.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { TARGET, output, root } from "./bindings.js";

/** @typedef {{ name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

/** @returns {string} Each text once, under the names of all that have it. */
export function notices() {
  const tree = output("cargo", "tree", "--edges=normal,no-proc-macro", "--prefix=none", `--target=${TARGET}`) ?? "";
  const used = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  /** @type {Crate[]} */
  const crates = JSON.parse(output("cargo", "metadata", "--format-version=1", `--filter-platform=${TARGET}`) ?? "").packages;
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  /** @type {(name: string, text: string) => unknown} */
  const add = (name, text) => holders.set(text.trim(), [...(holders.get(text.trim()) ?? []), name]);

  add("uPlot", readFileSync(join(root, "../gemstep/src/render/vendor/uplot/LICENSE"), "utf8"));
  for (const { name, version, license, source, manifest_path: manifest } of crates) {
    if (source === null || !used.has(`${name} v${version}`)) continue;
    const files = readdirSync(dirname(manifest)).filter((file) => /^(licen[cs]e|copying)/i.test(file));
    for (const file of files) add(name, readFileSync(join(dirname(manifest), file), "utf8"));
    if (files.length === 0) add(name, license);
  }
  return [...holders].map(([text, names]) => `${names.join(", ")}\n\n${text}\n`).join("\n\n");
}
