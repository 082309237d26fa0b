// Lints all JavaScript in the repository. `npm run lint` runs it from the root.

import js from "@eslint/js";
import globals from "globals";

const browser = ["crates/*/src/**", "crates/wasm/{js,playground,tests}/**", "tests/{bench,pages,playground}/**"];
const node = ["crates/*/tests/**", "crates/lsp/vscode/**", "crates/wasm/scripts/**", "**/*.node.js", "tests/**"];

export default [
  { ignores: ["**/target/", "**/vendor/", "crates/wasm/{build,dist}/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: browser, languageOptions: { globals: globals.browser } },
  { files: node, languageOptions: { globals: globals.node } },
];
