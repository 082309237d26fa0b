import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, assertFitsWidth, assertSoundSvg, corpus, example, facts, open, render, scratch } from "./harness.js";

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
  assert.equal((await factsAt(page, 2, 0)).Cell, "buttonup");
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
  assert.equal((await after("Tab", "ArrowLeft", "ArrowLeft", "Enter")).Cell, "buttondown");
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
  assert.equal((await factsAt(page, -1e9, 0)).Cell, "positive");
  const empty = await live(t, scratch("empty.json", "{}"));
  await empty.click("#forward");
  assert.equal(await step(empty), 1);
});

test("the page fits a phone, and a tap presses a button", async (t) => {
  const page = await live(t, PISTON, PHONE);
  await assertFitsWidth(page);
  await page.touchscreen.tap(...(await survey(page)).at(2, 0));
  assert.equal((await facts(page, "cell")).Cell, "buttondown");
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

test("a file's name stays text in an SVG picture", async (t) => {
  const page = await open(t, render("boilerplate", scratch("<img>&.bp", "+.S.\n"), "svg"));
  await assertSoundSvg(page);
  assert.match(await page.textContent("title"), /^<img>&/);
});
