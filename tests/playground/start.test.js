// The built file, the gallery, and opening and saving files.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { MARKUP, PHONE, PLAYGROUND, SIDEWAYS_PHONES, TABLET, buttonCalled, choose, dslc, eventually, example, openFile, saved, scratch, shownText, start } from "./harness.js";

const REFLEX = readFileSync(example("reflex.gcg"), "utf8");
const PIXEL = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==", "base64");

async function drop(page, name, bytes) {
  await page.locator(".start, .workbench").waitFor();
  await page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const target = document.querySelector(".cm-content") ?? document.body;
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, [...Buffer.from(bytes)]]);
}

/** A folder laid out as the GEM-STEP app's is. */
function lessons() {
  const root = path.join(path.dirname(scratch("empty", "")), "lessons");
  const files = {
    "projects/pond.gemprj": readFileSync(example("pond.gemprj")),
    "projects/meadow.gemprj": readFileSync(example("meadow.gemprj")),
    "sprites/fish.png": PIXEL,
    "sprites/weed.png": PIXEL,
    "sprites/old/fish2.png": PIXEL,
    "settings.json": "{}",
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), content);
  }
  return root;
}

test("the playground is one file of at most 3 MB, with its licences", async (t) => {
  assert(statSync(PLAYGROUND).size <= 3e6);
  const page = await start(t);
  await buttonCalled(page, "Licences").click();
  assert.match(await page.locator(".licences").textContent(), /@codemirror\/view\s+MIT License/);
});

test("a static host is asked for the page and nothing else", async (t) => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PLAYGROUND));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const host = `http://127.0.0.1:${server.address().port}/`;
  const page = await (await start(t)).context().browser().newPage();
  t.after(() => page.close());
  await page.goto(`${host}#example=reflex.gcg`);
  await page.getByText("No problems").waitFor();
  assert.deepEqual(asked, ["/"]);
});

test("every example and new file opens with no problem, and the command agrees", async (t) => {
  const page = await start(t);
  await page.locator(".example").first().waitFor();
  assert(await page.locator(".example img").evaluateAll((images) => Promise.all(images.map((image) => image.decode())).then(() => images.length >= 9)));
  const links = page.locator(".shelf a");
  for (let at = 0, count = await links.count(); at < count; at++) {
    await links.nth(at).click();
    await page.getByText("No problems").waitFor();
    const { name, text } = await saved(page);
    dslc("check", "--deny-warnings", scratch(name, text));
    await page.goBack();
    await page.locator(".start").waitFor();
  }
  assert(await page.locator(".mine").isHidden(), "looking at an example makes no copy of it");
});

test("a file opens the same however it was saved", async (t) => {
  const page = await start(t);
  const crlf = REFLEX.replaceAll("\n", "\r\n");
  const variants = { "bom.gcg": `\ufeff${crlf}`, "wide.GCG": Buffer.from(`\ufeff${crlf}`, "utf16le"), "mac.gcg": REFLEX.replaceAll("\n", "\r") };
  for (const [name, bytes] of Object.entries(variants)) {
    await drop(page, name, bytes);
    await buttonCalled(page, name).waitFor();
    assert.deepEqual(await saved(page), { name, text: REFLEX });
  }
});

test("JSON opens in the language that can read it", async (t) => {
  const page = await openFile(t, scratch("reflex.json", dslc("gcgame", example("reflex.gcg"))));
  await page.locator(".workbench.gcgame").getByText("No problems").waitFor();
  await drop(page, "gates.json", readFileSync(example("gates.json")));
  await page.locator(".workbench.boilerplate").getByText("No problems").waitFor();
});

test("what cannot be opened is refused in words, and the open file stays", async (t) => {
  const page = await openFile(t, example("reflex.gcg"));
  await drop(page, "essay.docx", "PK");
  await page.getByText("There is nothing here to open").waitFor();
  await drop(page, "photo.gcg", PIXEL);
  await page.getByText("photo.gcg cannot be opened").waitFor();
  assert.equal(await shownText(page), REFLEX);
});

test("a folder's projects get the sprites beside them, which survive a reload", async (t) => {
  const page = await start(t);
  for (let times = 0; times < 2; times++) await choose(page, buttonCalled(page, "Open a folder"), lessons());
  await eventually(() => page.locator(".files b").allTextContents(), ["meadow.gemprj", "pond.gemprj"]);
  await page.getByRole("link", { name: "pond.gemprj" }).click();
  await buttonCalled(page, "2 sprites").waitFor();
  await page.reload();
  await buttonCalled(page, "2 sprites").waitFor();
  await drop(page, "heron.png", PIXEL);
  await buttonCalled(page, "3 sprites").waitFor();
});

test("a folder can be dropped", async (t) => {
  const page = await start(t);
  await page.locator(".start").waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [lessons()], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await page.getByRole("link", { name: "meadow.gemprj" }).click();
  await buttonCalled(page, "2 sprites").waitFor();
});

test("a file's name stays text, and keeps its extension", async (t) => {
  const page = await openFile(t, example("reflex.gcg"));
  const name = MARKUP.replace("/", "");
  await buttonCalled(page, "reflex.gcg").click();
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
  await buttonCalled(page, `${name}.gcg`).waitFor();
  await page.getByRole("link", { name: "All files" }).click();
  await eventually(() => page.locator(".files b").allTextContents(), [`${name}.gcg`]);
});

test("on a phone or tablet, the bar's buttons are on the screen and the text is a tap away", async (t) => {
  for (const device of [PHONE, SIDEWAYS_PHONES[0], TABLET, { ...TABLET, viewport: { width: 768, height: 1024 } }]) {
    const page = await start(t, device);
    await page.getByRole("link", { name: "Pond" }).tap();
    await buttonCalled(page, "Text").tap();
    await page.locator(".cm-line").first().tap();
    const { width, height } = device.viewport;
    for (const control of await page.locator(":is(.bar, .part-head, .problem-bar) :is(a, button):visible").all()) {
      const box = await control.boundingBox();
      assert(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${await control.textContent()} at ${width}`);
    }
    await page.close();
  }
});
