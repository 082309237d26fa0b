import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

test("the examples in the manual and the README run", () => {
  const cwd = join(import.meta.dirname, "..");
  const pages = ["README.md", "../../docs/javascript.md"].map((name) => readFileSync(join(cwd, name), "utf8"));
  const examples = [...pages.join("").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert(examples.length > 0);
  for (const code of examples) {
    const type = code.includes("require(") ? "commonjs" : "module";
    execFileSync(process.execPath, [`--input-type=${type}`, "-e", code], { cwd, stdio: "pipe" });
  }
});
