// The playground's links. To fuzz their reader, set LINK_SECONDS to a time.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { languageOf } from "dslc";
import { seededDraw } from "../../gcgame/src/render/web/attempt.js";
import { pack, unpack } from "../playground/shell/link.js";
import { examplePath } from "./support.js";

const examples = readdirSync(examplePath("")).filter((name) => languageOf(name)).map((name) => ({ name, text: readFileSync(examplePath(name), "utf8") }));
const CHARACTERS = [..."aZ09 _-.+%&=#?/<>\"'();ž🐝"];
const random = (draw, length) => Array.from({ length }, () => CHARACTERS[draw(CHARACTERS.length)]).join("");

/** The file that a browser finds when this stands after the `#` in its address bar. */
async function open(fragment) {
  const file = await unpack(new URL(`file:///playground.html#${fragment}`).hash.slice(1));
  return file && { name: file.name, text: Buffer.from(file.bytes).toString() };
}

test("any text and name come back from a link, which ends in a letter", async () => {
  const draw = seededDraw(1);
  for (let round = 0; round < 200; round++) {
    const file = { name: `${random(draw, 1 + draw(20))}x.gcg`, text: `${random(draw, draw(2000))}\n` };
    const fragment = await pack(file);
    assert.deepEqual(await open(fragment), file);
    assert.match(fragment, /^[\w%+*.=&-]+[a-z]$/);
  }
});

test("a link opens the same however it was pasted", async () => {
  const wrapped = (between) => (link) => link.match(/.{1,70}/g).join(between);
  const pastes = [
    ...[".", ").", ">", '"', ",", "…", "_", "**", "/", " ", "\r\n", "&utm_source=chat", "?fbclid=a.b"].map((end) => (link) => link + end),
    ...["\n", "\r\n", " ", "\t", "%0D%0A"].map(wrapped),
    (link) => link.replace(/data=.{40}/, "$&\n> "),
    (link) => link.replaceAll("&", "&amp;"),
    (link) => link.replace(/[_&-]/g, "\\$&"),
    (link) => link.replaceAll("-", "%2D"),
    encodeURIComponent,
  ];
  for (const example of examples) {
    const file = { ...example, name: `Zoé's ${example.name}` };
    const link = await pack(file);
    for (const paste of pastes) assert.deepEqual(await open(paste(link)), file, paste(link));
  }
});

test("a link that is cut short anywhere says so", async () => {
  const link = await pack({ name: "a.gcg", text: "board(9, 9, (1, 2, 2))" });
  for (let end = "data=".length; end < link.length; end++) await assert.rejects(open(link.slice(0, end)), /cut short/);
});

test("a file past a limit gets no link, and such a link is refused", async () => {
  const [noise, blank] = [random(seededDraw(2), 40_000), " ".repeat(500_001)];
  for (const text of [noise, blank]) {
    await assert.rejects(pack({ name: "a.gcg", text }), /too large for a link/);
    await assert.rejects(open(`data=${gzipSync(text).toString("base64url")}&name=a.gcg`), /too large to open/);
  }
  await assert.rejects(open(`data=&name=${"a".repeat(16_000)}.gcg`), /too large to open/);
  assert.equal((await open(await pack({ name: "a.gcg", text: blank.slice(1) }))).text.length, 500_000);
});

test("a mutated link gives the same text, no file, or a refusal in words", async (t) => {
  const [draw, deadline] = [seededDraw(3), Date.now() + 1000 * Number(process.env.LINK_SECONDS ?? 0)];
  const links = await Promise.all(examples.map(pack));
  let rounds = 0;
  for (; rounds < 1000 || Date.now() < deadline; rounds++) {
    const which = draw(links.length);
    let link = links[which];
    for (let edits = 1 + draw(3); edits > 0; edits--) {
      const [at, from] = [draw(link.length), draw(link.length)];
      link = link.slice(0, at) + [random(draw, draw(3)), link.slice(from, from + draw(30))][draw(2)] + link.slice(at + draw(3));
    }
    const file = await open(link).catch((error) => assert.match(error.message, /^This link is damaged|too large to open/, link));
    if (file) assert.equal(file.text, examples[which].text, link);
  }
  t.diagnostic(`${rounds} links`);
});
