import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { neighbourToward } from "../../crates/gcgame/src/render/web/neighbours.js";
import { MARKUP, PHONE, SIDEWAYS_PHONES, assertFitsWidth, assertSoundSvg, blankPage, dataOf, dslc, example, open, render, scratch } from "./harness.js";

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

/** A built-in board alone, in a file and as data. */
function knownBoard(name) {
  const [text] = dslc("gcgame", "generate", "--board", name, "--states", 2, "--distance", 60).split("\n\n");
  const file = scratch(`${name}.gcg`, text);
  return { text, file, sensors: JSON.parse(dslc("gcgame", file)).board.sensors };
}

test("arrow keys lead onto the board and over it, and Enter hits", async (t) => {
  const states = [3, 8].map((id) => `game_state(normal, 0${", off".repeat(id - 1)}, red)`);
  const file = scratch("middle.gcg", `${knownBoard("gc-classic").text} game(1, stopwatch, sequence, 0, game_state(start, 0, red), ${states})`);
  const page = await open(t, render("gcgame", file, "html"));
  const keys = ["ArrowDown", "Enter", "ArrowRight", "Enter", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"];
  for (const key of keys) await page.keyboard.press(key);
  assert.equal(await page.textContent("#score"), "2");
});

test("arrow keys reach every sensor from every other", () => {
  const ways = [{ x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 }];
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const scattered = Array.from({ length: 300 }, () => {
    const places = Array.from({ length: 12 }, () => below(49));
    return places.map((place) => ({ x: place % 7, y: Math.floor(place / 7) }));
  });
  const known = ["gc-classic", "move-well", "move-well-big", "custom-huge"].map((name) => knownBoard(name).sensors);
  for (const points of [...known, ...scattered]) {
    for (const start of points.keys()) {
      const reached = new Set([start]);
      for (const from of reached) for (const way of ways) reached.add(neighbourToward(points, from, way));
      assert.equal(reached.size, points.length, JSON.stringify({ points, start }));
    }
  }
});

test("on a huge board a tap counts for the sensor under it, and not for a lit neighbour", async (t) => {
  const { text, sensors } = knownBoard("custom-huge");
  const colors = sensors.map(({ y }) => (Math.floor(y / 40) % 2 ? "yellow" : "off"));
  const file = scratch("huge.gcg", `${text} game(1, stopwatch, sequence, 0, game_state(mine, 600, ${colors}))`);
  const page = await open(t, render("gcgame", file, "html"), { frozen: true, ...PHONE });
  await page.tap("#begin");
  let left = await lit(page);
  for (const { id } of [...sensors].sort((one, other) => left.includes(one.id) - left.includes(other.id))) {
    const { x, y, width, height } = await page.locator(`[data-id="${id}"]`).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2 + (id % 2 ? 6 : -6));
    left = left.filter((other) => other !== id);
    assert.deepEqual(await lit(page), left, `after a tap on ${id}`);
  }
});

test("a long note moves no light, and every light stays on the screen", async (t) => {
  const state = (note) => `game_state(normal, 0, red, red, red) "${note}"`;
  const notes = ["", "step to the left with both feet, then jump and clap two times", "W".repeat(200)];
  const file = scratch("notes.gcg", `${BOARD} game(1, stopwatch, sequence, 0, ${notes.map(state)})`);
  for (const device of [PHONE, SIDEWAYS_PHONES[0], { viewport: { width: 420, height: 600 } }]) {
    const page = await open(t, render("gcgame", file, "html"), { frozen: true, ...device });
    await page.keyboard.press("Space");
    const first = await page.locator("#board").boundingBox();
    assert(first.x > 0 && first.x + first.width < device.viewport.width && first.width > 200, JSON.stringify(first));
    for (const note of notes) {
      assert.equal(await page.textContent("#note"), note);
      assert.deepEqual(await page.locator("#board").boundingBox(), first);
      await page.keyboard.press(".");
    }
  }
});

test("after Back, the game that plays is the one that is named", async (t) => {
  const games = "game(1, stopwatch, sequence, 0, game_state(start, 0, red)) game(2, sequence, random, 9, game_state(start, 0, off, red))";
  const elsewhere = pathToFileURL(scratch("elsewhere.html", "<p>elsewhere")).href;
  const page = await open(t, render("gcgame", scratch("two.gcg", `${BOARD} ${games}`), "html"), { mayLoad: elsewhere });
  await page.selectOption("#game", "Game 2");
  await page.goto(elsewhere);
  await page.goBack();
  const [name, rules] = [await page.inputValue("#game"), await page.textContent("#rules")];
  assert.deepEqual([await lit(page), rules.split(" ")[0]], name === "Game 1" ? [[1], "Stopwatch"] : [[2], "Countdown"]);
});

test("an attempt with a skipped state has no result, and the next one can", async (t) => {
  const page = await play(t, "stopwatch, sequence, 0", [["start", 0, 1], ["normal", 0, 2], ["normal", 0, 3]]);
  for (const key of "1.3") await page.keyboard.press(key);
  assert.equal(await page.textContent("#task"), "No result: 1 state skipped");
  for (const key of ["Space", "1", "2", "3"]) await page.keyboard.press(key);
  assert.equal(await page.textContent("#task"), "Finished in 0.0 s");
});

test("a board alone is drawn, with nothing to play", async (t) => {
  const page = await open(t, render("gcgame", knownBoard("move-well").file, "html"));
  await page.keyboard.press("Space");
  assert.deepEqual([await page.locator("#board button").count(), await page.isVisible("#begin")], [13, false]);
});

test("two games can be mounted in elements of any page, and leave nothing behind", async (t) => {
  const scene = dataOf(render("gcgame", example("reflex.gcg"), "html"));
  const page = await blankPage(t, ["gcgame/src/render/web/game.css"]);
  await page.evaluate(async (scene) => {
    const { GameView } = await globalThis.load("gcgame/src/render/web/view.js");
    globalThis.views = [1, 2].map((game) => {
      const host = document.body.appendChild(Object.assign(document.createElement("div"), { style: "height: 300px" }));
      const view = new GameView(host, scene, { game });
      host.after(view.toolbar);
      return view;
    });
  }, scene);
  await page.locator(".lit").first().click();
  const states = await page.locator(".game-state").allTextContents();
  assert.deepEqual(states, ["normal · state 2 of 8", "start · state 1 of 5"]);
  assert.equal(await page.locator("[id]").count(), 0);
  await page.evaluate(() => globalThis.views.forEach((view) => view.unmount()));
  assert.equal(await page.locator("body > div > *").count(), 0);
});

test("in the storyboard, a note of wide letters stays inside its card", async (t) => {
  const notes = ["W".repeat(90), "MOVE WITH BOTH ARMS WIDE OPEN AND WOBBLE ".repeat(3), "左へ跳んでから".repeat(9), "🎈".repeat(50), "step to the left, then jump and clap"];
  const states = notes.map((note) => `game_state(normal, 0, red, red, off) "${note}"`);
  const picture = await open(t, render("gcgame", scratch("wide.gcg", `${BOARD} game(1, stopwatch, sequence, 0, ${states})`), "svg"));
  const spare = await picture.$$eval("svg svg text", (lines) =>
    lines.map((line) => line.closest("g").querySelector("rect").getBoundingClientRect().right - line.getBoundingClientRect().right),
  );
  assert(spare.length > notes.length && Math.min(...spare) > 2, String(spare));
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
