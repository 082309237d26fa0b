import assert from "node:assert/strict";
import { test } from "node:test";
import * as gcgame from "dslc/gcgame";
import { example, faultsOf } from "./support.js";

test("a parsed program can be edited and printed, and is checked again", () => {
  const program = gcgame.parse(example("reflex.gcg"));
  program.games[0].duration = 45;
  assert.deepEqual(gcgame.parse(gcgame.print(program)), program);
  program.games[0].states[0].colors[0] = "gren";
  assert.match(faultsOf(() => gcgame.print(program)).diagnostics[0].help, /green/);
});

test("a generated game keeps its constraints, and can be appended", () => {
  const request = { states: 60, distance: 3000, avoid: [3], maxLeg: 90 };
  const first = gcgame.generate("gc-classic", request);
  const [game] = gcgame.stats(first.text).games;
  assert(Math.abs(game.route - 3000) < 0.01 && game.longest_leg <= 90);
  assert.equal(game.sensors.find(({ id }) => id === 3).uses, 0);
  assert.deepEqual(gcgame.generate(gcgame.boards()["gc-classic"], request), first);
  const both = gcgame.generate(first.text, { ...request, seed: 2, append: true });
  assert.deepEqual(gcgame.parse(both.text).games.map(({ id }) => id), [1, 2]);
});

test("a request that cannot be met is a fault, and a wrong key a mistake of the call", () => {
  faultsOf(() => gcgame.generate("gc-classic", { states: 3, distance: 1e6 }));
  assert.throws(() => gcgame.generate("gc-classic", { states: 3, length: 5 }), /no option `length`/);
});
