// What ten times the input costs through each command, and the parts that have no peer.

import { join } from "node:path";
import { openAndPlay } from "../browser.js";
import { tenfold } from "../growth.js";
import { dslc, race, run, scratch } from "../harness.js";
import { copies, load, room, save, shared } from "./worlds.js";

const picture = (extension, ...options) => ["boilerplate", "render", ...options, "-o", join(scratch, `world.${extension}`)];

const COMMANDS = {
  compile: ["boilerplate"],
  run: ["boilerplate", "run", "--steps", "100", "--no-skip", "--json"],
  "run --rules steam": ["boilerplate", "run", "--steps", "100", "--no-skip", "--json", "--rules", "steam"],
  "run --trace": ["boilerplate", "run", "--steps", "10", "--trace"],
  check: ["check", "--language", "boilerplate"],
  convert: ["boilerplate", "convert", "--to", "layered"],
  "convert --to drawing": ["boilerplate", "convert", "--to", "drawing"],
  ast: ["boilerplate", "ast"],
  "render to SVG": picture("svg", "--scale", "4"),
  "render to PNG": picture("png", "--scale", "4"),
  "render to GIF": picture("gif", "--scale", "4", "--steps", "20"),
  "render to HTML": picture("html"),
};

/** A row for one family of worlds, of which `make(10)` is ten times as large as `make(1)`. */
function growth(name, make, commands) {
  const measure = () => {
    const files = [1, 10].map((scale) => save(`growth-${scale}.json`, make(scale)));
    return commands.flatMap((command) => {
      const lines = files.map((file) => [dslc, ...COMMANDS[command], file]);
      return tenfold(`${name}, \`${command}\``, lines);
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

function livePage() {
  const command = picture("html", save("page.json", copies(load(shared("classic/4bitcounter.json")), 100)));
  run(dslc, command);
  return openAndPlay("The page of 100 counters", command.at(-1), { ready: "step", step: "forward" });
}

const names = Object.keys(COMMANDS);
const isPicture = (name) => name.startsWith("render");
const stepping = ["compile", "run", "run --rules steam"];
const side = (scale) => Math.round(300 * Math.sqrt(scale / 10));

export default [
  growth("100 CPUs", (scale) => copies(load(shared("classic/cpu.json")), 10 * scale), names.filter((name) => !isPicture(name))),
  growth("400 counters", (scale) => copies(load(shared("classic/4bitcounter.json")), 40 * scale), names.filter(isPicture)),
  growth("a shuttle loose in a 300 by 300 room", (scale) => room(side(scale), 1), stepping),
  growth("1,000 shuttles loose in that room", (scale) => room(side(scale), 100 * scale), stepping),
  { name: "pressure of every cell", run: everyPressure },
  { name: "the page", run: livePage },
];
