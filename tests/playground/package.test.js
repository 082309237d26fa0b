// The npm package itself, with no bundler, from a server of the test's own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { PLAYGROUND, open, scratch } from "./harness.js";

const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

const PAGES = {
  "/": ["text/html", '<!doctype html><link rel="icon" href="data:,">'],
  "/worker.js": [
    TYPES[".js"],
    `import { Simulation, init } from "./web/boilerplate.js";
     await init();
     const simulation = new Simulation("+S..");
     simulation.step(2);
     postMessage([...simulation.states]);`,
  ],
};

test("a page and a worker use the package after one await", async (t) => {
  const server = createServer(({ url }, response) => {
    const [type, body] = PAGES[url] ?? [TYPES[path.extname(url)], readFileSync(path.join(path.dirname(PLAYGROUND), url))];
    response.writeHead(200, { "content-type": type, connection: "close" }).end(body);
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const page = await open(t, scratch("empty.html", ""), { mayLoad: origin });
  await page.goto(origin);

  const inPage = await page.evaluate(async () => {
    const { example, init, transpile } = await import("/web/gemstep.js");
    const early = await Promise.resolve().then(example).catch((error) => error.message);
    await init();
    return [early, transpile("# BLUEPRINT Bee").blueprints[0].name];
  });
  assert.deepEqual(inPage, ["`await init()` must come before any other call to dslc", "Bee"]);

  const inWorker = () => new Promise((resolve) => (new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data)));
  assert.deepEqual(await page.evaluate(inWorker), [2]);
});
