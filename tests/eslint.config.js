// Lints all JavaScript in the repository. `npm run lint` runs it from the root.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/*/src/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/*/tests/**", "crates/lsp/vscode/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/pages/**"], languageOptions: { globals: globals.browser } },
];
