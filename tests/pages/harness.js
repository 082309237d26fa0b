// Makes pages with the `dslc` that the variable DSLC names, and opens them from disk in Chromium.
// A console error, an uncaught exception or any request for something else fails the test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repo = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), "dslc-pages-"));
export const onPath = (name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)).find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath("chromium");
assert(process.env.DSLC, "set DSLC to the path of the dslc binary");
assert(executablePath, "install chromium, or set CHROMIUM to its path");

const browser = await chromium.launch({
  executablePath,
  // Scrollbars take up room, as they do on most desktops.
  ignoreDefaultArgs: ["--hide-scrollbars"],
  args: ["--allow-file-access-from-files", "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const SIDEWAYS_PHONES = [[568, 320], [740, 360], [932, 430]].map(([width, height]) => ({ ...PHONE, viewport: { width, height } }));

/** Text that would run or show as markup if a page let it. It has no quotes, so any language can hold it. */
export const MARKUP = "</script><!--<img src=x onerror=console.error(1)>&amp;]]>";

export const example = (name) => path.join(repo, "docs/examples", name);
export const corpus = (name) => path.join(repo, "../shared/corpus", name);

/** Writes a file in the scratch folder, and gives its path. */
export function scratch(name, content) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** Runs the command, and gives its stdout. */
export function dslc(...args) {
  return execFileSync(path.resolve(process.env.DSLC), args.map(String), { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Runs a `render` command, and gives the path of its picture. */
export function render(language, file, extension, ...options) {
  const output = path.join(folder, `picture.${extension}`);
  dslc(language, "render", file, "-o", output, ...options);
  return output;
}

/** Opens a file for the length of test `t`. With `frozen`, time passes only by `page.clock`. */
export async function open(t, file, { frozen, mayLoad = "data:", ...device } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...device });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => ![url, "data:", mayLoad].some((start) => request.url().startsWith(start)) && faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (frozen) await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(url);
  return page;
}

/** An empty page with some style sheets. There `load(path)` imports a module. Paths start at `crates`. */
export async function blankPage(t, styles) {
  const crates = pathToFileURL(path.join(repo, "crates/")).href;
  const links = ["page/src/web/theme.css", "page/src/web/controls.css", ...styles].map((style) => `<link rel="stylesheet" href="${crates}${style}">`);
  const html = `<!doctype html>${links.join("")}<script>window.load = (path) => import("${crates}" + path)</script><body class="dslc">`;
  return open(t, scratch("blank.html", html), { mayLoad: crates });
}

/** The data that a page was made with. */
export function dataOf(file) {
  return JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(file, "utf8"))[1]);
}

/** Puts a finger down at the first point, waits for `landed`, moves through the other points, and lifts it. */
export async function swipe(page, points, landed) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [first, ...rest] = points.map(([x, y]) => ({ x, y }));
  await send("touchStart", first);
  await landed?.();
  for (const point of rest) await send("touchMove", point);
  await send("touchEnd");
}

/** Presses a key, and lets it repeat so many times. */
export async function holdKey(page, key, repeats) {
  for (let press = 0; press <= repeats; press++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

/** The names and values in a description list. */
export async function facts(page, id) {
  const [names, values] = await Promise.all(["dt", "dd"].map((tag) => page.locator(`#${id} ${tag}`).allTextContents()));
  return Object.fromEntries(names.map((name, at) => [name, values[at]]));
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** Fails if the open SVG file is not well formed, or if text has become an element. */
export async function assertSoundSvg(page) {
  assert.equal(await page.evaluate(() => document.documentElement.tagName), "svg");
  assert.equal(await page.locator("parsererror, script, img").count(), 0);
}
