// A user of the installed package as ES modules, compiled against its types.

import { DslcError, type Diagnostic } from "dslc";
import { generate, stats } from "dslc/gcgame";
import { Simulation, example, transpile } from "dslc/gemstep";

const simulation = new Simulation(example(), { spawn: { Bee: 3 } });
simulation.run(30);
if (simulation.state().tick !== 30) throw new Error("the run did not reach its end");

const { route } = stats(generate("gc-classic", { states: 20, distance: 1000 }).text).games[0];
if (Math.abs(route - 1000) > 1) throw new Error(`the route is ${route} cm`);

let faults: Diagnostic[] = [];
try {
  // @ts-expect-error: the types know the options.
  transpile("[[", { syntaxOnly: 1 });
} catch (error) {
  if (error instanceof DslcError) faults = error.diagnostics;
}
if (faults.length === 0) throw new Error("the fault was not reported");
