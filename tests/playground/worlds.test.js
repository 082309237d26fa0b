// The pane in which a Boilerplate world is edited while it runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MARKUP, PHONE, TABLET, buttonCalled, corpus, dslc, eventually, example, openFile, saved, scratch, setText, shownText, swipe } from "./harness.js";

const STILL = { reducedMotion: "reduce" };
const CLIPBOARD = { ...STILL, permissions: ["clipboard-read", "clipboard-write"] };

/** A world in the playground, with ways to work it by its cells. */
async function openWorld(t, path, device = STILL) {
  const page = await openFile(t, path, device);
  await page.locator(".world-palette").waitFor();
  const at = (x, y) =>
    page.locator(".world > svg > g").evaluate((overlay, [x, y]) => {
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(overlay.getScreenCTM());
      return [point.x, point.y];
    }, [x, y]);
  const text = async () => (await saved(page)).text;
  return {
    page,
    at,
    text,
    button: (name) => buttonCalled(page.locator(".pane"), name),
    click: async (x, y) => page.mouse.click(...(await at(x, y))),
    async drag(from, to) {
      await page.mouse.move(...(await at(...from)));
      await page.mouse.down();
      await page.mouse.move(...(await at(...to)), { steps: 4 });
      await page.mouse.up();
    },
    shows: (expected) => eventually(async () => (await shownText(page)).trim(), expected),
    says: (words) => page.locator(".world-inspector", { hasText: words }).waitFor(),
  };
}

const drawing = (text) => scratch("world.bp", text);

test("a world runs on through a stroke, which keeps the comments and is undone whole", async (t) => {
  const before = `// ${MARKUP}\n+.S // piston`;
  const { page, at, button, shows, says } = await openWorld(t, drawing(before), {});
  await button("Open").click();
  await page.mouse.move(...(await at(3, 0)));
  await page.mouse.down();
  await says(/Place\s*3,0.*Shuttle/);
  await page.mouse.move(...(await at(6, 0)));
  await page.mouse.up();
  await says(/Place\s*6,0.*Shuttle/);
  assert(Number(await page.locator(".world-pane output").textContent()) > 1);
  assert.match((await saved(page)).text, /^\/\/ .*\n\+\.[S.]{5} \/\/ piston$/);
  await page.keyboard.press("ControlOrMeta+z");
  await shows(before);
  await page.locator(".world canvas").focus();
  await says(/Place\s*6,0\s*Cell\s*rock/);
});

test("every kind of cell is painted, and the command loads the saved file", async (t) => {
  const { page, button, click, text, says } = await openWorld(t, scratch("world.json", '{"base":{"0,0":"nothing"}}'));
  const brushes = { Open: "nothing", Grille: "thinsolid", "Engine, +1": "positive", "Engine, −1": "negative", Bridge: "bridge", Ribbon: "ribbon", "Ribbon bridge": "ribbonbridge", Button: "buttonup", Shuttle: "nothing", "Thin shuttle": "nothing", "Button, down": "buttondown", Wire: "ins16" };
  await page.getByLabel("Lane").selectOption("16");
  for (const [x, name] of Object.keys(brushes).entries()) {
    await button(name).click();
    await click(x - 5, 2);
  }
  await page.keyboard.press("0");
  await click(0, 0);
  await page.locator(".cm-content", { hasNotText: '"0,0"' }).waitFor();
  await says("rock");
  const { base, shuttles } = JSON.parse(dslc("boilerplate", "convert", scratch("saved.json", await text()), "--to=layered"));
  assert.deepEqual(Object.values(base), Object.values(brushes));
  assert.deepEqual(shuttles, { "3,2": 64, "4,2": 128 });
});

test("a drawing that grows up and left stays in place on the screen", async (t) => {
  const { page, at, click, shows } = await openWorld(t, drawing("+x"));
  const before = await at(0, 0);
  await page.keyboard.press("2");
  await click(-2, -1);
  await shows("x\n##+x");
  assert.deepEqual(await at(2, 1), before);
});

test("an edit that a drawing cannot hold goes into a copy, or is taken back", async (t) => {
  const { page, button, click, shows, says } = await openWorld(t, drawing("+x // mine"));
  await button("Ribbon").click();
  await click(2, 0);
  await page.getByRole("button", { name: "Cancel" }).click();
  await says("rock");
  await shows("+x // mine");
  await click(2, 0);
  await page.getByRole("button", { name: "Edit a copy" }).click();
  await shows('{"0,0":"positive","1,0":"thinsolid","2,0":"ribbon"}');
  assert.equal(await button("Ribbon").getAttribute("aria-pressed"), "true");
  assert.equal((await saved(page)).name, "world.json");
});

test("text with an error keeps the picture, and is never written over", async (t) => {
  const { page, button, click, shows } = await openWorld(t, drawing("+x"));
  await setText(page, "+x?");
  await page.locator(".world-fault", { hasText: "is not a cell" }).waitFor();
  await button("Open").click();
  await click(0, 2);
  await page.getByText("cannot be edited").waitFor();
  await shows("+x?");
  await setText(page, "+xb");
  await page.locator(".world-fault").waitFor({ state: "hidden" });
  await click(3, 0);
  await shows("+xb.");
});

