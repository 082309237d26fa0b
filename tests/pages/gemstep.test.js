import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { MARKUP, PHONE, assertFitsWidth, assertSoundSvg, blankPage, corpus, dslc, example, facts, open, render, scratch, swipe } from "./harness.js";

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

/** The rows of the canvas that have a pixel of about this colour. */
function rowsOf(page, color, tolerance = 0) {
  return page.locator("#stage").evaluate((canvas, [color, tolerance]) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const rows = new Set();
    for (let at = 0; at < data.length; at += 4) {
      if (color.every((part, index) => Math.abs(data[at + index] - part) <= tolerance)) rows.add(Math.floor(at / 4 / canvas.width));
    }
    return [...rows];
  }, [color, tolerance]);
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
  const total = async (part) => (await page.locator(`.population ${part}`).allTextContents()).reduce((sum, count) => sum + Number(count.replace(/\D/g, "")), 0);
  const inert = agents.filter((agent) => agent.inert).length;
  assert.deepEqual([await total("b"), await total("small")], [agents.length - inert, inert]);
}

for (const file of [BEES, corpus("gemstep/projects/aquatic-2021-09-04.gemprj")]) {
  test(`scrubbing ${path.basename(file)} shows the states that run gives`, async (t) => {
    const page = await replay(t, file, ["--ticks", 600, "--seed", 3, "--sprite-size", 32]);
    assert.equal(await page.locator("#thinned").count(), 0);
    for (const wanted of [600, 0, 317]) {
      await page.fill("#scrubber", String(wanted));
      assert.equal(await tick(page), wanted);
      await assertShowsState(page, stateAt(file, wanted, "--seed", 3, "--sprite-size", 32));
    }
  });
}

test("the charts give the figures of the tick on show, and move the scrubber", async (t) => {
  const page = await replay(t, BEES, ["--ticks", 600]);
  const chart = page.locator("figure", { hasText: "Mean energy" });
  await chart.locator(".u-over").click();
  const reached = await tick(page);
  assert(Math.abs(reached - 300) <= 3, String(reached));
  const bees = stateAt(BEES, reached).agents.filter((agent) => agent.blueprint === "Bee" && !agent.inert);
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
  const script = "addFeature Costume\nfeatProp Costume costumeName setTo 'sheet.json'\nfeatProp Costume currentFrame setMax 1\n# PROGRAM UPDATE\nfeatProp Costume currentFrame setTo 1";
  const page = await replay(t, project(script, [[0, 0]]), ["--ticks", 2, "--sprites", path.dirname(sheet)]);
  assert.deepEqual(await colorAt(page, -7, -7), [0x5c, 0xcc, 0x5c]);
  await page.fill("#scrubber", "2");
  assert.deepEqual(await colorAt(page, -7, -7), [0x93, 0x28, 0xbd]);
});

