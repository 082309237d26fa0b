// The pane of GCGameDSL: playing, the storyboard, the measures and the generator.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MARKUP, TABLET, buttonCalled, dslc, eventually, example, openFile, saved, scratch, setText, visit } from "./harness.js";

const dash = (x, note = "go") => `board(90, 30, (1, 15, 15), (2, ${x}, 15))
game(1, stopwatch, sequence, 0, game_state(start, 0, white, off) "${note}", game_state(normal, 0, off, red))`;

const measure = (page, name) => page.locator(".measures div", { has: page.getByText(name, { exact: true }) }).locator("dd").textContent();

async function fill(page, values) {
  await buttonCalled(page, "Generate").click();
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(String(value));
}

test("a game is played to its end by touch", async (t) => {
  const page = await openFile(t, scratch("dash.gcg", dash(75)), TABLET);
  for (let state = 0; state < 2; state++) await page.locator(".game-board .lit").tap();
  await page.getByText(/Finished in/).waitFor();
});

test("the measures and the storyboard follow the text, and outlast an error", async (t) => {
  const page = await openFile(t, scratch("dash.gcg", dash(75)));
  await buttonCalled(page, "Storyboard").click();
  await eventually(() => measure(page, "Route"), "60 cm");
  await setText(page, dash(85, MARKUP.slice(0, 30)));
  await page.locator(".storyboard-sheet text", { hasText: "70.00 cm" }).waitFor();
  assert((await page.locator(".storyboard-sheet").textContent()).includes(MARKUP.slice(0, 30)));
  await setText(page, dash("oops"));
  await page.getByText("Showing the last version that worked").waitFor();
  assert.equal(await measure(page, "Route"), "70 cm");
});

test("the form as it stands adds a game to a new file", async (t) => {
  const page = await visit(t, "#example=new-game.gcg");
  await fill(page, {});
  await buttonCalled(page, "Add the game").click();
  await eventually(() => measure(page, "States"), "20");
});

test("the form adds the game that the command would, as one edit", async (t) => {
  const before = readFileSync(example("reflex.gcg"), "utf8");
  const file = scratch("reflex.gcg", before);
  const page = await openFile(t, file);
  await fill(page, { States: 70, "Route (cm)": 3000, Variation: 7, "Sensors to avoid": "3", "Longest leg (cm)": 75, Mines: 2 });
  await buttonCalled(page, "Add the game").click();
  await eventually(() => measure(page, "States"), "70");
  const expected = dslc("gcgame", "generate", file, "--states", 70, "--distance", 3000, "--seed", 7, "--avoid", 3, "--max-leg", 75, "--mines", 2, "--append");
  assert.equal((await saved(page)).text, expected);

  await buttonCalled(page, "Later states").click();
  await page.getByText("61 to 70 of 70").waitFor();
  await buttonCalled(page, "Undo").click();
  assert.equal((await saved(page)).text, before);
});

test("a request that cannot be met names the field to loosen", async (t) => {
  const page = await visit(t, "#example=reflex.gcg");
  await fill(page, { "Route (cm)": 1200, "Longest leg (cm)": 36 });
  await buttonCalled(page, "Add the game").click();
  await page.locator(".generator .fault", { hasText: "Longest leg" }).waitFor();
});

test("a game for a built-in board is a new file", async (t) => {
  const page = await visit(t, "#example=reflex.gcg");
  await fill(page, { States: 150, "Route (cm)": 8000 });
  await page.locator(".generator select").selectOption("gc-classic");
  await buttonCalled(page, "Make a new file").click();
  await buttonCalled(page, "gc-classic.gcg").waitFor();
  assert.equal((await saved(page)).text, dslc("gcgame", "generate", "--board", "gc-classic", "--states", 150, "--distance", 8000));
});
