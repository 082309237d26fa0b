import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { MARKUP, PHONE, assertFitsWidth, assertSoundSvg, corpus, dslc, example, facts, open, render, scratch } from "./harness.js";

const BEES = example("bees.gemscript");

async function replay(t, file, options, device) {
  const page = await open(t, render("gemstep", file, "html", ...options), device);
  await page.waitForSelector("#tick:not(:empty)");
  return page;
}

/** A project with one blueprint, and an agent of it at each of some places on a stage of 200 by 200. */
function project(script, places, label = "Test") {
  const instances = places.map(([x, y], id) => ({ id: String(id), label: `agent${id}`, bpid: "Thing", initScript: `prop x setTo ${x}\nprop y setTo ${y}` }));
  const blueprints = [{ name: "Thing", scriptText: `# BLUEPRINT Thing\n# PROGRAM INIT\n${script}` }];
  const metadata = { top: -100, right: 100, bottom: 100, left: -100, bgcolor: 0x000066 };
  return scratch("test.gemprj", JSON.stringify({ id: "test", label, metadata, rounds: [], blueprints, instances }));
}

const tick = async (page) => Number((await page.textContent("#tick")).replaceAll(",", ""));
const stateAt = (file, ticks, ...options) => JSON.parse(dslc("gemstep", "run", file, "--ticks", ticks, "--json", ...options));

/** Where on the canvas a place on a stage of 200 by 200 is. A rim of 4 is in view too. */
async function positionOf(page, x, y) {
  const { width, height } = await page.locator("#stage").boundingBox();
  const scale = Math.min(width, height) / 208;
  return { x: width / 2 + x * scale, y: height / 2 + y * scale };
}

async function colorAt(page, x, y) {
  const read = ({ x, y }) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(document.getElementById("stage"), -Math.round(x), -Math.round(y));
    return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  return page.evaluate(read, await positionOf(page, x, y));
}

function assertClose(shown, wanted, name) {
  const number = Number(shown.replaceAll(",", ""));
  if (typeof wanted === "number") assert(Math.abs(number - wanted) <= 0.005 + 1e-5 * Math.abs(wanted), `${name} is ${shown}, not ${wanted}`);
  else assert.equal(shown, String(wanted ?? "–"), name);
}

/** Goes through the first agents with the keyboard, and compares each with what `run` gave. */
async function assertShowsState(page, { agents, global }) {
  await page.locator("#stage").dispatchEvent("click", { clientX: -1e5, clientY: -1e5 });
  for (const agent of agents.slice(0, 6)) {
    await page.keyboard.press("n");
    assert.equal(await page.textContent("#agent-name"), agent.name);
    const shown = await facts(page, "agent");
    for (const [name, value] of Object.entries({ x: agent.x, y: agent.y, ...agent.props })) assertClose(shown[name], value, name);
  }
  const shown = await facts(page, "global");
  for (const [name, value] of Object.entries(global)) assertClose(shown[name], value, name);
  const counts = await page.locator(".cast b").allTextContents();
  assert.equal(counts.reduce((sum, count) => sum + Number(count.replaceAll(",", "")), 0), agents.length);
}

for (const file of [BEES, corpus("gemstep/projects/aquatic-2021-09-04.gemprj")]) {
  test(`scrubbing ${path.basename(file)} shows the states that run gives`, async (t) => {
    const page = await replay(t, file, ["--ticks", 600, "--seed", 3]);
    assert.equal(await page.locator("#thinned").count(), 0);
    for (const wanted of [600, 0, 317]) {
      await page.fill("#scrubber", String(wanted));
      assert.equal(await tick(page), wanted);
      await assertShowsState(page, stateAt(file, wanted, "--seed", 3));
    }
  });
}

test("the charts give the figures of the tick on show, and move the scrubber", async (t) => {
  const page = await replay(t, BEES, ["--ticks", 600]);
  const chart = page.locator("figure", { hasText: "Mean energy" });
  await chart.locator(".u-over").click();
  const reached = await tick(page);
  assert(Math.abs(reached - 300) <= 3, String(reached));
  const bees = stateAt(BEES, reached).agents.filter((agent) => agent.blueprint === "Bee");
  assertClose(await chart.locator("b").textContent(), bees.reduce((sum, bee) => sum + bee.props.energy, 0) / bees.length, "the mean");
  assertClose(await page.locator("figure", { hasText: "Population" }).locator("li", { hasText: "Bee" }).locator("b").textContent(), bees.length, "bees");
});

test("a chart of a prop that never changes waits in a list", async (t) => {
  const page = await replay(t, project("addProp legs Number 6", [[0, 0]]), ["--ticks", 0]);
  await page.selectOption("#more-charts", "Mean legs");
  assert.deepEqual(await page.locator("figure b").allTextContents(), ["1", "6"]);
});

