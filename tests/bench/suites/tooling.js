// The tools that serve every language. The originals have none, so these rows have no peer.
//
// GEMSTEP_CLASSROOM may name a folder of more projects, from which the largest is taken.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { corpus, dslc, processTime, repo, scratch } from "../harness.js";

/** @returns {string} */
function largestProject() {
  const folder = process.env.GEMSTEP_CLASSROOM ?? join(corpus, "gemstep/projects");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const paths = names.filter((name) => name.endsWith(".gemprj")).map((name) => join(folder, name));
  return paths.reduce((a, b) => (statSync(a).size >= statSync(b).size ? a : b));
}

/**
 * Types into a script of a real project, and waits for the diagnostics of each keystroke.
 * @returns {Promise<import("../harness.js").Result[]>}
 */
async function keystrokes() {
  const text = readFileSync(largestProject(), "utf8");
  const server = spawn(dslc, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  /** @type {(method: string, params: object) => Promise<{ version: number }>} */
  const tell = async (method, params) => {
    const body = JSON.stringify({ jsonrpc: "2.0", method: `textDocument/${method}`, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    for (let reply = Buffer.alloc(0); ; ) {
      reply = Buffer.concat([reply, (await once(server.stdout, "data"))[0]]);
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(reply.toString("latin1")) ?? [];
      if (header && reply.length === header.length + Number(length)) {
        return JSON.parse(reply.subarray(header.length).toString()).params;
      }
    }
  };

  const uri = "file:///largest.gemprj";
  await tell("didOpen", { textDocument: { uri, languageId: "gemstep", version: 0, text } });
  const line = text.split("\n").findIndex((content) => content.includes("# PROGRAM UPDATE")) + 1;
  const times = [];
  for (const [character, key] of [..."prop x add 1\n"].entries()) {
    const range = { start: { line, character }, end: { line, character } };
    const textDocument = { uri, version: character + 1 };
    const start = performance.now();
    const published = await tell("didChange", { textDocument, contentChanges: [{ range, text: key }] });
    times.push(performance.now() - start);
    assert.equal(published.version, textDocument.version);
  }
  server.stdin.end();
  const work = `Keystroke to diagnostics, worst of ${times.length}, ${Math.round(text.length / 1000)} KB project`;
  return [{ work, ours: Math.max(...times), unit: "ms" }];
}

/**
 * @param {string} work
 * @param {string[]} args
 * @returns {import("../harness.js").Result[]}
 */
function onTwoCores(work, args) {
  const [peer, ours] = ["0", "0,1"].map((cores) => processTime(["taskset", "-c", cores, dslc, ...args], 5) * 1000);
  return [{ work, ours, unit: "ms", peer, against: "dslc on one core" }];
}

/** @returns {import("../harness.js").Result[]} */
function folder() {
  const root = join(scratch, "folder");
  mkdirSync(root, { recursive: true });
  for (let copy = 0; copy < 300; copy++) {
    cpSync(join(repo, "docs/examples"), join(root, String(copy)), { recursive: true });
  }
  return onTwoCores("`check` on 300 copies of the examples", ["check", root]);
}

/** @returns {import("../harness.js").Result[]} */
function seeds() {
  const project = join(repo, "docs/examples/meadow.gemprj");
  return onTwoCores("`--seeds 1..40`", ["gemstep", "run", project, "--ticks", "1000", "--seeds", "1..40"]);
}

export default [
  { name: "keystrokes", run: keystrokes },
  { name: "folder", run: folder },
  { name: "seeds", run: seeds },
];
