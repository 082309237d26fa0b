// Editing a world in the playground while it runs.

import { join } from "node:path";
import { corpus } from "../harness.js";
import { median, withPlayground } from "./page.js";

const STROKES = 25;

/** Long enough for the last stroke to have been checked and stored, as between a user's clicks. */
const PAUSE_MILLISECONDS = 300;

/** @type {import("../harness.js").Row[]} */
export default [{ name: "painting a cell of the corpus CPU to the next step", run: painting }];

/**
 * Each time is from the key that paints until the step after it is drawn.
 * @returns {Promise<import("../harness.js").Result[]>}
 */
function painting() {
  return withPlayground({ files: [join(corpus, "boilerplate/classic/cpu.json")] }, async (page) => {
    await page.getByRole("button", { name: "Pause" }).click();
    await page.locator(".world canvas").focus();
    const times = [];
    for (let stroke = 0; stroke < STROKES; stroke++) {
      await page.keyboard.press("8");
      await page.keyboard.press("ArrowRight");
      await page.waitForTimeout(PAUSE_MILLISECONDS);
      times.push(await page.evaluate(paintAndStep));
    }
    return [{ ours: median(times), unit: "ms" }];
  });
}

/** Runs in the page. */
async function paintAndStep() {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const changeOf = (/** @type {string} */ selector) =>
    new Promise((resolve) => new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(find(selector), { childList: true }));
  const start = performance.now();
  const stepped = changeOf(".world-pane output");
  find(".world canvas").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  // The edit goes to the worker in a microtask, and the step must come behind it.
  await new Promise((resolve) => setTimeout(resolve));
  find('.world-pane [aria-label="Step"]').click();
  await stepped;
  if (!find(".world-inspector").textContent?.includes("ribbon")) throw new Error("the step came before the cell was painted");
  return performance.now() - start;
}
