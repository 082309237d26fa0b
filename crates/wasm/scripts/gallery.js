// The playground's examples: files of `docs/examples`, each with a picture that the package draws.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./bindings.js";

/** The files that new ones start as. */
const BLANKS = join(root, "playground/blanks");

const EXAMPLES = [
  { name: "meadow.gemprj", title: "Meadow", summary: "Rabbits graze and foxes hunt. Who wins?" },
  { name: "pond.gemprj", title: "Pond", summary: "Fish and weed, through a summer and a winter." },
  { name: "bees.gemscript", title: "Bees", summary: "A swarm booms and settles, in one short script." },
  { name: "counter.bp", title: "Counter", summary: "Four bits count to fifteen on air alone." },
  { name: "shunter.json", title: "Shunter", summary: "Press a button to push a shuttle." },
  { name: "reflex.gcg", title: "Reflex", summary: "One race against the clock, and one for points." },
];

/** @returns {import("../playground/shell/examples.js").Example[]} */
export function gallery() {
  const blanks = readdirSync(BLANKS).map((name) => ({ name, text: readFileSync(join(BLANKS, name), "utf8") }));
  const examples = EXAMPLES.map(({ name, title, summary }) => {
    const text = readFileSync(join(root, "../../docs/examples", name), "utf8");
    return { name, text, card: { title, summary, picture: "" } };
  });
  return [...examples, ...blanks];
}
