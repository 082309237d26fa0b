// Editing: the language's services, undo, and a project's parts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MARKUP, buttonCalled, dslc, eventually, example, openFile, saved, scratch, setText, shownText, start } from "./harness.js";

const BEE = "# BLUEPRINT Bee\n# PROGRAM INIT\naddProp energy Number 5\n";
const POND = readFileSync(example("pond.gemprj"), "utf8").replace('"id": "pond",', '"id": "pond",\n  "teacher": {"room": [1, 2]},');

const editor = (page) => page.locator(".editor");
const parts = (page) => page.locator(".part-list .label").allTextContents();

async function typeAtEnd(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

async function answer(page, name) {
  await page.locator("dialog").getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
}

test("the text is coloured, and explains itself under the pointer", async (t) => {
  const page = await openFile(t, scratch("bee.gemscript", BEE));
  await page.locator(".role-keyword", { hasText: "addProp" }).hover();
  await page.locator(".cm-tooltip", { hasText: "a prop of its own" }).waitFor();
});

test("a fault shows as it is typed, at its place, and one click fixes it", async (t) => {
  const page = await openFile(t, scratch("bee.gemscript", `// é😀\n${BEE}`));
  await typeAtEnd(page, "prop enrgy add 1");
  await eventually(() => page.locator(".cm-lintRange-error").allTextContents(), ["enrgy"]);
  await page.locator(".problem", { hasText: "line 5" }).click();
  assert.equal(await page.evaluate(() => String(getSelection())), "enrgy");
  await buttonCalled(page.locator(".problems"), "Use energy").click();
  await page.getByText("No problems").waitFor();
  assert.match(await shownText(page), /prop energy add 1$/);
});

test("completion offers the script's own names", async (t) => {
  const page = await openFile(t, scratch("bee.gemscript", BEE));
  await typeAtEnd(page, "prop ene");
  await editor(page).getByRole("option", { name: "energy" }).click();
  assert.equal(await shownText(page), `${BEE}prop energy`);
});

test("Fix all and Format do what the command does, and each is one step to undo", async (t) => {
  const untidy = `${BEE}prop   energy add 1\npropCall energy sub 1\n`;
  const file = scratch("bee.gemscript", untidy);
  const page = await openFile(t, file);
  await buttonCalled(page, "Fix all").click();
  dslc("check", "--fix", file);
  const fixed = readFileSync(file, "utf8");
  await eventually(() => shownText(page), fixed);
  await buttonCalled(page, "Format").click();
  dslc("fmt", file);
  await eventually(() => shownText(page), readFileSync(file, "utf8"));
  for (const text of [fixed, untidy]) {
    await buttonCalled(page, "Undo").click();
    assert.equal(await shownText(page), text);
  }
});

test("the keyboard alone opens, edits, undoes, saves and leaves the text", async (t) => {
  const page = await start(t);
  await page.locator(".start").waitFor();
  const tabTo = async (selector, key = "Tab") => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press(key);
      if (await page.locator(selector).and(page.locator(":focus")).count()) return;
    }
    assert.fail(`no way to ${selector}`);
  };
  await tabTo('a[href="#example=new-game.gcg"]');
  await page.keyboard.press("Enter");
  await page.getByText("No problems").waitFor();
  const before = await shownText(page);
  await tabTo(".cm-content", "Shift+Tab");
  await page.keyboard.insertText("12");
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await shownText(page), before);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  const { text } = await saved(page, { click: () => page.keyboard.press("ControlOrMeta+s") });
  assert.equal(text, `12${before}`);
  await tabTo(".divider");
});

test("text that a fault quotes stays text", async (t) => {
  const page = await openFile(t, scratch("bee.gemscript", `${BEE}addFeature Movement\nfeatProp Movement movementType setTo '<img src=x>'`));
  await page.locator(".cm-lintRange").first().hover();
  await page.locator(".cm-tooltip", { hasText: "<img src=x>" }).waitFor();
  assert.equal(await editor(page).locator("img:not(.cm-widgetBuffer), a").count(), 0);
});

