// Builds the ANTLR peer. It needs a C++ compiler, and micromamba to fetch ANTLR from conda-forge
// unless ANTLR_PREFIX names a folder in which the tool and its C++ runtime are installed.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { run, scratch } from "../harness.js";

/** @returns {string} The path of the peer's binary. */
export function buildAntlr() {
  const folder = join(scratch, "antlr");
  const binary = join(folder, "gcgame-antlr");
  const [grammar, driver] = ["GcGame.g4", "main.cpp"].map((name) => join(import.meta.dirname, name));
  const changed = (/** @type {string} */ path) => statSync(path).mtimeMs;
  if (existsSync(binary) && changed(binary) > Math.max(changed(grammar), changed(driver))) return binary;

  const prefix = process.env.ANTLR_PREFIX ?? join(scratch, "antlr-env");
  if (!existsSync(prefix)) {
    run("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", "antlr=4.13", "antlr-cpp-runtime=4.13"]);
  }
  const env = { ...process.env, PATH: `${join(prefix, "bin")}:${process.env.PATH}` };
  run("antlr4", ["-Dlanguage=Cpp", "-no-listener", "-Xexact-output-dir", "-o", folder, grammar], { env });
  run("c++", [
    ...["-std=c++17", "-O3", "-DNDEBUG", "-o", binary],
    ...[folder, join(prefix, "include/antlr4-runtime")].map((path) => `-I${path}`),
    ...[driver, join(folder, "GcGameLexer.cpp"), join(folder, "GcGameParser.cpp")],
    ...[join(prefix, "lib/libantlr4-runtime.a"), "-static", "-pthread"],
  ]);
  return binary;
}
