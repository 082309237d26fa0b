// Times pages in Chromium, which draws without a graphics card. It needs `npm ci --prefix tests`.

import { pathToFileURL } from "node:url";
import { run } from "./harness.js";

/** How long a page is played, in milliseconds. */
const PLAY_TIME = 1500;

export async function launch() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("which", ["chromium"]).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}

/**
 * @param {string} work
 * @param {string} file
 * @param {{ ready: string, step: string }} page The id of an element that gets its text once the
 *   page is drawn, and of the button that moves on. That is pressed before every frame.
 * @returns {Promise<import("./harness.js").Result[]>}
 */
export async function openAndPlay(work, file, { ready, step }) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(pathToFileURL(file).href);
    const [opening, frame] = await page.evaluate(
      async ({ ready, step, playTime }) => {
        const { document, requestAnimationFrame } = globalThis;
        const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
        while (!document.getElementById(ready)?.textContent) await nextFrame();
        await nextFrame();
        const start = await nextFrame();
        let frames = 0;
        do {
          document.getElementById(step)?.click();
          frames++;
        } while ((await nextFrame()) < start + playTime);
        return [start, (performance.now() - start) / frames];
      },
      { ready, step, playTime: PLAY_TIME },
    );
    return [
      { work: `${work}: opening`, ours: opening, unit: "ms" },
      { work: `${work}: a frame of play`, ours: frame, unit: "ms" },
    ];
  } finally {
    await browser.close();
  }
}
