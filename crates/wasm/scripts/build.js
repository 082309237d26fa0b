// Builds the package into `dist`.
//
//   node scripts/build.js [--profile NAME]

import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { buildBindings, root, run } from "./bindings.js";
import { notices } from "./notices.js";

const { values } = parseArgs({ options: { profile: { type: "string", default: "release" } } });
const esbuild = await import("esbuild").catch(() => {
  console.error("error: esbuild is missing. Run `npm ci` in this folder.");
  process.exit(2);
});

const bindings = buildBindings(values.profile);
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
cpSync(join(bindings, "bindings_bg.wasm"), join(dist, "dslc.wasm"));
writeFileSync(join(dist, "NOTICES.txt"), notices());

// A browser gets the modules as they are written. Node gets them as CommonJS, with its own host.
const [web, node, types] = ["web", "node", "types"].map((folder) => join(dist, folder));
cpSync(join(root, "js"), web, { recursive: true });
cpSync(join(bindings, "bindings.js"), join(web, "bindings.js"));
const modules = readdirSync(web, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
for (const name of modules.filter((name) => name !== "host.js")) {
  const { code } = await esbuild.transform(readFileSync(join(web, name)), { format: "cjs", platform: "node" });
  const target = join(node, name.replace(".node.js", ".js"));
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, code);
}
rmSync(join(web, "host.node.js"));

const declarations = { emitDeclarationOnly: true, declaration: true, rootDir: "../js", outDir: types };
const settings = { extends: "../tsconfig.json", compilerOptions: declarations, include: ["../js/index.js"] };
writeFileSync(join(bindings, "tsconfig.json"), JSON.stringify(settings));
run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "--project", bindings]);
// A user's settings may have no `Symbol.dispose`, and the package's own classes do not use it.
const bindingTypes = readFileSync(join(bindings, "bindings.d.ts"), "utf8").replaceAll("[Symbol.dispose](): void;", "");
writeFileSync(join(types, "bindings.d.ts"), bindingTypes);
for (const folder of [node, types]) writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }\n');

const { buildPlayground } = await import("./playground.js");
await buildPlayground();
