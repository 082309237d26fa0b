// The built playground in Chromium, which draws without a graphics card.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../browser.js";
import { repo } from "../harness.js";

/** `npm run --prefix crates/wasm build` makes it. */
export const playground = join(repo, "crates/wasm/dist/playground.html");

/**
 * Runs a job on the playground, in a browser that has never seen it.
 * @template T
 * @param {{ example: string } | { files: string[] }} subject what to open
 * @param {(page: import("playwright-core").Page) => Promise<T>} job
 * @returns {Promise<T>}
 */
export async function withPlayground(subject, job) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const url = pathToFileURL(playground).href;
    if ("example" in subject) {
      await page.goto(`${url}#example=${subject.example}`, { waitUntil: "commit" });
    } else {
      await page.goto(url);
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Open files" }).click()]);
      await chooser.setFiles(subject.files);
      await page.locator(".problems .summary span").first().waitFor({ state: "attached" });
    }
    return await job(page);
  } finally {
    await browser.close();
  }
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
