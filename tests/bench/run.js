// Runs dslc beside its peers and prints the ratios as a Markdown table.
//
//   node tests/bench/run.js [WORD...]
//
// With words, only the rows whose "suite: name" holds one of them are run.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { profile, repo, run } from "./harness.js";

/**
 * @param {number} value
 * @returns {string}
 */
function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/**
 * @param {string} name
 * @param {import("./harness.js").Result} result
 * @returns {string}
 */
function line(name, { work = name, ours, unit, peer, against = "", goal, estimate }) {
  const cells = [work, `${figure(ours)} ${unit}`, against, "", "", ""];
  if (peer !== undefined) {
    cells[3] = `${figure(peer)} ${unit}`;
    cells[4] = `${figure(peer / ours)}x${estimate ? " (estimate)" : ""}`;
    if (goal) cells[5] = `${goal}x${peer / ours < goal ? ", missed" : ""}`;
  }
  return `| ${cells.join(" | ")} |`;
}

const words = process.argv.slice(2);
const folder = join(import.meta.dirname, "suites");
run("cargo", ["build", "--profile", profile, "--package", "dslc"], { cwd: repo, stdio: "inherit" });

console.log("| Work | dslc | Peer | Its cost | Ratio | Goal |\n|---|---|---|---|---|---|");
for (const file of readdirSync(folder).filter((name) => name.endsWith(".js"))) {
  const suite = `${basename(file, ".js")}:`;
  const mayMatch = (/** @type {string} */ word) => !word.includes(":") || word.startsWith(suite);
  if (words.length > 0 && !words.some(mayMatch)) continue;
  /** @type {import("./harness.js").Row[]} */
  const rows = (await import(join(folder, file))).default;
  for (const row of rows) {
    const title = `${suite} ${row.name}`;
    if (words.length > 0 && !words.some((word) => title.includes(word))) continue;
    for (const result of await row.run()) console.log(line(row.name, result));
  }
}
