// What the package's tests share. They need the built package, and some the command that DSLC names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { DslcError } from "dslc";

const repo = resolve(import.meta.dirname, "../../..");

export const examplePath = (name) => join(repo, "docs/examples", name);
export const corpusPath = (name) => join(repo, "../shared/corpus", name);
export const read = (path) => ({ name: path, text: readFileSync(path) });
export const example = (name) => read(examplePath(name));

/** The paths of the corpus's files under a folder that match a pattern. There must be some. */
export function corpus(folder, pattern) {
  const names = readdirSync(corpusPath(folder), { recursive: true }).filter((name) => pattern.test(name));
  assert(names.length > 0, `the corpus has nothing in ${folder}`);
  return names.sort().map((name) => join(corpusPath(folder), name));
}

/** What the command prints, and whether it found no fault. */
export function command(...args) {
  assert(process.env.DSLC, "set DSLC to the path of the dslc binary");
  const { status, stdout, stderr } = spawnSync(process.env.DSLC, args.map(String), { maxBuffer: 1 << 30 });
  assert(status === 0 || status === 1, `dslc ${args.join(" ")}: ${stderr}`);
  return { isSound: status === 0, bytes: stdout, text: stdout.toString() };
}

/** The error that a call throws for the faults of its input. */
export function faultsOf(job) {
  try {
    job();
  } catch (error) {
    if (error instanceof DslcError) return error;
    throw error;
  }
  assert.fail("nothing was thrown");
}

/** A stream that keeps what it is given. */
export function collector() {
  return {
    text: "",
    ends: 0,
    write(text) {
      this.text += text;
    },
    end() {
      this.ends++;
    },
  };
}
