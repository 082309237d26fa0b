import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, assertFitsWidth, assertSoundSvg, blankPage, corpus, dataOf, example, facts, holdKey, open, render, scratch, swipe } from "./harness.js";

/** An engine, a button and a shuttle in a row. Pressing the button at 2,0 drives the shuttle from 4,0 to 7,0. */
const PISTON = scratch("piston.json", JSON.stringify({
  "0,0": "positive", "1,0": "nothing", "2,0": "buttonup", "3,0": "nothing", "4,0": "shuttle", "5,0": "nothing", "6,0": "nothing", "7,0": "nothing",
}));

const live = (t, file, device, ...options) => open(t, render("boilerplate", file, "html", ...options), device);
const step = async (page) => Number((await page.textContent("#step")).replaceAll(",", ""));

/** Finds the world on the screen, from the outline of the cell under the pointer. */
async function survey(page) {
  const canvas = await page.locator("#world").boundingBox();
  await page.mouse.move(canvas.x + canvas.width / 2, canvas.y + canvas.height / 2);
  const [column, row] = (await facts(page, "cell")).Place.split(",").map(Number);
  const cell = await page.locator("#cursor").boundingBox();
  const scale = cell.width;
  const at = (x, y) => [cell.x + (x - column + 0.5) * scale, cell.y + (y - row + 0.5) * scale];
  return { scale, at, left: column - (cell.x - canvas.x) / scale, top: row - (cell.y - canvas.y) / scale };
}

async function factsAt(page, x, y) {
  await page.mouse.move(...(await survey(page)).at(x, y));
  return facts(page, "cell");
}

/** Compares every pixel on the canvas with the PNG that the command makes of the same cells. */
async function assertShowsSameAsPng(page, file, ...options) {
  const { scale, left, top } = await survey(page);
  const canvas = await page.locator("#world").boundingBox();
  const [x, y] = [Math.floor(left), Math.floor(top)];
  const crop = [x, y, Math.ceil(canvas.width / scale) + 1, Math.ceil(canvas.height / scale) + 1];
  const png = readFileSync(render("boilerplate", file, "png", `--crop=${crop}`, "--scale", scale, ...options));
  const compare = async ([base64, shift]) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const world = document.getElementById("world");
    const copy = new OffscreenCanvas(world.width, world.height).getContext("2d", { willReadFrequently: true });
    const pixels = (source, corner) => {
      copy.drawImage(source, ...corner);
      return new Uint32Array(copy.getImageData(0, 0, world.width, world.height).data.buffer);
    };
    const [shown, wanted] = [pixels(world, [0, 0]), pixels(image, shift)];
    return { colors: new Set(shown).size, differing: shown.filter((pixel, at) => pixel !== wanted[at]).length };
  };
  const shift = [(x - left) * scale, (y - top) * scale].map(Math.round);
  const { colors, differing } = await page.evaluate(compare, [png.toString("base64"), shift]);
  assert(colors > 3, "the world is in view");
  assert.equal(differing, 0);
}

for (const file of [example("counter.bp"), corpus("boilerplate/steam/ribbon10.jsonl"), corpus("boilerplate/steam/basics.jsonl")]) {
  test(`stepping and resetting ${file.split("/").at(-1)} shows what the native engine draws`, async (t) => {
    const page = await live(t, file);
    await assertShowsSameAsPng(page, file);
    await page.click("#forward");
    for (let more = 0; more < 6; more++) await page.keyboard.press(".");
    assert.equal(await step(page), 7);
    await assertShowsSameAsPng(page, file, "--steps", 7);
    await page.keyboard.press("r");
    assert.equal(await step(page), 0);
    await assertShowsSameAsPng(page, file);
  });
}

test("the CPU answers a clicked shuttle as it does an inputs file", async (t) => {
  const file = corpus("boilerplate/classic/cpu.json");
  const page = await live(t, file, {}, "--crop", "130,10,120,80");
  const moved = ["--inputs", scratch("inputs.txt", "0 set 0 1"), "--steps"];
  const { at } = await survey(page);
  const [first] = Object.entries(JSON.parse(readFileSync(file))).find(([, cell]) => cell === "shuttle");
  await page.mouse.click(...at(...first.split(",").map(Number)));
  for (let taken = 0; taken < 6; taken++) await page.keyboard.press(".");
  await assertShowsSameAsPng(page, file, ...moved, 6);
});

