// Builds the package into `dist`.
//
//   node scripts/build.js [--profile NAME]

import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
await esbuild.build({
  entryPoints: modules.filter((name) => name !== "host.js").map((name) => join(web, name)),
  outdir: node,
  format: "cjs",
  platform: "node",
});
renameSync(join(node, "host.node.js"), join(node, "host.js"));
rmSync(join(web, "host.node.js"));

const declarations = { emitDeclarationOnly: true, declaration: true, rootDir: "../js", outDir: types };
const settings = { extends: "../tsconfig.json", compilerOptions: declarations, include: ["../js/index.js"] };
writeFileSync(join(bindings, "tsconfig.json"), JSON.stringify(settings));
run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "--project", bindings]);
writeFileSync(join(types, "bindings.d.ts"), readFileSync(join(bindings, "bindings.d.ts")));
for (const folder of [node, types]) writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }\n');

const { buildPlayground } = await import("./playground.js");
await buildPlayground();
