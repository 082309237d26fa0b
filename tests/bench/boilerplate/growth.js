// What ten times the input costs, in time and memory, through each command. The most wanted is 13 times.

import { dslc, peakMemory, processTime, race, run } from "../harness.js";
import { copies, load, room, save, shared } from "./worlds.js";

const COMMANDS = {
  compile: [],
  run: ["run", "--steps", "100", "--no-skip", "--json"],
  "run --rules steam": ["run", "--steps", "100", "--no-skip", "--json", "--rules", "steam"],
  "run --trace": ["run", "--steps", "10", "--trace"],
  convert: ["convert", "--to", "layered"],
  ast: ["ast"],
};

/** A row for one family of worlds, of which `make(10)` is ten times as large as `make(1)`. */
function growth(name, make, commands) {
  const measure = () => {
    const files = [1, 10].map((scale) => save(`growth-${scale}.json`, make(scale)));
    return commands.flatMap((command) => {
      const lines = files.map((file) => [dslc, "boilerplate", ...COMMANDS[command], file]);
      const [small, large] = lines.map((line) => ({ time: processTime(line, 2), memory: peakMemory(line) }));
      const work = `${name}, \`${command}\``;
      const figures = `${Math.round(large.time * 1000)} ms, ${Math.round(large.memory)} MiB`;
      return [
        { work: `${work} (${figures}): time over a tenth's`, ours: large.time / small.time, unit: "times" },
        { work: `${work}: memory over a tenth's`, ours: large.memory / small.memory, unit: "times" },
      ];
    });
  };
  return { name: `growth, ${name}`, run: measure };
}

function everyPressure() {
  const file = shared("classic/cpu.json");
  const world = new Function(run(dslc, ["boilerplate", file, "--module", "bare"]))();
  const places = Object.keys(load(file)).map((key) => key.split(",").map(Number));
  const frame = () => {
    world.states[0] ^= 1;
    world.step();
    for (const [x, y] of places) world.getPressure(x, y);
  };
  return [{ work: "`getPressure` on every cell of the CPU", ours: race([frame], 100)[0] * 1000, unit: "ms" }];
}

const stepping = ["compile", "run", "run --rules steam"];
const side = (scale) => Math.round(300 * Math.sqrt(scale / 10));

export default [
  growth("100 CPUs", (scale) => copies(load(shared("classic/cpu.json")), 10 * scale), Object.keys(COMMANDS)),
  growth("a shuttle loose in a 300 by 300 room", (scale) => room(side(scale), 1), stepping),
  growth("1,000 shuttles loose in that room", (scale) => room(side(scale), 100 * scale), stepping),
  { name: "pressure of every cell", run: everyPressure },
];
