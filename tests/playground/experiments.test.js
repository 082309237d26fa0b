// GEMSTEP experiments in the playground.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dslc, openFile, render, saved, scratch } from "./harness.js";

const FISH = scratch("fish.gemscript", "# BLUEPRINT Fish\n# PROGRAM INIT\naddProp energy Number 10\naddProp mood String 'calm'\n# PROGRAM UPDATE\nprop energy subRnd 0 1");

const button = (page, name) => page.locator(".pane").getByRole("button", { name, exact: true });

/** Scatters ten fish on the stage, and fills in the fields that have these labels. */
async function design(t, fields) {
  const page = await openFile(t, FISH, { reducedMotion: "reduce" });
  await page.locator(".live-empty").waitFor();
  for (const name of ["Add", "Experiment", "Add a measure"]) await button(page, name).click();
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
  await button(page, "Run the experiment").click();
  return page;
}

test("an experiment gives the command's charts and table", async (t) => {
  const page = await design(t, { "Prop to vary": "Fish.energy", "Its values": "2,20", "Name of the measure": "fed", "Its expression": "count(Fish, energy > 0)", Ticks: "12", Seeds: "3" });
  await page.locator(".experiment h2", { hasText: "fed" }).waitFor();
  const options = ["--spawn", "Fish=10", "--set", "Fish.energy=2,20", "--measure", "fed=count(Fish, energy > 0)", "--ticks", 12, "--seeds", "1..3"];
  assert.equal((await saved(page, button(page, "Table (CSV)"))).text, dslc("gemstep", "run", FISH, "--csv", ...options));
  assert.equal((await saved(page, button(page, "Picture (SVG)"))).text, readFileSync(render("gemstep", FISH, "svg", ...options), "utf8"));
  await page.locator(".combinations input").first().uncheck();
  assert((await page.locator(".experiment svg .hidden").count()) > 0);
});

test("repeating the stage adds its agents once, and steers its character in every run", async (t) => {
  const text = "# BLUEPRINT Fish\n# BLUEPRINT Owl\n# TAG isCharControllable true\naddFeature Movement\nfeatProp Movement movementType setTo 'wander'";
  const page = await openFile(t, scratch("owl.gemscript", text), { reducedMotion: "reduce" });
  await page.locator(".live-empty").waitFor();
  for (const name of ["Add", "Add one Owl to steer", "Experiment", "Add a measure"]) await button(page, name).click();
  assert.equal(await page.getByLabel("How many to scatter").inputValue(), "10");
  await page.getByLabel("repeat what I did").check();
  assert.equal(await page.getByLabel("How many to scatter").count(), 0);
  await button(page, "Scatter agents").click();
  const fields = { "Blueprint to scatter": "Fish", "How many to scatter": "1,2", "Name of the measure": "sum", "Its expression": "count(Fish) + 1000 * mean(Owl, x)", Ticks: "9", Seeds: "1" };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await button(page, "Run the experiment").click();
  const rows = (await saved(page, button(page, "Table (CSV)"))).text.trim().split("\n");
  const sums = [rows[2], rows[10], rows[20]].map((row) => Number(row.split(",").at(-1)));
  assert.deepEqual(sums.map((sum) => Math.round(sum - sums[0])), [0, 0, 1]);
});

test("a wrong target gets a suggestion, and values stay text", async (t) => {
  const page = await design(t, { "Prop to vary": "Fish.enrgy", "Its values": "<img src=x>,<b>", Ticks: "2" });
  await page.locator(".experiment-form .fault", { hasText: /did you mean.*energy/i }).waitFor();
  await page.getByLabel("Prop to vary").fill("Fish.mood");
  await page.keyboard.press("Enter");
  await page.locator(".combinations", { hasText: "<img src=x>" }).waitFor();
  assert.equal(await page.locator(".experiment :is(img, b)").count(), 0);
});

test("a long experiment shows its progress, and can be stopped", async (t) => {
  const page = await design(t, { Seeds: "1000000" });
  await page.getByText(/[1-9]\d* of 1,000,000 runs/).waitFor();
  await button(page, "Stop").click();
  await page.getByText("Stopped.").waitFor();
  assert(await button(page, "Run the experiment").isVisible());
});
