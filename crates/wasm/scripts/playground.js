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
  const [boot, main, worker, styles] = await Promise.all(["boot.js", "main.js", "worker/main.js", "styles.css"].map(bundle));
  const hashes = [boot, main].map(({ text }) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`);
  const policy = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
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
    boot: boot.text,
    main: pack(main.text),
    worker: pack(worker.text),
    module: pack(readFileSync(join(root, "dist/dslc.wasm"))),
    examples: pack(JSON.stringify(gallery())),
    licences: pack(licences(main.inputs)),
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
 * Our licence, those of the packages that some files are from, and those of what the WebAssembly holds.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const packages = new Set(inputs.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const others = [...packages].sort().map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`);
  return [`dslc\n\n${read("LICENSE")}`, ...others, read("dist/NOTICES.txt")].join("\n\n");
}

/**
 * Compresses a file into the text that `playground/embedded.js` reads.
 * @param {string | Buffer} content
 */
function pack(content) {
  const codes = [];
  let [pending, bits] = [0, 0];
  for (const byte of gzipSync(content, { level: 9, memLevel: 9 })) {
    pending = (pending << 8) | byte;
    for (bits += 8; bits >= 7; bits -= 7) codes.push((pending >> (bits - 7)) & 127);
  }
  if (bits > 0) codes.push((pending << (7 - bits)) & 127);
  // HTML would change NUL and CR, and `<` could end the element.
  return Buffer.from(codes).toString("latin1").replace(/[\0\r<]/g, (unsafe) => String.fromCharCode(unsafe.charCodeAt(0) + 256));
}

/** @param {string} path */
function read(path) {
  return readFileSync(join(root, path), "utf8");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPlayground();
