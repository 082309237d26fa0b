// Builds `dist/playground.html` from `playground` and the package in `dist`.
// Run by itself, it rebuilds only that page.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "./bindings.js";
import { gallery } from "./gallery.js";

export async function buildPlayground() {
  const [script, worker, styles] = await Promise.all(["main.js", "worker/main.js", "styles.css"].map(bundle));
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script.text).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    // CodeMirror writes its own style elements.
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  /** @type {Record<string, string>} */
  const parts = {
    policy: policy.join("; "),
    styles: styles.text,
    script: script.text,
    worker: pack(worker.text),
    module: pack(readFileSync(join(root, "dist/dslc.wasm"))),
    examples: pack(JSON.stringify(gallery())),
    licences: pack(licences(script.inputs)),
  };
  const page = read("playground/index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
  writeFileSync(join(root, "dist/playground.html"), page);
}

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [join("playground", entry)],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    // The package would look for its WebAssembly beside itself, but is handed it here.
    define: { "import.meta.url": '"about:blank"' },
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/**
 * Our licence, and those of the packages that some files are from.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const packages = new Set(inputs.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const others = [...packages].sort().map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`);
  return [`dslc\n\n${read("LICENSE")}`, ...others].join("\n\n");
}

/** @param {string | Buffer} content */
function pack(content) {
  return gzipSync(content, { level: 9 }).toString("base64");
}

/** @param {string} path */
function read(path) {
  return readFileSync(join(root, path), "utf8");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPlayground();
