// What the pages of all three languages have in common.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SIDEWAYS_PHONES, assertFitsWidth, example, holdKey, open, render, scratch } from "./harness.js";

/** Sensor 1 is a mine for a minute. The second game is there to be chosen. */
const MINES = scratch("mines.gcg", `board(90, 90, (1, 20, 20), (2, 60, 60))
game(1, sequence, sequence, 600, game_state(mine, 60, red, off))
game(2, sequence, sequence, 600, game_state(normal, 0, red, off))`);

const PAGES = {
  world: () => render("boilerplate", example("counter.bp"), "html"),
  replay: () => render("gemstep", example("bees.gemscript"), "html", "--ticks", 200),
  game: () => render("gcgame", MINES, "html"),
};

async function start(t, name, device) {
  const page = await open(t, PAGES[name](), { frozen: true, ...device });
  await page.waitForSelector(".toolbar output:not(:empty)");
  return page;
}

const count = (page) => page.locator(".toolbar output").last().textContent();

for (const name of ["world", "replay"]) {
  test(`in a ${name}, Space plays whichever button was clicked last, and Enter clicks that button`, async (t) => {
    const page = await start(t, name);
    await page.click("#reset");
    await page.keyboard.press(".");
    await page.keyboard.press("Space");
    assert.deepEqual([await page.innerText("#play"), await count(page)], ["Pause", "1"]);
    await page.keyboard.press("Enter");
    assert.deepEqual([await page.innerText("#play"), await count(page)], ["Play", "0"]);
  });

  test(`in a ${name}, a held key repeats steps and nothing else`, async (t) => {
    const page = await start(t, name);
    await holdKey(page, ".", 3);
    await holdKey(page, "Space", 3);
    assert.deepEqual([await page.innerText("#play"), await count(page)], ["Pause", "4"]);
  });

  test(`in a ${name}, keys typed into the list of speeds are no shortcuts`, async (t) => {
    const page = await start(t, name);
    await page.keyboard.press(".");
    await page.focus("#speed");
    for (const key of ["r", "ArrowDown", "."]) await page.keyboard.press(key);
    assert.deepEqual([await count(page), await page.locator("#speed:focus").count()], ["1", 1]);
  });
}

test("in a game, Space starts again and hits no mine", async (t) => {
  const page = await start(t, "game");
  await page.click("#begin");
  await page.focus("#board button");
  await page.keyboard.press("Space");
  assert.equal(await count(page), "0");
});

test("in a game, a held key hits once", async (t) => {
  const page = await start(t, "game");
  await page.selectOption("#game", { index: 1 });
  await page.click("#begin");
  await holdKey(page, "1", 4);
  await page.focus("#board button");
  await holdKey(page, "Enter", 4);
  assert.equal(await count(page), "2");
});

test("once a pointer has chosen a game, keys play it and do not switch it", async (t) => {
  const page = await start(t, "game");
  await page.focus("#game");
  await page.selectOption("#game", { index: 1 });
  for (const key of ["ArrowUp", "g", "Space", "1"]) await page.keyboard.press(key);
  assert.deepEqual([await page.inputValue("#game"), await count(page)], ["Game 2", "1"]);
});

for (const name of Object.keys(PAGES)) {
  test(`on a phone held sideways, a ${name} and all its controls are on the screen`, async (t) => {
    for (const phone of SIDEWAYS_PHONES) {
      const page = await start(t, name, phone);
      await assertFitsWidth(page);
      const lowest = await page.$$eval(".screen, .toolbar *", (parts) => Math.max(...parts.map((part) => part.getBoundingClientRect().bottom)));
      assert(lowest <= phone.viewport.height - 8, `${lowest} on ${phone.viewport.height}`);
      assert((await page.locator(".screen").boundingBox()).height > 0.8 * phone.viewport.height);
    }
  });
}
