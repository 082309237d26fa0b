// Opens the built playground from disk in Chromium, and works its shell as a user would.
// As for the pages, a console error, an uncaught exception or a request fails the test.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { open } from "../pages/harness.js";

export * from "../pages/harness.js";

export const PLAYGROUND = fileURLToPath(new URL("../../crates/wasm/dist/playground.html", import.meta.url));
assert(existsSync(PLAYGROUND), "build the playground first, with `npm run --prefix crates/wasm build`");

export const TABLET = { viewport: { width: 1080, height: 810 }, isMobile: true, hasTouch: true };

/** The start screen. */
export function start(t, device = {}) {
  return open(t, PLAYGROUND, { mayLoad: "blob:", ...device });
}

/** The playground with a file open. `paths` is its path, or a list of that and its sprites. */
export async function openFile(t, paths, device) {
  const page = await start(t, device);
  await choose(page, page.getByRole("button", { name: "Open files" }), paths);
  await page.locator(".pane").waitFor({ state: "attached" });
  return page;
}

/** Clicks a button that asks for files, and gives it some. */
export async function choose(page, button, paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(paths);
}

/** Clicks a button that saves a file, by default the open one, and gives its name and text. */
export async function saved(page, button = page.locator(".bar").getByRole("button", { name: "Save", exact: true })) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Replaces the text that the editor shows. */
export async function setText(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The playground at an address such as `#example=wave.bp`. */
export async function visit(t, hash, device) {
  const page = await start(t, device);
  await page.locator(".start").waitFor();
  await page.goto(page.url() + hash);
  return page;
}

/** The text that the editor shows, if it is short enough to be drawn whole. */
export function shownText(page) {
  return page.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents().then((lines) => lines.join("\n"));
}

/** Waits until `read` gives the value that is expected. */
export async function eventually(read, expected) {
  const deadline = Date.now() + 20_000;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await setTimeout(50);
  assert.deepEqual(await read(), expected);
}

export const buttonCalled = (within, name) => within.getByRole("button", { name, exact: true });
