// A GEMSTEP run in the playground.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../harness.js";
import { withPlayground } from "./page.js";

/** Each has a name and a meter, wanders, and looks for neighbours. */
const BEE = `# BLUEPRINT Bee
# PROGRAM INIT
addFeature Costume
addFeature Graphing
addFeature Movement
featProp Movement movementType setTo 'wander'
addProp energy Number 50
prop energy setMin 0
prop energy setMax 100
featProp Graphing meterProp setTo 'energy'
# PROGRAM UPDATE
prop energy sub 0.1
when Bee isCloseTo Bee 10 [[
  prop agent.energy add 0.1
]]`;

const PLAY_MILLISECONDS = 3000;

/** @type {import("../harness.js").Row[]} */
export default [{ name: "a frame with 1,000 live agents", run: frame }];

/**
 * The run is asked for more ticks than there are frames, and each new tick on the screen counts as one.
 * @returns {Promise<import("../harness.js").Result[]>}
 */
function frame() {
  const file = join(scratch, "hive.gemprj");
  const metadata = { top: -400, right: 400, bottom: 400, left: -400 };
  writeFileSync(file, JSON.stringify({ metadata, blueprints: [{ name: "Bee", scriptText: BEE }], instances: [] }));
  return withPlayground({ files: [file] }, async (page) => {
    await page.locator(".live-empty").waitFor();
    await page.getByLabel("How many").fill("1000");
    await page.keyboard.press("Enter");
    await page.getByLabel("Speed").selectOption("150");
    await page.locator(".population b", { hasText: "1,000" }).waitFor();
    const ours = await page.locator(".pane .readout output").evaluate(async (counter, time) => {
      let frames = 0;
      const start = performance.now();
      new MutationObserver(() => frames++).observe(counter, { childList: true });
      await new Promise((resolve) => setTimeout(resolve, time));
      return (performance.now() - start) / frames;
    }, PLAY_MILLISECONDS);
    return [{ ours, unit: "ms" }];
  });
}
