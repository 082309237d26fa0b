// Work that lasts: reloads, a second tab, full storage, and links.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { MARKUP, PLAYGROUND, buttonCalled, eventually, example, openFile, saved, setText, shownText, start, visit } from "./harness.js";

const board = (width) => `board(${width}, 9, (1, 2, 2))`;
const names = (page) => page.locator(".files b").allTextContents();
const home = (page) => page.getByRole("link", { name: "All files" }).click();
const link = (name, content) => `#${new URLSearchParams({ data: gzipSync(content).toString("base64url"), name })}`;

/** The texts in the browser's database. */
function stored(page) {
  return page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("dslc-playground"));
    return (await answer(database.transaction("files").objectStore("files").getAll())).map(({ text }) => text).sort();
  });
}

function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("an edited example is the user's own copy, and survives a reload", async (t) => {
  const page = await visit(t, "#example=reflex.gcg");
  await setText(page, board(20));
  await page.getByText("Kept in this browser").waitFor();
  assert.equal(await asksBeforeLeaving(page), false);
  await page.reload();
  await eventually(() => shownText(page), board(20));
  await home(page);
  await eventually(() => names(page), ["reflex.gcg"]);
  await page.locator(".example", { hasText: "Reflex" }).click();
  assert.match((await saved(page)).text, /^board\(90/);
});

test("a removed file can be brought back", async (t) => {
  const page = await openFile(t, example("reflex.gcg"));
  await home(page);
  await buttonCalled(page, "Remove reflex.gcg").click();
  await eventually(() => stored(page), []);
  await buttonCalled(page, "Undo").click();
  await eventually(() => names(page), ["reflex.gcg"]);
  assert.equal((await stored(page)).length, 1);
});

test("two tabs that edit one file keep both versions, and an idle tab catches up", async (t) => {
  const context = await (await start(t)).context().browser().newContext();
  t.after(() => context.close());
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(`${pathToFileURL(PLAYGROUND)}#example=reflex.gcg`);
  await setText(first, board(20));
  await first.getByText("Kept in this browser").waitFor();
  await second.goto(first.url());
  await setText(second, board(30));
  await eventually(() => stored(first), [board(30)]);

  await first.evaluate(() => dispatchEvent(new Event("focus")));
  await eventually(() => shownText(first), board(30));

  await setText(second, board(40));
  await eventually(() => stored(first), [board(40)]);
  await setText(first, board(50));
  await buttonCalled(first, "reflex (copy).gcg").waitFor();
  await eventually(() => stored(first), [board(40), board(50)]);
  await first.reload();
  await eventually(() => shownText(first), board(50));
});

test("with storage full, the user is told, and the work stays until there is room", async (t) => {
  const page = await visit(t, "#example=reflex.gcg");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    // A full database takes the request, and then gives up its transaction.
    IDBObjectStore.prototype.put = function (...args) {
      put.apply(this, args);
      if (!globalThis.hasRoom) this.transaction.abort();
    };
  });
  await setText(page, board(20));
  await page.getByText("no room for your work").waitFor();
  assert.equal(await asksBeforeLeaving(page), true);
  await home(page);
  await page.locator(".files a").click();
  assert.equal((await saved(page)).text, board(20));
  assert.equal(await asksBeforeLeaving(page), false);

  await page.evaluate(() => (globalThis.hasRoom = true));
  await setText(page, board(30));
  await page.getByText("Kept in this browser").waitFor();
  assert.deepEqual(await stored(page), [board(30)]);
});

test("a browser that keeps nothing can still edit and save", async (t) => {
  const page = await start(t);
  await page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await page.reload();
  await page.locator(".example", { hasText: "Reflex" }).click();
  await setText(page, board(20));
  await page.getByText("Not kept").waitFor();
  assert.equal((await saved(page)).text, board(20));
});

test("a link carries a file to another browser, as text", async (t) => {
  const text = `${board(20)}\ngame(1, stopwatch, sequence, 0, game_state(start, 0, red) "${MARKUP} é😀")`;
  const page = await visit(t, "#example=reflex.gcg");
  await setText(page, text);
  await buttonCalled(page, "Share").click();
  const other = await visit(t, new URL(await page.getByLabel("Link", { exact: true }).inputValue()).hash + ").");
  await other.getByText("No problems").waitFor();
  assert.deepEqual(await saved(other), { name: "reflex.gcg", text });
});

test("links are refused past their limits, or when damaged", async (t) => {
  const page = await visit(t, link("huge.gcg", Buffer.alloc(10_000_000, " ")));
  await page.getByText("too large to open").waitFor();
  await page.goto(page.url().split("#")[0] + link("cut.gcg", board(20)).slice(0, -8));
  await page.getByText("This link is damaged").waitFor();

  await page.locator(".example", { hasText: "Wave" }).click();
  await setText(page, `// ${randomBytes(15_000).toString("hex")}`);
  await buttonCalled(page, "Share").click();
  await page.getByText("too large for a link").waitFor();
});