test("play keeps the chosen speed, and pause stops it", async (t) => {
  const page = await live(t, example("counter.bp"), { frozen: true });
  await page.keyboard.press("Space");
  await page.clock.runFor(2100);
  assert.equal(await step(page), 11);
  await page.selectOption("#speed", "1000");
  await page.clock.runFor(1000);
  await page.keyboard.press("Space");
  const reached = await step(page);
  await page.clock.runFor(1000);
  assert(Math.abs(reached - 1011) <= 20 && (await step(page)) === reached, String(reached));
  await assertShowsSameAsPng(page, example("counter.bp"), "--steps", reached);
});

test("a page can open part of the way through a run with inputs", async (t) => {
  const options = ["--steps", 2, "--inputs", scratch("inputs.txt", "0 press 2,0")];
  const page = await live(t, PISTON, {}, ...options);
  assert.equal(await step(page), 2);
  await assertShowsSameAsPng(page, PISTON, ...options);
});

test("hovering gives the pressures of the original", async (t) => {
  const { pressure: pressures } = JSON.parse(readFileSync(corpus("boilerplate/classic-expected/and-or.json")));
  const page = await live(t, corpus("boilerplate/classic/and-or.json"));
  const { at } = await survey(page);
  assert(Object.keys(pressures).length > 0);
  for (const [place, pressure] of Object.entries(pressures)) {
    await page.mouse.move(...at(...place.split(",").map(Number)));
    assert.equal(Number((await facts(page, "cell")).Pressure.replace("−", "-")), pressure, place);
  }
});

test("a click presses a button, as an inputs file would", async (t) => {
  const page = await live(t, PISTON);
  assert.equal((await factsAt(page, 3, 0)).Pressure, "0");
  await page.mouse.click(...(await survey(page)).at(2, 0));
  assert.equal((await factsAt(page, 3, 0)).Pressure, "+1");
  await page.click("#forward");
  const inputs = ["--steps", 1, "--inputs", scratch("inputs.txt", "0 press 2,0")];
  assert.equal((await factsAt(page, 5, 0)).Shuttle, "0");
  await assertShowsSameAsPng(page, PISTON, ...inputs);
  await page.click("#reset");
  assert.equal((await factsAt(page, 2, 0)).Cell, "button");
});

test("a shuttle can be dragged, but not through a wall or another", async (t) => {
  const page = await live(t, scratch("two.bp", ".S...S.\n"));
  const { at } = await survey(page);
  for (const [from, to, reached] of [[1, 6, 4], [4, -1, 0]]) {
    await page.mouse.move(...at(from, 0));
    await page.mouse.down();
    await page.mouse.move(...at(to, 0));
    await page.mouse.up();
    assert.equal((await factsAt(page, reached, 0)).Shuttle, "0");
  }
});

test("the keyboard alone presses buttons and moves shuttles", async (t) => {
  const page = await live(t, PISTON);
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return facts(page, "cell");
  };
  assert.equal((await after("Tab", "ArrowLeft", "ArrowLeft", "Enter")).Cell, "button, down");
  const moved = await after("ArrowRight", "ArrowRight", "Enter", "Shift+ArrowRight", "Enter");
  assert.deepEqual([moved.Place, moved.Shuttle], ["7,0", "0"]);
});

test("the view pans, zooms and fits", async (t) => {
  const file = example("counter.bp");
  const page = await live(t, file);
  const fitted = await survey(page);
  await page.keyboard.press("+");
  assert((await survey(page)).scale > fitted.scale);
  await page.mouse.wheel(0, 600);
  await page.waitForFunction((scale) => document.getElementById("cursor").offsetWidth < scale, fitted.scale);
  const zoomed = await survey(page);
  await page.mouse.move(...zoomed.at(-2, -2));
  await page.mouse.down();
  await page.mouse.move(...zoomed.at(-5, -2));
  await page.mouse.up();
  assert.equal(Math.round((await survey(page)).left - zoomed.left), 3);
  await assertShowsSameAsPng(page, file);
  await page.keyboard.press("f");
  assert.equal((await survey(page)).left, fitted.left);
});

test("cells a billion apart, and no cells at all, still make a page", async (t) => {
  const page = await live(t, scratch("far.json", '{"-1000000000,0": "positive", "1000000000,5": "nothing"}'));
  assert.equal((await factsAt(page, -1e9, 0)).Cell, "engine, +1");
  const empty = await live(t, scratch("empty.json", "{}"));
  await empty.click("#forward");
  assert.equal(await step(empty), 1);
});