test("rotated and trimmed frames of a sheet are drawn upright and in place, in the page and the picture", async (t) => {
  const options = [corpus("gemstep/app/pictures/sheet.gemprj"), ["--ticks", 1, "--sprites", corpus("gemstep/app/sprites")]];
  const svg = readFileSync(render("gemstep", options[0], "svg", ...options[1]), "base64");
  const page = await replay(t, ...options);
  await page.fill("#scrubber", "1");
  // The picture has the view of 416 in 720 pixels, from 24,80.
  const inPicture = ([svg, x, y]) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${svg}` });
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    return image.decode().then(() => {
      copy.drawImage(image, -Math.round(384 + (x * 720) / 416), -Math.round(440 + (y * 720) / 416));
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });
  };
  const colors = [];
  for (const [x, y] of [[-150, -20], [-150, 20], [-50, -20], [-50, 20], [160, -60], [100, 0], [0, 150]]) {
    colors.push(await colorAt(page, x / 2, y / 2));
    assert.deepEqual(await page.evaluate(inPicture, [svg, x, y]), colors.at(-1));
  }
  const [red, blue, ground] = [[255, 0, 0], [0, 0, 255], colors[6]];
  assert.deepEqual([...colors.slice(0, 4), colors[5]], [red, red, blue, blue, ground]);
  assert.notDeepEqual(colors[4], ground);
});

test("a JPEG costume is drawn", async (t) => {
  const url = await (await blankPage(t, [])).evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" }).fillRect(0, 0, 32, 32);
    return canvas.toDataURL("image/jpeg");
  });
  const folder = path.dirname(scratch("snow.jpg", Buffer.from(url.split(",")[1], "base64")));
  const page = await replay(t, project("addFeature Costume\nfeatProp Costume costumeName setTo 'snow.jpg'", [[0, 0]]), ["--ticks", 1, "--sprites", folder]);
  assert.deepEqual(await colorAt(page, 14, 14), [255, 255, 255]);
});

/** A body of 80 by 80, with no picture. */
const TILE = "addFeature Costume\nfeatProp Costume costumeName setTo 'tile.png'\naddFeature Graphing";
const tileOptions = (ticks) => ["--ticks", ticks, "--sprite-size", 80];

test("a meter stands where setMeterPosition puts it", async (t) => {
  for (const [position, x] of [["outside-left", -50], ["inside-left", -30], ["middle", 0], ["inside-right", 30], ["outside-right", 50]]) {
    const meter = `featProp Graphing meter setTo 1\nfeatProp Graphing meterColor setTo 65280\nfeatCall Graphing setMeterPosition '${position}'`;
    const page = await replay(t, project(`${TILE}\n${meter}`, [[0, 0]]), tileOptions(0));
    assert.deepEqual(await colorAt(page, x, 35), [0, 255, 0], position);
  }
});

test("a label is clear of its agent, and the ring of its label", async (t) => {
  const page = await replay(t, project(`${TILE}\nfeatProp Graphing text setTo 'HHHHHHHHHH'`, [[0, 0]]), tileOptions(0));
  const letters = () => rowsOf(page, [255, 255, 255]);
  const before = await letters();
  assert(before[0] > (await positionOf(page, 0, 49)).y);
  await page.keyboard.press("n");
  assert.deepEqual(await letters(), before);
  assert((await rowsOf(page, [0xff, 0xd4, 0x3b])).at(-1) > before.at(-1) + 4);
});

test("a project's graph grows as the run goes on", async (t) => {
  const graph = "featProp Graphing graphProp setTo 'level'\nfeatProp Graphing isLargeGraphic setTo true\nfeatProp Graphing graphMaxY setTo 200";
  const file = project(`addProp level Number 0\naddFeature Graphing\n${graph}\n# PROGRAM UPDATE\nprop level add 1`, [[0, 40]]);
  const page = await replay(t, file, ["--ticks", 190]);
  const tops = [];
  for (const wanted of ["100", "190"]) {
    await page.fill("#scrubber", wanted);
    tops.push((await rowsOf(page, [255, 255, 0], 60))[0]);
  }
  // The last points are those of about ticks 90 and 180.
  for (const [at, y] of [-2, -44].entries()) assert(Math.abs(tops[at] - (await positionOf(page, 0, y)).y) < 8, String(tops));
  assert.match(readFileSync(render("gemstep", file, "svg", "--ticks", 190), "utf8"), /<polyline points="-50,/);
});

test("a watcher's cone is drawn ahead of it", async (t) => {
  const script = `${TILE}\naddFeature Movement\naddFeature Vision\nfeatProp Vision viewDistance setTo 150\nfeatCall Vision monitor Thing`;
  const page = await replay(t, project(script, [[-60, -50], [-60, 50]]), tileOptions(3));
  await page.fill("#scrubber", "3");
  assert.notDeepEqual(await colorAt(page, 40, -50), [0, 0, 0x66]);
  assert.deepEqual(await colorAt(page, 0, -90), [0, 0, 0x66]);
});

test("messages show from their tick on, stay text, and can be closed", async (t) => {
  const text = MARKUP.replace("]]", "");
  const say = `ifProp age equal 5 [[\nfeatCall Graphing showMessage '${text}'\nfeatCall Graphing showMessage 'Well done'\n]]`;
  const file = project(`addProp age Number 0\naddFeature Graphing\n# PROGRAM UPDATE\nprop age add 1\n${say}`, [[0, 0], [9, 9]]);
  const page = await replay(t, file, ["--ticks", 10]);
  const box = page.locator(".stage-messages");
  assert(await box.isHidden());
  await page.fill("#scrubber", "7");
  assert.deepEqual(await box.locator("p").allTextContents(), [text, "Well done"]);
  await box.locator("button").click();
  await page.keyboard.press(".");
  assert(await box.isHidden());
  assert.match(readFileSync(render("gemstep", file, "svg", "--ticks", 10), "utf8"), />Well done</);
});

const chartTitles = (page) => page.locator("figure h3").allTextContents();

test("charts open on what the project shows, and close into the list", async (t) => {
  const props = ["work", "energy", "tmp"].map((name) => `addProp ${name} Number 0`).join("\n");
  const update = "# PROGRAM UPDATE\nprop work add 1\nprop energy add 1\nprop tmp add 1";
  assert.deepEqual(await chartTitles(await replay(t, project(`${props}\n${update}`, [[0, 0]]), ["--ticks", 5])), ["Mean work", "Mean energy", "Population"]);
  const page = await replay(t, project(`${props}\naddFeature Graphing\nfeatProp Graphing meterProp setTo 'energy'\n${update}`, [[0, 0]]), ["--ticks", 5]);
  assert.deepEqual(await chartTitles(page), ["Mean energy", "Population"]);
  await page.getByLabel("Close Population").click();
  assert.deepEqual(await chartTitles(page), ["Mean energy"]);
  await page.focus("#more-charts");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await chartTitles(page), ["Mean energy", "Population"]);
});

