import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PLAYGROUND, example, openFile, saved, setText } from "./harness.js";

test("the playground is one file of at most 3 MB", () => {
  assert(statSync(PLAYGROUND).size <= 3e6);
});

test("it opens a file, and saves it as edited", async (t) => {
  const page = await openFile(t, example("reflex.gcg"));
  await setText(page, "board(");
  assert.deepEqual(await saved(page), { name: "reflex.gcg", text: "board(" });
});
