// What was played, as a file that the command takes.

import { stem } from "../../shell/files.js";

/**
 * The file's name and text. Its first line is the command that repeats the run.
 * @param {NonNullable<Awaited<ReturnType<import("./session.js").Session["played"]>>>} played
 */
export function inputsFile({ name, settings, inputs, ticks }) {
  const own = `${stem(name)}.geminputs`;
  const command = [
    `dslc gemstep run ${quoted(name)} --inputs ${quoted(own)} --ticks ${ticks} --seed ${settings.seed}`,
    settings.spriteSize && `--sprite-size ${settings.spriteSize}`,
    settings.despiteErrors && "--despite-errors",
  ];
  return { name: own, text: `// ${command.filter(Boolean).join(" ")}\n${inputs}` };
}

/**
 * The seed on the first line of a file that was saved here.
 * @param {string} text
 */
export function seedOf(text) {
  const seed = Number(/^\/\/ dslc .* --seed (\d+)/.exec(text)?.[1]);
  return Number.isSafeInteger(seed) ? seed : undefined;
}

/**
 * A file's name as one word of a shell's command, on one line.
 * @param {string} name
 */
function quoted(name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replace(/\s/g, " ").replaceAll("'", "'\\''")}'`;
}
