// A GEMSTEP project that runs live in the playground.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { MARKUP, PHONE, TABLET, choose, dslc, example, openFile, saved, scratch, setText } from "./harness.js";

/** Runs wait to be played. */
const PAUSED = { reducedMotion: "reduce" };

/** A project on a stage of 200 by 200. Each instance is a blueprint, a name and a place. */
function project(scripts, instances = [], rounds = []) {
  return scratch("test.gemprj", JSON.stringify({
    metadata: { top: -100, right: 100, bottom: 100, left: -100 },
    rounds,
    blueprints: Object.entries(scripts).map(([name, script]) => ({ name, scriptText: `# BLUEPRINT ${name}\n${script}` })),
    instances: instances.map(([bpid, label, x, y], id) => ({ id: String(id), label, bpid, initScript: `prop x setTo ${x}\nprop y setTo ${y}` })),
  }));
}

const DOG = "# TAG isCharControllable true\n# PROGRAM INIT\naddFeature Movement\naddProp barks Number 0";
const SHEEP = `# PROGRAM INIT
addFeature Movement
addFeature IU
featProp Movement movementType setTo 'wander'
addProp frights Number 0
addProp pats Number 0
featCall IU handleClick [[
  prop pats add 1
]]
# PROGRAM UPDATE
when Sheep isCloseTo Dog 60 [[
  prop Sheep.frights add 1
]]`;

const pane = (page) => page.locator(".pane");
const button = (page, name) => pane(page).getByRole("button", { name, exact: true });
const tick = async (page) => Number((await pane(page).locator(".readout output").textContent()).replaceAll(",", ""));
const reach = (page, least) => page.waitForFunction((least) => Number(document.querySelector(".pane .readout output").textContent.replaceAll(",", "")) >= least, least);
const notice = (page, text) => page.locator(".live-notice", { hasText: text }).waitFor();

async function run(t, paths, device = PAUSED) {
  const page = await openFile(t, paths, device);
  await pane(page).locator(".readout output:not(:empty), .live-notice p").first().waitFor();
  return page;
}

async function step(page) {
  const before = await tick(page);
  await button(page, "Step").click();
  await reach(page, before + 1);
}

/** Where on the screen a place on the stage is. A rim of 4 is in view too. */
async function at(page, x, y) {
  await page.locator(".live-stage").scrollIntoViewIfNeeded();
  const box = await page.locator(".live-stage canvas").boundingBox();
  const scale = Math.min(box.width, box.height) / 208;
  return [box.x + box.width / 2 + x * scale, box.y + box.height / 2 + y * scale];
}

/** Chooses the next agent, and gives its props once it is called `name`. */
async function nextAgent(page, name) {
  await button(page, "Next agent").click();
  return chosen(page, name);
}

async function chosen(page, name) {
  await page.locator(".live-agent-name", { hasText: name }).waitFor();
  const texts = await pane(page).getByLabel("Agent", { exact: true }).locator("dt, dd").allTextContents();
  return Object.fromEntries(texts.flatMap((text, index) => (index % 2 ? [[texts[index - 1], Number(text)]] : [])));
}

/** Waits until the chosen agent's prop is within 1.5 of a number. */
function shows(page, prop, wanted) {
  const isNear = ([prop, wanted]) => [...document.querySelectorAll("[aria-label=Agent] dt")].some((name) => name.textContent === prop && Math.abs(name.nextSibling.textContent - wanted) < 1.5 * Number(prop.length === 1) + 0.01);
  return page.waitForFunction(isNear, [prop, wanted]);
}

test("an example plays by itself, with its charts, until it is paused", async (t) => {
  const page = await run(t, example("meadow.gemprj"), {});
  await reach(page, 20);
  await button(page, "Pause").click();
  await step(page);
  const { agents } = JSON.parse(dslc("gemstep", "run", example("meadow.gemprj"), "--ticks", await tick(page), "--json"));
  const rabbits = String(agents.filter(({ blueprint, inert }) => blueprint === "Rabbit" && !inert).length);
  assert.equal(await page.locator(".population li", { hasText: "Rabbit" }).locator("b").textContent(), rabbits);
  assert.equal(await page.locator(".chart", { hasText: "Population" }).locator("li", { hasText: "Rabbit" }).locator("b").textContent(), rabbits);
});

