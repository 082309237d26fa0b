// What ten times the file costs in the playground: to open it, to type in it, and to use its pane.

import { save } from "../boilerplate/worlds.js";
import { drawing, games, longScript, project, world } from "../package/inputs.js";
import { withPlayground } from "./page.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<string, (page: Page) => Promise<unknown>>} Steps Each is timed, in turn. */

/** @type {(page: Page, text: string) => Promise<void>} Other selectors take seconds among thousands of buttons. */
const click = (page, text) => page.locator(`xpath=//button[. = "${text}"]`).click();

/** @type {(pane: string) => Steps} `pane` is there once the file runs. */
const openAndType = (pane) => ({
  opening: (page) => page.locator(pane).first().waitFor(),
  "a wrong key and its undoing": async (page) => {
    const summary = page.locator(".problems .summary");
    await page.locator(".cm-content").focus();
    await page.keyboard.press("q");
    await summary.locator(".error").waitFor();
    await page.keyboard.press("Backspace");
    await summary.locator(".error").waitFor({ state: "detached" });
  },
});

/** @type {Steps} */
const WORLD_STEPS = {
  ...openAndType(".world canvas"),
  "deleting it all": async (page) => {
    await page.locator(".world-fault:empty").waitFor({ state: "attached" });
    await page.locator(".world canvas").focus();
    for (const key of ["ControlOrMeta+a", "Delete"]) await page.keyboard.press(key);
    await page.waitForFunction(() => !document.querySelector(".cm-content")?.textContent?.match(/SS|shuttle/));
  },
};

/** @type {Steps} */
const PROJECT_STEPS = {
  ...openAndType(".population b"),
  "listing the instances": (page) => click(page, "Instances"),
  "an experiment": async (page) => {
    await click(page, "Experiment");
    await page.locator(".experiment-lengths input").first().fill("20");
    await page.keyboard.press("Enter");
    await page.locator(".experiment").waitFor();
  },
};

/** @type {Steps} */
const GAME_STEPS = {
  ...openAndType(".game-board"),
  "the storyboard": (page) => click(page, "Storyboard").then(() => page.locator(".storyboard-sheet > svg").waitFor()),
  generating: async (page) => {
    await click(page, "Generate");
    await click(page, "Add the game");
    await page.locator('.games[data-tab="storyboard"]').waitFor();
  },
};

/** @type {[name: string, extension: string, make: (scale: number) => string, steps: Steps][]} Each is named for the larger size. */
const FAMILIES = [
  ["60,000 cells", "json", world, WORLD_STEPS],
  ["60,000 cells of a drawing", "bp", drawing, WORLD_STEPS],
  ["300 blueprints", "gemprj", (scale) => project(30 * scale, 10), PROJECT_STEPS],
  ["a script of 3,000 lines", "gemprj", longScript, openAndType(".population b")],
  ["5,000 instances", "gemprj", (scale) => project(1, 500 * scale), PROJECT_STEPS],
  ["a game of 80,000 states", "gcg", (scale) => games(1, 8000 * scale), GAME_STEPS],
  ["2,000 games", "gcg", (scale) => games(200 * scale, 10), GAME_STEPS],
];

/**
 * Each step's time, and the longest that it held the page up, in milliseconds.
 * @param {string} file
 * @param {Steps} steps
 */
function measure(file, steps) {
  return withPlayground({ files: [] }, async (page, open) => {
    const frames = await page.evaluateHandle(watchFrames);
    let start = performance.now();
    await open([file]);
    const costs = [];
    for (const step of Object.values(steps)) {
      await step(page);
      const time = performance.now() - start;
      costs.push({ time, held: await frames.evaluate((watch) => watch.takeLongest()) });
      start = performance.now();
    }
    return costs;
  });
}

/** Runs in the page. */
function watchFrames() {
  let [before, longest] = [performance.now(), 0];
  const frame = () => {
    longest = Math.max(longest, performance.now() - before);
    before = performance.now();
    requestAnimationFrame(frame);
  };
  frame();
  return {
    async takeLongest() {
      await new Promise(requestAnimationFrame);
      const found = longest;
      longest = 0;
      return found;
    },
  };
}

/** @type {import("../harness.js").Row[]} */
export default FAMILIES.map(([name, extension, make, steps]) => ({
  name: `growth, ${name}`,
  async run() {
    const small = await measure(save(`growth.${extension}`, make(1)), steps);
    const large = await measure(save(`growth.${extension}`, make(10)), steps);
    return Object.keys(steps).map((step, at) => {
      const { time, held } = large[at];
      return { work: `${name}, ${step} (${Math.round(time)} ms; longest frame ${Math.round(held)} ms)`, ours: time / small[at].time, unit: "times" };
    });
  },
}));
