// The replay: joins a recording to the stage, the scrubber, the inspector and the charts.

import { iconButton, readout } from "../../../../page/src/web/controls.js";
import { contextOf, create, formatNumber, keepSharp, setFacts } from "../../../../page/src/web/dom.js";
import { element, identify, readData, showText } from "../../../../page/src/web/page.js";
import { Player } from "../../../../page/src/web/player.js";
import { Charts } from "./charts.js";
import { figureAt, isAlive, lastAtMost, unpack, valueAt } from "./recording.js";
import { Sprites } from "./sprites.js";
import { Stage } from "./stage.js";

/**
 * @typedef {object} ReplayData
 * @property {import("./stage.js").Floor} floor
 * @property {import("./stage.js").Blueprint[]} blueprints
 * @property {string[]} images
 * @property {import("./sprites.js").Pose[]} poses
 * @property {string} recording
 */

const TICKS_A_SECOND = 30;
const BADGE_PIXELS = 48;

const data = /** @type {ReplayData} */ (readData());
const [recording, sprites] = await Promise.all([unpack(data.recording), Sprites.load(data.images, data.poses)]);
const { ticks, agents } = recording;
const lastTick = ticks[ticks.length - 1];
const canvas = element("stage", HTMLCanvasElement);
const scrubber = element("scrubber", HTMLInputElement);
const stage = new Stage(canvas, data.floor, data.blueprints, sprites);
const charts = new Charts(recording, data.blueprints, scrubTo);
const player = new Player(element("toolbar", HTMLElement), {
  speeds: [[3, "0.1×"], [15, "0.5×"], [30, "1×"], [60, "2×"], [150, "5×"], [600, "20×"]],
  speed: TICKS_A_SECOND,
  advance: (steps) => {
    seek(tick === lastTick ? ticks[0] : tick + steps);
    if (tick === lastTick) player.pause();
  },
  back: () => seek(ticks[frame - 1] ?? ticks[0]),
  forward: () => seek(ticks[frame + 1] ?? lastTick),
  reset: () => seek(ticks[0]),
});
/** Where play has got to. In a thinned recording it can lie between frames. */
let tick = ticks[0];
let frame = 0;
/** @type {import("./recording.js").Agent | undefined} */
let chosen;

/** @param {number} wanted a tick */
function seek(wanted) {
  tick = Math.min(Math.max(wanted, ticks[0]), lastTick);
  const before = frame;
  frame = lastAtMost(ticks, tick);
  if (frame !== before) show();
}

/** @param {number} wanted a tick */
function scrubTo(wanted) {
  player.pause();
  seek(wanted);
}

function show() {
  stage.draw(agents, frame, chosen);
  charts.show(frame);
  scrubber.valueAsNumber = frame;
  scrubber.setAttribute("aria-valuetext", `tick ${ticks[frame]}`);
  showText("tick", formatNumber(ticks[frame]));
  showText("time", `${(ticks[frame] / TICKS_A_SECOND).toFixed(1)} s`);
  for (const { blueprint, prop, track } of recording.series) {
    if (prop === null) showText(`count-${blueprint}`, formatNumber(Number(valueAt(track, frame))));
  }
  setFacts(element("global", HTMLDListElement), factsOf(recording.global));
  element("global", HTMLElement).closest("section")?.toggleAttribute("hidden", recording.global.length === 0);
  showChosen();
}

function showChosen() {
  showText("agent-name", chosen?.name ?? "");
  if (!chosen || !isAlive(chosen, frame)) {
    const absence = chosen && (frame < chosen.first ? `Not here until tick ${ticks[chosen.first]}.` : `Gone by tick ${ticks[chosen.end]}.`);
    showText("agent-hint", absence ?? "Click an agent to see its props.");
    setFacts(element("agent", HTMLDListElement), []);
    return;
  }
  const { x, y, inert } = figureAt(chosen, frame);
  showText("agent-hint", `${data.blueprints[chosen.blueprint].name}${inert ? ", inert" : ""}`);
  setFacts(element("agent", HTMLDListElement), [["x", String(x)], ["y", String(y)], ...factsOf(chosen.props)]);
}

/**
 * @param {[string, import("./recording.js").Track][]} props
 * @returns {[string, string][]}
 */
function factsOf(props) {
  return props.map(([name, track]) => [name, String(valueAt(track, frame) ?? "–")]);
}

/** @param {import("./recording.js").Agent | undefined} agent */
function choose(agent) {
  chosen = agent;
  show();
}

/**
 * Chooses the living agent after or before the chosen one.
 * @param {1 | -1} way
 * @param {number} [blueprint] to stay within
 */
function chooseNext(way, blueprint) {
  const living = agents.filter((agent) => isAlive(agent, frame) && (blueprint ?? agent.blueprint) === agent.blueprint);
  const at = chosen ? living.indexOf(chosen) : -1;
  choose(living.at(at < 0 ? Math.min(way, 0) : (at + way) % living.length));
}

/** Puts a sprite in place of the shape of each blueprint that has one. */
function showCostumes() {
  const shown = new Set();
  for (const { blueprint, figure } of agents) {
    const picture = !shown.has(blueprint) && sprites.picture(Number(figure.pose?.[1][0] ?? -1), "");
    if (!picture) continue;
    shown.add(blueprint);
    const scale = BADGE_PIXELS / Math.max(picture.width, picture.height);
    const badge = Object.assign(create("canvas", ""), { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
    contextOf(badge).drawImage(picture, 0, 0, badge.width, badge.height);
    element(`badge-${blueprint}`, SVGElement).replaceWith(badge);
  }
}

showCostumes();
scrubber.max = String(ticks.length - 1);
scrubber.addEventListener("input", () => scrubTo(ticks[scrubber.valueAsNumber]));
canvas.addEventListener("click", (event) => choose(stage.agentAt(event)));
canvas.addEventListener("pointermove", (event) => (canvas.style.cursor = stage.agentAt(event) ? "pointer" : ""));
const [counter, time] = [readout("Tick"), create("span", "")];
const choosers = {
  "previous-agent": iconButton("back", "Previous agent", () => chooseNext(-1), { key: "P", repeats: true }),
  "next-agent": iconButton("forward", "Next agent", () => chooseNext(1), { key: "N", repeats: true }),
};
element("toolbar", HTMLElement).append(counter.element, time);
element("chooser", HTMLElement).append(...Object.values(choosers));
identify({ ...player.parts, ...choosers, tick: counter.output, time });
data.blueprints.forEach((_, blueprint) => element(`blueprint-${blueprint}`, HTMLElement).addEventListener("click", () => chooseNext(1, blueprint)));
keepSharp(canvas, show);
show();