test("what was played saves as an inputs file, from which the command and the playground repeat the run", async (t) => {
  const file = project({ Dog: DOG, Sheep: SHEEP }, [["Dog", "Rex", -60, 0], ["Sheep", "Dolly", 50, 50], ["Sheep", "Dolly", 0, -50]], [{ id: "1" }, { id: "2" }]);
  const page = await run(t, file);
  await pane(page).getByLabel("Seed", { exact: true }).fill("7");
  await page.keyboard.press("Enter");
  await page.mouse.click(...(await at(page, 0, -50)));
  await button(page, "Add one Dog to steer").click();
  await button(page, "Play").click();
  await page.mouse.move(...(await at(page, -60, 0)));
  await page.mouse.down();
  for (const x of [-30, 0, 30, 60]) {
    await page.mouse.move(...(await at(page, x, 80)));
    await reach(page, (await tick(page)) + 3);
  }
  await page.mouse.up();
  await button(page, "Next round").click();
  await page.getByText("Round 2 of 2").waitFor();
  await step(page);

  const inputs = await saved(page, button(page, "Save inputs"));
  for (const verb of ["spawn Dog", "steer Rex", "release Rex", "next"]) assert(inputs.text.includes(` ${verb}`), verb);
  const [, ...words] = inputs.text.split("\n")[0].slice("// ".length).split(" ");
  const cwd = path.dirname(scratch(inputs.name, inputs.text));
  const state = JSON.parse(execFileSync(path.resolve(process.env.DSLC), [...words, "--json"], { cwd, stdio: "pipe" }));
  assert.deepEqual([state.tick, state.agents.length], [await tick(page), 4]);
  const assertSame = async () => {
    await page.mouse.click(...(await at(page, -103, -103)));
    for (const { name, x, y, props } of state.agents) {
      await button(page, "Next agent").click();
      await shows(page, "x", x);
      assert.deepEqual(await chosen(page, name), { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100, ...props });
    }
  };
  await assertSame();

  await pane(page).getByLabel("Seed", { exact: true }).fill("1");
  await choose(page, button(page, "Open inputs"), path.join(cwd, inputs.name));
  await notice(page, "Repeating test.geminputs");
  for (let taken = 1; taken <= state.tick; taken++) {
    await button(page, "Step").dispatchEvent("click");
    await reach(page, taken);
  }
  await assertSame();
});

test("two fingers steer two characters at once", async (t) => {
  const page = await run(t, project({ Dog: DOG }, [["Dog", "Rex", -50, 0], ["Dog", "Fido", 50, 0]]), TABLET);
  await reach(page, 1);
  const session = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 0], ["touchMove", 30], ["touchMove", 70], ["touchEnd"]]) {
    const fingers = y === undefined ? [] : [await at(page, -50, y), await at(page, 50, -y)];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }
  for (const [name, y] of [["Rex", 70], ["Fido", -70]]) {
    await nextAgent(page, name);
    await shows(page, "y", y);
  }
});

test("the keyboard adds, steers and clicks, and a reset keeps what was added", async (t) => {
  const page = await run(t, project({ Dog: DOG, Sheep: SHEEP }, [["Sheep", "Dolly", 90, 90]]));
  await button(page, "Add one Dog to steer").press("Enter");
  const { x } = await chosen(page, "Player1");
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page, "x", x + 12.5);
  await page.keyboard.press("n");
  await chosen(page, "Dolly");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await shows(page, "pats", 1);
  assert.equal((await chosen(page, "Dolly")).x, 90);
  await page.keyboard.press("r");
  await page.getByText("Click an agent").waitFor();
  assert.equal((await nextAgent(page, "Dolly")).pats, 0);
  assert.equal((await nextAgent(page, "Player1")).x, x);
  await button(page, "Remove").press("Enter");
  await page.keyboard.press(".");
  await page.getByText("That agent is gone").waitFor();
});