test("the page fits a phone, and a tap presses a button", async (t) => {
  const page = await live(t, PISTON, PHONE);
  await assertFitsWidth(page);
  await page.touchscreen.tap(...(await survey(page)).at(2, 0));
  assert.equal((await facts(page, "cell")).Cell, "button, down");
});

test("two fingers zoom", async (t) => {
  const page = await live(t, PISTON, PHONE);
  const { scale, at } = await survey(page);
  const [x, y] = at(3, 2);
  const touches = await page.context().newCDPSession(page);
  for (const [type, reach] of [["touchStart", 30], ["touchMove", 60], ["touchEnd", 0]]) {
    const touchPoints = reach ? [{ x: x - reach, y }, { x: x + reach, y }] : [];
    await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  assert.equal(Math.round((await survey(page)).scale / scale), 2);
});

test("a resize keeps the zoom and the middle, unless the world was fitted", async (t) => {
  const page = await live(t, example("counter.bp"));
  const resize = async (width) => {
    await page.setViewportSize({ width, height: 800 });
    await page.waitForFunction(() => document.getElementById("world").width === document.getElementById("world").clientWidth);
    return survey(page);
  };
  const fitted = await survey(page);
  assert((await resize(900)).scale < fitted.scale);
  await page.keyboard.press("+");
  const zoomed = await survey(page);
  const { Place } = await facts(page, "cell");
  assert.equal((await resize(1200)).scale, zoomed.scale);
  assert.equal((await facts(page, "cell")).Place, Place);
});

test("a ribbon's lanes are listed without moving the view, though they bring a scrollbar", async (t) => {
  const cells = {};
  for (let lane = 0; lane < 16; lane++) {
    Object.assign(cells, { [`${2 * lane},0`]: "positive", [`${2 * lane},1`]: `ins${lane + 1}`, [`${2 * lane},2`]: "ribbon", [`${2 * lane + 1},2`]: "ribbon" });
  }
  const page = await live(t, scratch("lanes.json", JSON.stringify(cells)), { viewport: { width: 1280, height: 860 } });
  const scrolls = () => page.evaluate(() => document.documentElement.scrollHeight > innerHeight);
  await page.keyboard.press("+");
  const before = await page.locator("#world").boundingBox();
  assert.deepEqual([(await factsAt(page, 16, 1)).Lane, await scrolls()], ["9", false]);
  assert.deepEqual([(await factsAt(page, 15, 2))["Lane 16"], await scrolls()], ["+1", true]);
  assert.deepEqual(await page.locator("#world").boundingBox(), before);
});

test("a finger reads and pans, and moves a shuttle only after holding it", async (t) => {
  const page = await live(t, scratch("wide.bp", "..S....\n"), { ...PHONE, frozen: true });
  const start = await survey(page);
  await page.touchscreen.tap(...start.at(2, 0));
  assert.deepEqual(await facts(page, "cell"), { Place: "2,0", Cell: "open", Shuttle: "0", State: "2" });
  await swipe(page, [start.at(2, 0), start.at(3, 0), start.at(4, 0)]);
  const panned = await survey(page);
  assert.deepEqual([Math.round(start.left - panned.left), (await factsAt(page, 2, 0)).Shuttle], [2, "0"]);
  await swipe(page, [panned.at(2, 0), panned.at(1, 0), panned.at(0, 0)], () => page.clock.runFor(600));
  assert.deepEqual([(await survey(page)).left, (await factsAt(page, 0, 0)).Shuttle], [panned.left, "0"]);
});

for (const speed of ["5", "1000"]) {
  test(`a held shuttle stays, and holds up those behind it, at ${speed} steps a second`, async (t) => {
    const page = await live(t, scratch("queue.bp", "+S...S....\n"), { frozen: true }, "--rules", "steam");
    await page.selectOption("#speed", speed);
    await page.mouse.move(...(await survey(page)).at(5, 0));
    await page.mouse.down();
    await page.keyboard.press("Space");
    await page.clock.runFor(2500);
    await page.keyboard.press("Space");
    await page.keyboard.press("Escape");
    await page.mouse.up();
    assert((await step(page)) > 10);
    assert.equal((await factsAt(page, 4, 0)).Shuttle, "0");
    assert.equal((await factsAt(page, 5, 0)).Shuttle, "1");
  });
}

test("reset drops a held shuttle", async (t) => {
  const page = await live(t, scratch("pushed.bp", "+S...\n"));
  await factsAt(page, 1, 0);
  await page.focus("#world");
  for (const key of ["Enter", "ArrowRight", ".", "."]) await page.keyboard.press(key);
  assert.equal((await facts(page, "cell")).Shuttle, "0, held");
  for (const key of ["r", ".", ".", "."]) await page.keyboard.press(key);
  assert.equal((await factsAt(page, 4, 0)).Shuttle, "0");
});

test("a drag of a few pixels stands", async (t) => {
  const page = await live(t, scratch("short.bp", "S.\n"));
  const { at } = await survey(page);
  const [x, y] = at(0.5, 0);
  await page.mouse.move(x - 2, y);
  await page.mouse.down();
  await page.mouse.move(x + 2, y);
  await page.mouse.up();
  assert.equal((await factsAt(page, 1, 0)).Shuttle, "0");
});

test("zooming by keys keeps the cursor in view, and a held Enter presses once", async (t) => {
  const page = await live(t, scratch("long.json", JSON.stringify({ "0,0": "buttonup", "80,0": "nothing" })));
  await page.keyboard.press("Tab");
  await holdKey(page, "ArrowLeft", 39);
  await holdKey(page, "+", 8);
  const [canvas, cursor] = await Promise.all(["#world", "#cursor"].map((part) => page.locator(part).boundingBox()));
  assert(cursor.width > 100 && cursor.x >= canvas.x && cursor.x + cursor.width <= canvas.x + canvas.width);
  await holdKey(page, "Enter", 3);
  assert.equal((await facts(page, "cell")).Cell, "button, down");
});

test("a page opens on its crop, and F shows the whole world", async (t) => {
  const whole = await survey(await live(t, example("counter.bp")));
  const page = await live(t, example("counter.bp"), {}, "--crop", "0,0,3,3");
  assert((await survey(page)).scale > whole.scale);
  await page.keyboard.press("f");
  const { scale, left } = await survey(page);
  assert.deepEqual([scale, left], [whole.scale, whole.left]);
});

test("the panel calls each cell what the legend does", async (t) => {
  const kinds = ["nothing", "thinsolid", "positive", "negative", "bridge", "ribbon", "ribbonbridge", "ins3", "buttondown"];
  const page = await live(t, scratch("kinds.json", JSON.stringify(Object.fromEntries(kinds.map((kind, x) => [`${x},0`, kind])))));
  const legend = await page.locator(".legend li").allTextContents();
  for (let x = -1; x < kinds.length; x++) {
    const { Cell } = await factsAt(page, x, 0);
    assert(legend.includes(Cell), Cell);
  }
});

test("a view mounts anywhere, takes a tool and a new scene, and unmounts", async (t) => {
  const scenes = ["+S..\n", "+S........\n"].map((text) => dataOf(render("boilerplate", scratch("edit.bp", text), "html")));
  const page = await blankPage(t, ["boilerplate/src/render/web/world.css"]);
  await page.evaluate(async ([first]) => {
    const { WorldView } = await globalThis.load("boilerplate/src/render/web/view.js");
    const host = document.body.appendChild(Object.assign(document.createElement("div"), { style: "width: 300px; height: 150px" }));
    const view = new WorldView(host, first.scene, { ...first.start, pressures: [] }, {});
    const stroked = [];
    view.useTool(({ x }) => (stroked.push(x), { move: ({ x }) => stroked.push(x), end: () => stroked.push("end") }));
    Object.assign(globalThis, { view, stroked });
  }, scenes);
  await page.mouse.move(80, 80);
  await page.mouse.down();
  await page.evaluate(([, { scene, start }]) => globalThis.view.replaceScene(scene, { ...start, pressures: new Int32Array(99).fill(3) }), scenes);
  await page.mouse.move(180, 80);
  await page.mouse.up();
  const seen = await page.evaluate(() => [globalThis.stroked, Object.fromEntries(globalThis.view.facts).Pressure, document.querySelectorAll("[id]").length]);
  assert.deepEqual(seen, [[0, 2, "end"], "+3", 0]);
  assert.equal(await page.evaluate(() => (globalThis.view.unmount(), document.querySelector("body > div").childElementCount)), 0);
});

test("a file's name stays text in an SVG picture", async (t) => {
  const page = await open(t, render("boilerplate", scratch("<img>&.bp", "+.S.\n"), "svg"));
  await assertSoundSvg(page);
  assert.match(await page.textContent("title"), /^<img>&/);
});