test("a selection is flipped, rotated, moved and deleted", async (t) => {
  const { page, button, drag, shows } = await openWorld(t, drawing("###\n+xb\n###"));
  await button("Select").click();
  await drag([0, 1], [2, 1]);
  await button("Flip left to right").click();
  await shows("###\nbx+\n###");
  await page.keyboard.press("]");
  await shows("#b#\n#x#\n#+#");
  await drag([1, 1], [2, 1]);
  await shows("##b\n##x\n##+");
  await page.keyboard.press("Delete");
  await shows("###\n###\n###");
  await page.keyboard.press("ControlOrMeta+z");
  await shows("##b\n##x\n##+");
});

test("the clipboard has steam.dance's text, in both directions", async (t) => {
  const { page, button, click, shows } = await openWorld(t, drawing("+S"), CLIPBOARD);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+x");
  await shows("##");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), '{"tw":2,"th":1,"base":{"0,0":"positive","1,0":"nothing"},"shuttles":{"1,0":64}}');

  await page.evaluate(() => navigator.clipboard.writeText('{"tw":1,"th":3,"base":{"0,0":"negative","0,2":"nothing"},"shuttles":{"0,2":128}}'));
  await page.keyboard.press("ControlOrMeta+v");
  await page.getByText("1 × 3").waitFor();
  await button("Rotate left").click();
  await page.getByText("3 × 1").waitFor();
  await click(1, 0);
  await shows("-#s");

  await page.evaluate(() => navigator.clipboard.writeText("Dear reader"));
  await button("Paste").click();
  await page.getByText("does not hold cells").waitFor();
});

test("pointing at air shows its body and its engines", async (t) => {
  const { page, at, says } = await openWorld(t, drawing("+xx#x\n#x+#-"));
  await page.mouse.move(...(await at(1, 0)));
  await says(/Pressure\s*\+2\s*Body\s*3 cells\s*Engines\s*\+1 at 0,0; \+1 at 2,1/);
  assert.equal(await page.locator(".world-body").getAttribute("d"), "M1 0h2v1h-2zM1 1h1v1h-1z");
  assert.equal(await page.locator(".world-engines").getAttribute("d"), "M0 0h1v1h-1zM2 1h1v1h-1z");
});

test("buttons are pressed and shuttles glued, and neither a press nor a step changes the file", async (t) => {
  const { page, button, click, drag, says, text } = await openWorld(t, example("shunter.json"));
  await click(4, 1);
  await says("button, down");
  await button("Step").click();
  assert.equal(await text(), readFileSync(example("shunter.json"), "utf8"));
  await button("Reset").click();
  await page.locator(".world-pane output", { hasText: /^0$/ }).waitFor();
  await button("Part shuttles").click();
  await drag([8, 6], [9, 6]);
  await page.locator(".bar").getByRole("button", { name: "Undo", disabled: false }).waitFor();
  assert.deepEqual(Object.values(JSON.parse(await text()).shuttles), [64, 64, 64, 64]);
});

test("under the steam rules a stroke is one shuttle, apart from its neighbours", async (t) => {
  const { page, button, drag, shows } = await openWorld(t, scratch("world.json", '{"0,0":"shuttle"}'));
  await page.getByLabel("Rules").selectOption("steam");
  await page.getByText("now a layered one").waitFor();
  await button("Shuttle").click();
  await drag([1, 0], [3, 0]);
  await shows('{"base":{"0,0":"nothing","1,0":"nothing","2,0":"nothing","3,0":"nothing"},"shuttles":{"0,0":64,"1,0":66,"2,0":74,"3,0":72}}');
});

test("the keyboard alone paints cells and rectangles", async (t) => {
  const { page, shows } = await openWorld(t, drawing("x"));
  await page.locator(".world canvas").focus();
  for (const key of ["3", "Enter", "ArrowRight", "2", "b", "Enter", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows("+xx\n#xx");
});

test("a finger paints, and a pinch paints nothing", async (t) => {
  const { page, button, at, shows } = await openWorld(t, drawing("+"), { ...TABLET, ...STILL });
  await button("Grille").tap();
  const [[x, y], start, end] = [await at(0, 3), await at(1, 0), await at(3, 0)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y, id: 0 });
  await touch("touchStart", { x, y, id: 0 }, { x: x + 90, y, id: 1 });
  await touch("touchEnd");
  await swipe(page, [start, end]);
  await shows("+xxx");
});

test("every control is on a phone's screen", async (t) => {
  const { page } = await openWorld(t, example("counter.bp"), { ...PHONE, ...STILL });
  const outside = await page.locator(".world-pane :is(button, select):visible").evaluateAll((controls) =>
    controls.filter((control) => control.getBoundingClientRect().right > innerWidth || control.getBoundingClientRect().bottom > innerHeight).map(({ title }) => title));
  assert.deepEqual(outside, []);
});

test("the corpus CPU stays a flat file of one line, and is exported in another form", async (t) => {
  const path = corpus("boilerplate/classic/cpu.json");
  const { page, button, text } = await openWorld(t, path);
  await page.locator(".world canvas").focus();
  for (const key of ["8", "Enter"]) await page.keyboard.press(key);
  await page.locator(".bar").getByRole("button", { name: "Undo", disabled: false }).waitFor();
  const [before, after] = [JSON.parse(readFileSync(path, "utf8")), await text()];
  assert.equal(after.trim().split("\n").length, 1);
  assert.deepEqual(Object.entries(JSON.parse(after)).filter(([place, cell]) => before[place] !== cell).map(([, cell]) => cell), ["ribbon"]);
  await button("Export").click();
  const layered = await saved(page, page.getByRole("dialog").getByRole("button", { name: "Export" }));
  assert.equal(layered.text, dslc("boilerplate", "convert", scratch("cpu.json", after), "--to=layered"));
});
