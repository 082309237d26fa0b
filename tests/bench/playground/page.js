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
 * @param {{ example: string } | { files: string[] }} subject what to open, if anything
 * @param {(page: import("playwright-core").Page, open: (files: string[]) => Promise<void>) => Promise<T>} job
 * @returns {Promise<T>}
 */
export async function withPlayground(subject, job) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const url = pathToFileURL(playground).href;
    const open = async (/** @type {string[]} */ files) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "Open files" }).click()]);
      await chooser.setFiles(files);
      await page.locator(".problems .summary span").first().waitFor({ state: "attached" });
    };
    if ("example" in subject) {
      await page.goto(`${url}#example=${subject.example}`, { waitUntil: "commit" });
    } else {
      await page.goto(url);
      await page.locator(".start").waitFor();
      if (subject.files.length > 0) await open(subject.files);
    }
    return await job(page, open);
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
