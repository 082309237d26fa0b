import assert from "node:assert/strict";
import { test } from "node:test";
import * as gemstep from "dslc/gemstep";
import { example, faultsOf } from "./support.js";

const bee = (update) => `# BLUEPRINT Bee\n# PROGRAM DEFINE\naddProp pollen Number 0\n# PROGRAM UPDATE\n${update}\n`;
const pollen = (simulation) => simulation.state().agents.map((agent) => agent.props.pollen);

test("a script transpiles, and its bundle runs", () => {
  const bundle = gemstep.transpile(bee("prop pollen add 2"));
  assert.equal(bundle.blueprints[0].name, "Bee");
  const simulation = new gemstep.Simulation(bundle, { spawn: { Bee: 1 } });
  simulation.run(5);
  assert.deepEqual([simulation.tick, pollen(simulation)], [5, [10]]);
  assert.deepEqual(simulation.census().Bee, { population: 1, inert: 0, means: { pollen: 10 } });
});

test("a run gives a scene and frames, and finds the agents in them", () => {
  const simulation = new gemstep.Simulation("# BLUEPRINT Dog\n# TAG isCharControllable true\n# BLUEPRINT Sheep\n", { spawn: { Sheep: 2 } });
  const { blueprints, steerable, series } = simulation.scene();
  assert.deepEqual([blueprints.map(({ name }) => name), steerable], [["Dog", "Sheep"], ["Dog"]]);
  simulation.act("spawn", "Dog", 5, 6);
  const { figures, values } = simulation.frame();
  const { id, x, blueprint } = figures.at(-1);
  assert.deepEqual([id, x, blueprint], [simulation.newest, 5, 0]);
  assert.deepEqual(values.filter((_, index) => series[index].kind === "population"), [1, 2]);
  assert.equal(simulation.agent(id).name, simulation.nameFor(id));
  simulation.act("remove", simulation.nameFor(id));
  simulation.step();
  assert.deepEqual([simulation.agent(id), simulation.global()], [null, {}]);
});

test("what was played repeats the run", () => {
  const [script, options] = [example("pond.gemprj"), { seed: 5 }];
  const live = new gemstep.Simulation(script, options);
  live.run(10);
  const { name } = live.state().agents.find((agent) => agent.blueprint === "Fish");
  live.act("steer", name, 10, -40);
  live.act("spawn", "Fish", 0, 0);
  live.run(10);
  live.act("set", `${name}.energy`, 5);
  live.act("release", name);
  live.run(10);
  const again = new gemstep.Simulation(script, { ...options, inputs: live.played() });
  again.run(30);
  assert.deepEqual(again.state(), live.state());
  assert.match(faultsOf(() => live.act("click", "Nobody")).message, /Nobody/);
  assert(live.step());
});

test("a `when` can use tests written in JavaScript", () => {
  const script = bee("when Bee hasLess 3 [[\nprop pollen add 1\n]]\nwhen Bee isLeftOf Bee [[\nprop x add 0\n]]");
  const tests = {
    single: { hasLess: (agent, most) => agent.props.pollen < most },
    paired: { isLeftOf: (first, second) => first.x < second.x },
  };
  const simulation = new gemstep.Simulation(script, { spawn: { Bee: 3 }, tests });
  simulation.run(10);
  assert.deepEqual(pollen(simulation), [3, 3, 3]);
  assert.deepEqual(simulation.conditions().map(({ passed }) => passed.length), [0, 3]);
});

test("a test that throws, or reaches back into its simulation, spoils nothing", () => {
  let misbehave = () => assert.fail("from the test");
  const tests = { single: { isOdd: () => misbehave() } };
  const simulation = new gemstep.Simulation(bee("when Bee isOdd [[\nprop pollen add 1\n]]"), { spawn: { Bee: 1 }, tests });
  assert.throws(() => simulation.step(), /from the test/);
  misbehave = () => simulation.step();
  assert.throws(() => simulation.step(), /inside one of its own tests/);
  misbehave = () => true;
  simulation.run(2);
  assert.deepEqual(pollen(simulation), [1]);
});

test("custom tests run despite errors", () => {
  const script = bee("when Bee isKeen [[\nprop pollen add 1\n]]\nifExpr {{ false }} [[\nprop polen add 1\n]]");
  const simulation = new gemstep.Simulation(script, { spawn: { Bee: 1 }, tests: { single: { isKeen: () => true } }, despiteErrors: true });
  simulation.run(3);
  assert.deepEqual(pollen(simulation), [2]);
});

test("a check with sprites finds the costumes that they lack", () => {
  const script = "# BLUEPRINT Bee\n# PROGRAM INIT\naddFeature Costume\nfeatProp Costume costumeName setTo 'bea.json'\n";
  const sheet = Buffer.from('{"frames": [{"sourceSize": {"w": 64, "h": 32}}]}');
  const missing = (options) => gemstep.check(script, options).filter(({ code }) => code === "gemstep::missing_sprite");
  assert.deepEqual(missing({ sprites: { "bee.json": sheet } }).map(({ line, help }) => [line, help]), [[4, "did you mean `bee.json`?"]]);
  assert.deepEqual([missing({ sprites: { "bea.json": sheet } }), missing()], [[], []]);
  assert.throws(() => missing({ sprites: "lessons/sprites" }), /`sprites` must be/);
});

test("the log has each line's tick, agent and place", () => {
  const script = bee("dbgOut 'buzz'");
  const simulation = new gemstep.Simulation(script, { spawn: { Bee: 1 } });
  simulation.step();
  const [{ tick, kind, range }] = simulation.takeLog();
  assert.deepEqual([tick, kind, script.slice(range.start, range.end)], [1, "dbgOut", "dbgOut 'buzz'"]);
  assert.deepEqual(simulation.takeLog(), []);
});

test("a project is edited part by part, with offsets in JavaScript's units", () => {
  const text = JSON.stringify({ id: "🐝", mine: 1, blueprints: [{ name: "Bee", scriptText: `// 🐝\n${bee("prop polen add 1")}` }] });
  const project = new gemstep.Project(text);
  const [{ kind, index, script }] = project.parts();
  const [fault] = project.script({ kind, index }).check(script);
  assert.equal(script.slice(fault.start, fault.end), "polen");
  assert.equal(project.offset({ kind, index }, fault.start), text.indexOf("polen"));
  assert.equal(project.locate(text.indexOf("polen")).offset, fault.start);
  const mended = project.edit({ action: "setScript", script: { kind, index }, text: script.replace("polen", "pollen") });
  assert.equal(mended, text.replace("polen", "pollen"));
});
