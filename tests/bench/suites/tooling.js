// The tools that serve every language. The originals have none, so these rows have no peer.
//
// GEMSTEP_CLASSROOM may name a folder of more projects, from which the largest is taken.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { shapes, worst } from "../gemstep-files.js";
import { corpus, dslc, processTime, repo, scratch } from "../harness.js";

/** @returns {string} */
function largestProject() {
  const folder = process.env.GEMSTEP_CLASSROOM ?? join(corpus, "gemstep/projects");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const paths = names.filter((name) => name.endsWith(".gemprj")).map((name) => join(folder, name));
  return paths.reduce((a, b) => (statSync(a).size >= statSync(b).size ? a : b));
}

const uri = "file:///measured";

/** Starts a language server. */
async function editor() {
  const server = spawn(dslc, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = server.stdout[Symbol.asyncIterator]();
  /**
   * Sends a message, and waits for the reply.
   * @param {string} method
   * @param {object} params
   * @returns {Promise<{ ms: number, reply: { result?: unknown, params?: { version: number } } }>}
   */
  async function send(method, params) {
    const id = method.startsWith("did") ? undefined : 1;
    const body = JSON.stringify({ jsonrpc: "2.0", id, method: method === "initialize" ? method : `textDocument/${method}`, params });
    const start = performance.now();
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    const chunks = [];
    for (let received = 0; ; ) {
      const { value: chunk } = await replies.next();
      chunks.push(chunk);
      received += chunk.length;
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(Buffer.concat(chunks.slice(0, 4), 40).toString("latin1")) ?? [];
      if (header && received === header.length + Number(length)) {
        const ms = performance.now() - start;
        return { ms, reply: JSON.parse(Buffer.concat(chunks).subarray(header.length).toString()) };
      }
    }
  }
  /** @type {(text: string) => ReturnType<send>} */
  const open = (text) => send("didOpen", { textDocument: { uri, languageId: "gemstep", version: 0, text } });
  await send("initialize", { capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } } });
  return { send, open, close: () => server.stdin.end() };
}

/**
 * Types into a script of a real project, and waits for the diagnostics of each keystroke.
 * @returns {Promise<import("../harness.js").Result[]>}
 */
async function keystrokes() {
  const text = readFileSync(largestProject(), "utf8");
  const { send, open, close } = await editor();
  await open(text);
  const line = text.split("\n").findIndex((content) => content.includes("# PROGRAM UPDATE")) + 1;
  const times = [];
  for (const [character, key] of [..."prop x add 1\n"].entries()) {
    const range = { start: { line, character }, end: { line, character } };
    const textDocument = { uri, version: character + 1 };
    const { ms, reply } = await send("didChange", { textDocument, contentChanges: [{ range, text: key }] });
    times.push(ms);
    assert.equal(reply.params?.version, textDocument.version);
  }
  close();
  const work = `Keystroke to diagnostics, worst of ${times.length}, ${Math.round(text.length / 1000)} KB project`;
  return [{ work, ours: Math.max(...times), unit: "ms" }];
}

const REQUESTS = ["didChange", "hover", "completion", "documentSymbol", "semanticTokens/full"];

/**
 * @param {string} text
 * @returns {Promise<number[]>} The least time of each of `REQUESTS`, with the cursor on the first feature.
 */
async function requestTimes(text) {
  const { send, open, close } = await editor();
  await open(text);
  const lines = text.slice(0, text.indexOf("Movement")).split("\n");
  const position = { line: lines.length - 1, character: lines[lines.length - 1].length };
  const times = REQUESTS.map(() => Infinity);
  for (let version = 1; version <= 3; version++) {
    for (const [index, method] of REQUESTS.entries()) {
      const contentChanges = [{ range: { start: position, end: position }, text: "" }];
      const { ms, reply } = await send(method, { textDocument: { uri, version }, position, contentChanges });
      assert.ok(reply.result ?? reply.params, `no answer to ${method}`);
      times[index] = Math.min(times[index], ms);
    }
  }
  close();
  return times;
}

/** @returns {Promise<import("../harness.js").Result[]>} */
async function requests() {
  /** @type {{ shape: string, megabytes: number, small: number[], large: number[] }[]} */
  const measured = [];
  for (const { shape, texts } of shapes()) {
    const megabytes = Buffer.byteLength(texts[1]) / 1e6;
    measured.push({ shape, megabytes, small: await requestTimes(texts[0]), large: await requestTimes(texts[1]) });
  }
  return REQUESTS.flatMap((method, index) => [
    worst(`\`${method}\`, megabytes of input`, "ms/MB", measured.map(({ shape, large, megabytes }) => ({ shape, value: large[index] / megabytes }))),
    worst(`\`${method}\`, ten times the input: time`, "times", measured.map(({ shape, small, large }) => ({ shape, value: large[index] / small[index] }))),
  ]);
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
  { name: "growth of the language server", run: requests },
  { name: "folder", run: folder },
  { name: "seeds", run: seeds },
];
