// The playground's size, its start, and its editor.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repo, scratch } from "../harness.js";
import { median, playground, withPlayground } from "./page.js";

/** For each language an example, and what is in the page once that runs. */
const EXAMPLES = [
  { example: "meadow.gemprj", selector: ".pane .readout output", pattern: "[1-9]" },
  { example: "counter.bp", selector: ".pane .readout output", pattern: "[1-9]" },
  { example: "reflex.gcg", selector: ".game-state", pattern: "state 1" },
];

const KEYSTROKES = 30;

/** @type {import("../harness.js").Row[]} */
export default [
  { name: "the file", run: () => [{ ours: statSync(playground).size / 1e6, unit: "MB" }] },
  { name: "opening to a running example", run: opening },
  { name: "a keystroke to diagnostics, in a project of 100 KB", run: keystroke },
];

/** @returns {Promise<import("../harness.js").Result[]>} */
async function opening() {
  const results = [];
  for (const { example, ...sign } of EXAMPLES) {
    const times = [];
    for (let round = 0; round < 3; round++) {
      const time = (/** @type {typeof sign} */ { selector, pattern }) => new RegExp(pattern).test(document.querySelector(selector)?.textContent ?? "") && performance.now();
      times.push(Number(await withPlayground({ example }, async (page) => (await page.waitForFunction(time, sign)).jsonValue())));
    }
    results.push({ work: `opening to ${example} running`, ours: median(times), unit: "ms" });
  }
  return results;
}

/**
 * Each key makes or mends a fault while the project runs, and is timed until the count of problems shows it.
 * @returns {Promise<import("../harness.js").Result[]>}
 */
function keystroke() {
  return withPlayground({ files: [largeProject()] }, async (page) => {
    await page.getByText("No problems").waitFor();
    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.press("Enter");
    const times = [];
    for (let count = 0; count < KEYSTROKES; count++) {
      await page.waitForTimeout(150);
      const timing = await page.evaluateHandle(timeNextKey);
      await page.keyboard.press(count % 2 === 0 ? "q" : "Backspace");
      times.push(await timing.evaluate(({ time }) => time));
    }
    return [{ ours: median(times), unit: "ms" }];
  });
}

/** Runs in the page. */
function timeNextKey() {
  const summary = /** @type {Element} */ (document.querySelector(".problems .summary"));
  const before = summary.textContent;
  let pressed = 0;
  addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
  /** @type {Promise<number>} */
  const time = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (summary.textContent === before) return;
      observer.disconnect();
      resolve(performance.now() - pressed);
    });
    observer.observe(summary, { childList: true });
  });
  return { time };
}

/** The pond, with as many more kinds of fish as bring it to 100 KB. */
function largeProject() {
  let text = readFileSync(join(repo, "docs/examples/pond.gemprj"), "utf8");
  const [fish] = /\{\s*"name": "Fish",[^]*?`\s*\}/.exec(text) ?? [""];
  for (let copy = 1; text.length < 100_000; copy++) text = text.replace(fish, () => `${fish},\n${fish.replace(/\bFish\b/g, `Fish${copy}`)}`);
  const file = join(scratch, "large pond.gemprj");
  writeFileSync(file, text);
  return file;
}