test("play runs in real time and stops at the end, and keys step", async (t) => {
  const page = await replay(t, BEES, ["--ticks", 100], { frozen: true });
  await page.keyboard.press("Space");
  await page.clock.runFor(2020);
  assert.equal(await tick(page), 61);
  await page.clock.runFor(3000);
  assert.deepEqual([await tick(page), await page.innerText("#play")], [100, "Play"]);
  for (const [key, wanted] of [[",", 99], [".", 100], [".", 100], ["r", 0], [",", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await tick(page), wanted);
  }
});

test("an agent is drawn where it is, and a click follows it until it is gone", async (t) => {
  const script = "addFeature Population\n# PROGRAM UPDATE\nprop x add 10\nifProp x greaterThan 60 [[\nfeatCall Population removeCharacter\n]]";
  const page = await replay(t, project(script, [[-80, -50], [0, 50]]), ["--ticks", 10]);
  await page.fill("#scrubber", "3");
  assert.deepEqual([await colorAt(page, 0, 50), await colorAt(page, 30, 50)], [[0, 0, 0x66], [0x3d, 0x9d, 0xf2]]);
  await page.click("#stage", { position: await positionOf(page, 30, 50) });
  assert.deepEqual([await page.textContent("#agent-name"), await facts(page, "agent")], ["agent1", { x: "30", y: "50" }]);
  await page.fill("#scrubber", "10");
  assert.equal(await page.textContent("#agent-hint"), "Gone by tick 8.");
});

test("a costume is cut from its sheet, and travels in the page", async (t) => {
  const sheet = render("boilerplate", scratch("sheet.bp", "+S\n"), "png", "--crop", "0,0,2,1");
  const frames = [0, 24].map((x) => ({ frame: { x, y: 0, w: 24, h: 24 }, sourceSize: { w: 24, h: 24 } }));
  scratch("sheet.json", JSON.stringify({ frames, meta: { image: path.basename(sheet) } }));
  const script = "addFeature Costume\nfeatProp Costume costumeName setTo 'sheet.json'\n# PROGRAM UPDATE\nfeatProp Costume currentFrame setTo 1";
  const page = await replay(t, project(script, [[0, 0]]), ["--ticks", 2, "--sprites", path.dirname(sheet)]);
  assert.deepEqual(await colorAt(page, -7, -7), [0x5c, 0xcc, 0x5c]);
  await page.fill("#scrubber", "2");
  assert.deepEqual(await colorAt(page, -7, -7), [0x93, 0x28, 0xbd]);
});

test("a long run is thinned, says so, and stays true to each tick that it keeps", async (t) => {
  // Each agent lives for two ticks and leaves an heir, so many fall between two frames.
  const heir = "ifProp age greaterThan 1 [[\nfeatCall Population createCharacter Thing [[\n]]\nfeatCall Population removeCharacter\n]]";
  const file = project(`addFeature Population\naddProp age Number 0\n# PROGRAM UPDATE\nprop age add 1\n${heir}`, [[0, 0], [9, 9]]);
  const page = await replay(t, file, ["--ticks", 20_001]);
  assert.match(await page.textContent("#thinned"), /one tick in every 4\./);
  for (const [frame, wanted] of [[777, 3108], [4500, 18_000], [4501, 18_004], [5001, 20_001]]) {
    await page.fill("#scrubber", String(frame));
    assert.equal(await tick(page), wanted);
    await assertShowsState(page, stateAt(file, wanted));
  }
});

test("a restless crowd stays under 5 MB", () => {
  const script = "addProp mood Number 0\n# PROGRAM UPDATE\nrandomPos -90 90\nprop mood setToRnd 0 1";
  const file = render("gemstep", project(script, []), "html", "--ticks", 1800, "--spawn", "Thing=400");
  assert(statSync(file).size < 5e6);
  assert.match(readFileSync(file, "utf8"), /id="thinned"[^]*Copyright \(c\) 2022 Leon Sorokin/);
});

test("the page fits a phone, and a tap chooses an agent", async (t) => {
  const page = await replay(t, project("addProp aPropWithAVeryLongNameThatHasNoPlaceToBreakAtAll Number 1", [[50, 50]]), ["--ticks", 5], PHONE);
  await page.tap("#stage", { position: await positionOf(page, 52, 52) });
  assert.equal(await page.textContent("#agent-name"), "agent0");
  await assertFitsWidth(page);
});

test("labels and props stay text, in the page and in the picture", async (t) => {
  const text = MARKUP.replace("]]", "");
  const file = project(`addProp said String '${text}'\naddFeature Graphing\nfeatProp Graphing textProp setTo 'said'`, [[0, 0]], MARKUP);
  const page = await replay(t, file, ["--ticks", 2]);
  await page.keyboard.press("n");
  assert.deepEqual([await page.textContent("h1"), (await facts(page, "agent")).said], [MARKUP, text]);
  const picture = await open(t, render("gemstep", file, "svg", "--ticks", 2));
  await assertSoundSvg(picture);
  assert.equal((await picture.locator("tspan").allTextContents()).join(" "), text);
});
