import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, PHONE, assertFitsWidth, assertSoundSvg, dslc, example, open, render, scratch } from "./harness.js";

const BOARD = "board(90, 30, (1, 15, 15), (2, 45, 15), (3, 75, 15))";

/** Opens a game on a board of three sensors. A state is its kind, its duration and its lit sensors. */
function play(t, rules, states, ...options) {
  const colors = (lit) => [1, 2, 3].map((id) => (lit.includes(id) ? "red" : "off"));
  const written = states.map(([kind, duration, ...lit]) => `game_state(${kind}, ${duration}, ${colors(lit)})`);
  const file = scratch("game.gcg", `${BOARD} game(1, ${rules}, ${written})`);
  return open(t, render("gcgame", file, "html", ...options), { frozen: true });
}

const lit = (page) => page.locator("#board .lit").evaluateAll((all) => all.map((sensor) => Number(sensor.dataset.id)));
const shown = (page) => Promise.all(["#clock", "#score"].map((id) => page.textContent(id)));

/** Hits the first lit sensor so many times, and gives the sensors hit. */
async function follow(page, hits) {
  const route = [];
  while (route.length < hits) {
    route.push((await lit(page))[0]);
    await page.keyboard.press(String(route.at(-1)));
  }
  return route;
}

test("the lights follow the states that the command prints", async (t) => {
  const { board, games } = JSON.parse(dslc("gcgame", example("reflex.gcg")));
  const page = await open(t, render("gcgame", example("reflex.gcg"), "html"), { frozen: true });
  for (const { colors, annotation } of games[0].states) {
    const at = colors.findIndex((color) => color !== "off");
    assert.deepEqual(await lit(page), [board.sensors[at].id]);
    assert.equal(await page.getAttribute(".lit", "data-color"), colors[at]);
    assert.equal(await page.textContent("#note"), annotation ?? "");
    await page.clock.runFor(500);
    await page.click(".lit", { force: true });
  }
  const moves = games[0].states.length - 1;
  assert.equal(await page.textContent("#task"), `Finished in ${(moves / 2).toFixed(1)} s`);
  assert.equal(await page.textContent("#score"), String(moves));

  await page.focus("#game");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await shown(page), [games[1].duration.toFixed(1), "0"]);
});

test("each kind of state scores and ends in its own way", async (t) => {
  const states = [["start", 0, 2], ["normal", 0, 1, 3], ["clean", 0, 1, 2], ["mine", 2, 2, 3], ["start", 0, 1], ["normal", 1, 3]];
  const page = await play(t, "stopwatch, sequence, 0", states);
  const after = async (keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return [await lit(page), Number(await page.textContent("#score"))];
  };
  await page.clock.runFor(3000);
  assert.deepEqual(await after("1"), [[2], 0], "a dark sensor does nothing");
  assert.deepEqual(await after("2"), [[1, 3], 0], "the start is unscored");
  assert.deepEqual(await after("3"), [[1, 2], 1], "one hit ends a normal state");
  assert.deepEqual(await after("11"), [[2], 2], "a light counts once");
  assert.deepEqual(await after("2"), [[2, 3], 3]);
  assert.deepEqual(await after("23"), [[], 1], "mines cost, and their state stays");
  await page.clock.runFor(2000);
  assert.deepEqual(await after("1"), [[3], 2], "a later start is a normal state");
  await page.clock.fastForward(60_000);
  assert.deepEqual(await shown(page), ["3.0", "2"], "a state runs out at its own moment, without penalty");
});

test("a countdown wraps round, without its start, until the time is up", async (t) => {
  const page = await play(t, "sequence, sequence, 10", [["start", 1, 3], ["normal", 0, 1], ["normal", 0, 2]]);
  await page.clock.fastForward(3000);
  assert.deepEqual(await follow(page, 5), [1, 2, 1, 2, 1]);
  assert.deepEqual(await shown(page), ["8.0", "5"]);
  await page.clock.fastForward(9000);
  assert.equal(await page.textContent("#task"), "Time is up. Score: 5");
  assert.deepEqual(await lit(page), []);
});

test("a game with no start waits for the button, and a stopwatch can be cut off", async (t) => {
  const page = await play(t, "stopwatch, sequence, 4", [["mine", 0, 1], ["normal", 0, 2]]);
  assert.deepEqual(await lit(page), []);
  await page.keyboard.press("Space");
  assert.deepEqual(await lit(page), [1]);
  await page.keyboard.press(".");
  assert.deepEqual(await lit(page), [2]);
  await page.clock.fastForward(9000);
  assert.deepEqual(await shown(page), ["4.0", "0"]);
});

test("a random order follows its seed, and never repeats a state at once", async (t) => {
  const states = [["start", 0, 1], ["normal", 0, 1], ["normal", 0, 2], ["normal", 0, 3]];
  const route = async (timing, hits, seed) => (await follow(await play(t, `${timing}, random, 60`, states, "--seed", seed), hits + 1)).slice(1);
  const first = await route("sequence", 16, 1);
  assert(first.every((sensor, at) => sensor !== first[at - 1]), String(first));
  assert.deepEqual(await route("sequence", 16, 1), first);
  assert.notDeepEqual(await route("sequence", 16, 2), first);
  assert.deepEqual((await route("stopwatch", 3, 1)).sort(), [1, 2, 3]);
});

test("arrow keys and Enter reach every sensor", async (t) => {
  const page = await play(t, "stopwatch, sequence, 0", [["start", 0, 3], ["normal", 0, 2], ["normal", 0, 1]]);
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual([await lit(page), await page.textContent("#score")], [[1], "1"]);
});

test("the page fits a phone, and a tap counts once", async (t) => {
  const twice = "game_state(normal, 0, red)";
  const file = scratch("taps.gcg", `board(700, 200, (1, 0, 0)) game(1, stopwatch, sequence, 0, game_state(start, 0, red), ${twice}, ${twice})`);
  const page = await open(t, render("gcgame", file, "html"), PHONE);
  await assertFitsWidth(page);
  await page.tap(".lit");
  await page.tap(".lit");
  assert.equal(await page.textContent("#score"), "1");
});

test("a note stays text, in the page and in the storyboard", async (t) => {
  const file = scratch("<b>&.gcg", `${BOARD} game(1, stopwatch, sequence, 0, game_state(start, 0, red, off, off) "${MARKUP}\u001b")`);
  const page = await open(t, render("gcgame", file, "html"));
  assert.equal(await page.textContent("#note"), `${MARKUP}\u001b`);
  assert.equal(await page.textContent("h1"), "<b>&");
  const picture = await open(t, render("gcgame", file, "svg"));
  await assertSoundSvg(picture);
  assert.equal(await picture.textContent("g > title"), `${MARKUP}\ufffd`);
});
