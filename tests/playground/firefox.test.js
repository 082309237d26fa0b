// A smoke test in Firefox, which is driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { PLAYGROUND, onPath } from "./harness.js";

test("in Firefox, each language runs, faults show, and work survives a reload", async (t) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  assert(executablePath, "install firefox-esr, or set FIREFOX to its path");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000, defaultViewport: { width: 1280, height: 800 } });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  // Firefox reports a rejection even when the page has dismissed it, as it does when a file is left in mid-call.
  page.on("pageerror", ({ message }) => message.includes("The call was stopped") || faults.push(message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  const shows = (selector, pattern) =>
    page.waitForFunction((selector, pattern) => new RegExp(pattern).test(document.querySelector(selector)?.textContent), {}, selector, pattern.source);
  const choose = (name) => page.locator(`a[href="#example=${name}"]`).click();

  await page.goto(pathToFileURL(PLAYGROUND).href);
  for (const name of ["wave.bp", "meadow.gemprj"]) {
    await choose(name);
    await shows(".problems", /No problems/);
    await shows(".pane .readout output", /[1-9]/);
    await page.locator(".home").click();
  }

  await choose("reflex.gcg");
  await page.locator(".game-board .lit").click();
  await shows(".game-state", /state 2 of/);
  await page.locator(".cm-line").click();
  await page.keyboard.type("oops");
  await shows(".problems", /error/);
  await shows(".status", /Kept/);
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.reload();
  await shows(".cm-content", /oops/);
  assert.deepEqual(faults, []);
});
