// What Node offers. This is built as CommonJS, so that `require` and `import` share one module.

import { readFileSync } from "node:fs";
import { join } from "node:path";

/** @type {typeof import("./host.js").localModule} */
export const localModule = () => readFileSync(join(__dirname, "../dslc.wasm"));

/** @type {typeof import("./host.js").readFile} */
export const readFile = (path) => ({ name: String(path), text: readFileSync(path) });

/** @type {typeof import("./host.js").stdout} */
export const stdout = () => process.stdout;
