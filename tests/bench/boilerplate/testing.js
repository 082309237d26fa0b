// Truth tables and waveforms, on an adder of NAND gates.

import { createRequire } from "node:module";
import { join } from "node:path";
import { tenfold } from "../growth.js";
import { corpus, dslc, processTime } from "../harness.js";
import { save } from "./worlds.js";

const BITS = 8;

/** The command that checks the first `rows` sums of the adder. It fails if any of them is wrong. */
function checkAdder(rows) {
  const { build, kinds } = createRequire(import.meta.url)(join(corpus, "../tools/relays.js"));
  const adder = build(kinds.adder, BITS);
  const world = save("adder.json", adder.world());
  const places = (relays) => relays.map((id) => adder.relays[id].place).reverse().join(" ");
  const operand = (parity) => places(adder.inputs.slice(1).filter((_, index) => index % 2 === parity));
  const lines = [`name a ${operand(0)}`, `name b ${operand(1)}`, `name sum ${places(adder.outputs)}`, "table a b -> sum"];
  for (let row = 0; row < rows; row++) {
    const [a, b] = [row >> BITS, row % 2 ** BITS];
    lines.push(`${a} ${b} -> ${a + b}`);
  }
  return [dslc, "boilerplate", "run", world, "--inputs", save(`adder-${rows}.bpinputs`, lines.join("\n"))];
}

function truthTable() {
  const [tenth, all] = [6554, 65_536].map(checkAdder);
  const waveform = (format) => ({ work: `The same with \`${format}\``, ours: processTime([...all, format], 5) * 1000, unit: "ms" });
  return [...tenfold("A truth table of 65,536 rows on an 8-bit adder", [tenth, all]), ...["--csv", "--vcd"].map(waveform)];
}

export default [{ name: "truth table", run: truthTable }];
