// Compiles the crate to WebAssembly and runs wasm-bindgen on it, after a look for each tool.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";

/** Room for the deepest nesting that the limits allow, several times over. */
const STACK_BYTES = 4 << 20;

/** The package's folder. */
export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} profile A Cargo profile.
 * @returns {string} The folder that holds `bindings.js`, its types and its WebAssembly.
 */
export function buildBindings(profile) {
  requireTools();
  const stack = `link-arg=-zstack-size=${STACK_BYTES}`;
  const flags = JSON.stringify(["-C", stack, "-C", "target-feature=+simd128"]);
  // wasm-bindgen reads a section that stripping symbols would remove, and drops the names itself.
  const settings = [`target.${TARGET}.rustflags=${flags}`, `profile.${profile}.strip="debuginfo"`].map((line) => `--config=${line}`);
  run("cargo", ["build", "--locked", "--target", TARGET, "--profile", profile, ...settings]);
  const { target_directory: targets } = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1") ?? "");
  const module = join(targets, TARGET, profile === "dev" ? "debug" : profile, "dslc_wasm.wasm");
  const folder = join(root, "build");
  const options = ["--target=web", "--omit-default-module-path", "--experimental-reset-state-function"];
  run("wasm-bindgen", [module, ...options, "--remove-name-section", "--remove-producers-section", "--out-name=bindings", "--out-dir", folder]);
  return folder;
}

/**
 * Runs a program, and ends the build if it fails. Its stdout goes to stderr, since that of `npm pack` is the file's name.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function requireTools() {
  const missing = [];
  const library = output("rustc", "--print=target-libdir", `--target=${TARGET}`);
  if (library === undefined) {
    missing.push("Rust is missing. Install it from https://rustup.rs.");
  } else if (!existsSync(library)) {
    missing.push(
      `Rust's ${TARGET} target is missing. Run \`rustup target add ${TARGET}\`, or put ` +
        `conda-forge's \`rust\` and \`rust-std-${TARGET}\` first on the PATH.`,
    );
  }
  const lock = readFileSync(join(root, "../../Cargo.lock"), "utf8");
  const version = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1];
  if (output("wasm-bindgen", "--version")?.split(" ")[1] !== version) {
    missing.push(`wasm-bindgen ${version} is missing. Run \`cargo install --locked wasm-bindgen-cli@${version}\`.`);
  }
  for (const line of missing) console.error(`error: ${line}`);
  if (missing.length > 0) process.exit(2);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined} What the program prints, if it is there and succeeds.
 */
export function output(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
  return status === 0 ? stdout.trim() : undefined;
}