test("a lone script runs once agents are added", async (t) => {
  const page = await run(t, scratch("ant.gemscript", "# BLUEPRINT Ant\n# PROGRAM UPDATE\nprop x add 1"));
  assert.equal(await page.locator(".live-empty").count(), 1);
  await pane(page).getByLabel("How many").fill("25");
  await button(page, "Add").click();
  await page.locator(".population b", { hasText: "25" }).waitFor();
  await button(page, "Start again without the added agents").click();
  await page.locator(".live-empty").waitFor();
});

test("the last round ends the run, and Play starts another", async (t) => {
  const rounds = [{ id: "1", time: 0.2, endScript: "prop global.ends add 1" }];
  const page = await run(t, project({ global: "# PROGRAM INIT\naddProp ends Number 0" }, [], rounds), {});
  await page.getByText("The last round is over").waitFor();
  assert.deepEqual([await tick(page), await pane(page).getByLabel("Global", { exact: true }).locator("dd").textContent()], [6, "1"]);
  await pane(page).getByLabel("Speed").selectOption("3");
  await button(page, "Play").click();
  await page.getByText("Round 1 of 1").waitFor();
});

test("an edit starts the run again, and one with errors leaves the last good run", async (t) => {
  const script = (line) => `# BLUEPRINT Ant\n# PROGRAM INIT\n${line}\n# PROGRAM UPDATE\nprop x add 1`;
  const page = await run(t, scratch("ant.gemscript", script("addProp legs Number 6")));
  await button(page, "Add").click();
  await step(page);
  await setText(page, script("addProp legs Number 8\nifProp legs equal 0 [[\nprop lgs add 1\n]]"));
  await notice(page, "1 error, so this is the last version that ran");
  assert.equal((await nextAgent(page, "Ant")).legs, 6);
  await button(page, "Run anyway").click();
  await notice(page, "Running despite 1 error");
  assert.equal((await nextAgent(page, "Ant")).legs, 8);
});

test("a fault stops the run and leads to its line, and what scripts print stays text", async (t) => {
  const text = MARKUP.replace("]]", "");
  const script = `# PROGRAM INIT\naddProp age Number 0\ndbgOut '${text}'\n# PROGRAM UPDATE\nprop age add 1\nifProp age equal 3 [[\ndbgOut {{ agent.getPropValue('meal' + 2) }}\n]]`;
  const page = await run(t, project({ Ant: script }, [["Ant", text, 0, 0]]), {});
  await notice(page, /The run stopped: .*meal2/);
  assert((await page.textContent(".live-log")).includes(text));
  await button(page, "Show").click();
  await page.locator(".cm-activeLine", { hasText: "meal" }).waitFor();
  assert.equal(await button(page, "Play").count(), 1);
});

test("a run that depends on sprites asks for them, or for a size", async (t) => {
  const body = "# PROGRAM INIT\naddFeature Costume\nfeatProp Costume costumeName setTo 'ant.png'\naddFeature Physics\naddFeature Touches\nfeatCall Touches monitor Ant b2b\n# PROGRAM UPDATE\nwhen Ant touches Ant [[\nprop x add 1\n]]";
  const file = project({ Ant: body }, [["Ant", "a", 0, 0], ["Ant", "b", 5, 0]]);
  const page = await run(t, file, {});
  await notice(page, "depends on the sizes of its costumes");
  await button(page, "Use 32 by 32").click();
  await notice(page, "the numbers may differ");
  await reach(page, 5);
  assert.match((await saved(page, button(page, "Save inputs"))).text, /--sprite-size 32\n/);

  const folder = path.join(path.dirname(file), "sprites");
  mkdirSync(folder);
  dslc("boilerplate", "render", scratch("ant.bp", "S"), "-o", path.join(folder, "ant.png"));
  await choose(page, button(page, "Choose the sprites folder"), folder);
  await page.locator(".population canvas").waitFor();
  assert.equal(await page.textContent(".live-notice"), "");
});

test("the stage and its controls fit a phone", async (t) => {
  const page = await run(t, example("pond.gemprj"), { ...PHONE, ...PAUSED });
  const [play, room] = [await button(page, "Play").boundingBox(), await pane(page).boundingBox()];
  assert(play.y + play.height <= room.y + room.height);
  assert.equal(await page.locator(".live-run").evaluate((part) => part.scrollWidth - part.clientWidth), 0);
});