test("a chart keeps the lines that never change, and long lists do not scroll", async (t) => {
  const blueprints = Array.from({ length: 20 }, (_, at) => ({ name: `B${at}`, scriptText: `# BLUEPRINT B${at}\n# PROGRAM INIT\naddFeature Population` }));
  blueprints[0].scriptText += "\n# PROGRAM UPDATE\nfeatCall Population removeCharacter";
  const instances = blueprints.map(({ name }, id) => ({ id: String(id), label: name, bpid: name, initScript: "" }));
  const page = await replay(t, scratch("many.gemprj", JSON.stringify({ blueprints, instances })), ["--ticks", 5]);
  assert.equal(await page.locator("figure", { hasText: "Population" }).locator("li").count(), 20);
  assert.deepEqual(await page.$$eval("aside *", (parts) => parts.filter((part) => part.scrollHeight > part.clientHeight + 1 && part.clientHeight > 0).map((part) => part.tagName)), []);
});

test("a chart has room for the labels of its axes", async (t) => {
  const page = await replay(t, project("addProp mass Number -123456\n# PROGRAM UPDATE\nprop mass sub 0.0001", [[0, 0]]), ["--ticks", 1000]);
  const inkAtEdges = await page.locator("figure", { hasText: "Mean mass" }).locator("canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas, 0, 0);
    return [[0, 0, 1, height], [width - 1, 0, 1, height], [0, 0, width, 1], [0, 0, 40, height]].map((edge) => copy.getImageData(...edge).data.some(Boolean));
  });
  assert.deepEqual(inkAtEdges, [false, false, false, true]);
});

test("a finger scrolls past a chart, and scrubs it sideways or with a tap", async (t) => {
  const page = await replay(t, BEES, ["--ticks", 600], PHONE);
  const chart = page.locator(".u-over").first();
  const middle = async () => {
    await chart.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await chart.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await chart.tap();
  assert(Math.abs((await tick(page)) - 300) < 10);
  let [x, y] = await middle();
  await swipe(page, [0, 30, 60].map((along) => [x + along, y]));
  const reached = await tick(page);
  assert(reached > 400);
  [x, y] = await middle();
  await swipe(page, [0, 4, 20, 60].map((along) => [x - 50 + along / 10, y + along]));
  assert.equal(await tick(page), reached);
});

test("a stage and its charts mount anywhere, follow a run, let pointers drag agents, and unmount", async (t) => {
  const page = await blankPage(t, ["gemstep/src/render/web/stage.css", "gemstep/src/render/vendor/uplot/uPlot.min.css"]);
  await page.evaluate(async () => {
    const [{ StageView }, { Charts }] = await Promise.all(["stage", "charts"].map((name) => globalThis.load(`gemstep/src/render/web/${name}.js`)));
    const hosts = [200, 400].map((side) => document.body.appendChild(Object.assign(document.createElement("div"), { style: `width: ${side}px; height: ${side}px` })));
    const area = { left: -100, top: -100, width: 200, height: 200 };
    const blueprints = [{ name: "Ant", color: "#f00", shape: "M-.5-.5h1v1h-1z" }];
    const heard = [];
    const grab = (ids) => ({ move: ({ x }) => heard.push([ids, x]), end: () => heard.push("end") });
    const stage = new StageView(hosts[0], { stage: area, color: "#000", blueprints }, { choose: () => {}, grab });
    const charts = new Charts(hosts[1], blueprints, [{ kind: "population", blueprint: 0, isFeatured: false }]);
    stage.show({ view: area, figures: [{ id: 7, blueprint: 0, x: 0, y: 0, width: 20, height: 20 }] });
    for (const tick of [0, 1, 2]) charts.append(tick, [10 + tick]);
    Object.assign(globalThis, { heard, mounted: [stage, charts] });
  });
  await page.mouse.move(108, 108);
  await page.mouse.down();
  await page.mouse.move(158, 108);
  await page.mouse.up();
  assert.deepEqual([await page.evaluate(() => globalThis.heard), await page.textContent("figure b")], [[[[7], 50], "end"], "12"]);
  await page.evaluate(() => globalThis.mounted.forEach((part) => part.unmount()));
  assert.equal(await page.locator("body > div > *").count(), 0);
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
  assert.equal((await picture.locator("svg svg tspan").allTextContents()).join(" "), text);
});