test("a project appears as its parts, and an edit changes nothing but its script", async (t) => {
  const page = await openFile(t, scratch("pond.gemprj", POND));
  await eventually(async () => (await parts(page)).slice(0, 3), ["global", "Weed", "Fish"]);
  await buttonCalled(editor(page), "Rounds").click();
  await buttonCalled(editor(page), "Winter 20 s").click();
  assert.equal(await shownText(page), "prop global.sunlight setTo 0.5");
  await buttonCalled(editor(page), "At the end").click();
  const script = 'dbgOut "a `b` \\\\ é"';
  await setText(page, script);
  const { text } = await saved(page);
  assert.match(text, /"teacher": \{"room": \[1, 2\]\}/);
  assert.equal(text.split("\n").filter((line, at) => line !== POND.split("\n")[at]).length, 1);
  dslc("check", "--deny-warnings", scratch("edited.gemprj", text));

  await buttonCalled(editor(page), "Blueprints").click();
  await buttonCalled(page, "Undo").click();
  await buttonCalled(page, "Redo").click();
  assert.equal(await shownText(page), script, "undo leads to the script that it changes");
});

test("a fault in another script leads there", async (t) => {
  const page = await openFile(t, scratch("pond.gemprj", POND.replace("sunlight setTo 0.5", "sunlihgt setTo 0.5")));
  await page.locator(".problem", { hasText: "Winter, line 1" }).click();
  await eventually(() => page.locator(".cm-lintRange-error").allTextContents(), ["sunlihgt"]);
  await buttonCalled(page.locator(".problems"), "Use sunlight").click();
  assert.equal((await saved(page)).text, POND);
});

test("parts are added, renamed and removed, and all of it is undone", async (t) => {
  const page = await openFile(t, scratch("pond.gemprj", POND));
  await buttonCalled(editor(page), "Add").click();
  await answer(page, "two words");
  await page.locator("dialog").getByText("cannot name a blueprint").waitFor();
  await answer(page, "Snail");
  await eventually(async () => (await shownText(page)).split("\n")[0], "# BLUEPRINT Snail");
  await buttonCalled(editor(page), "Instances").click();
  await buttonCalled(editor(page), "Add").click();
  await page.locator("dialog select").selectOption("Snail");
  await answer(page, MARKUP);
  assert.equal((await parts(page)).at(-1), MARKUP);

  await buttonCalled(editor(page), "Blueprints").click();
  await buttonCalled(editor(page), "Weed").click();
  await buttonCalled(editor(page), "Rename").click();
  await answer(page, "Kelp");
  await buttonCalled(editor(page), "Snail").click();
  await buttonCalled(editor(page), "Remove").click();
  const { text } = await saved(page);
  assert.doesNotMatch(text, /Snail|BLUEPRINT Weed/);
  assert.match(text, /createCharacter Kelp/);

  for (let edits = 0; edits < 4; edits++) await buttonCalled(page, "Undo").click();
  assert.equal((await saved(page)).text, POND);
});

test("a project that cannot be read is shown whole, until it is mended", async (t) => {
  const page = await openFile(t, scratch("broken.gemprj", '{"blueprints": ['));
  await page.locator(".problem").first().waitFor();
  await typeAtEnd(page, "]} ");
  assert.equal(await shownText(page), '{"blueprints": []} ');
  await buttonCalled(editor(page), "Blueprints").click();
  await page.getByText("This project has none yet").waitFor();
});

test("text that a project cannot hold is refused, and not left on show", async (t) => {
  const page = await openFile(t, scratch("pond.gemprj", POND));
  await page.getByText("No problems").waitFor();
  const before = (await shownText(page)).split("\n")[0];
  await page.locator(".cm-content").evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "half an emoji: \ud83d");
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.getByText("A project cannot hold that").waitFor();
  assert.equal((await shownText(page)).split("\n")[0], before);
  assert.equal((await saved(page)).text, POND);
});

test("a long text is coloured wherever it is scrolled to", async (t) => {
  const page = await openFile(t, scratch("long.gemscript", `${BEE}${"prop energy add 1\n".repeat(5000)}dbgOut 'last'`));
  await page.locator(".role-keyword", { hasText: "addProp" }).waitFor();
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.locator(".role-string", { hasText: "last" }).waitFor();
});
