// The replay: joins a recording to the stage, the scrubber, the inspector and the charts.

import { iconButton, readout } from "../../../../page/src/web/controls.js";
import { create, formatNumber, setFacts, setText } from "../../../../page/src/web/dom.js";
import { element, identify, readData, showText } from "../../../../page/src/web/page.js";
import { Player } from "../../../../page/src/web/player.js";
import { Charts } from "./charts.js";
import { PopulationList } from "./population.js";
import { figureAt, isAlive, lastAtMost, unpack, valueAt } from "./recording.js";
import { STAGE_SPEEDS, StageView, TICKS_A_SECOND } from "./stage.js";

/**
 * @typedef {object} ReplayData
 * @property {import("./stage.js").StageScene} scene
 * @property {import("./figures.js").Area} view
 * @property {import("./sprites.js").SpriteBatch | null} sprites
 * @property {import("./charts.js").Series[]} series
 * @property {string} recording
 */

const { scene, view, sprites, series, ...data } = /** @type {ReplayData} */ (readData());
const toolbar = element("toolbar", HTMLElement);
const scrubber = element("scrubber", HTMLInputElement);
const stage = new StageView(element("screen", HTMLElement), scene, { choose: (id) => choose(id === undefined ? undefined : agents[id]) });
const [recording] = await Promise.all([unpack(data.recording), sprites && stage.sprites.add(sprites)]);
const { ticks, agents } = recording;
const lastTick = ticks[ticks.length - 1];
const columns = recording.series.map((track) => ticks.map((_, frame) => valueAt(track, frame) ?? null));
const charts = new Charts(element("chart-panel", HTMLElement), scene.blueprints, series, { ticks, columns, seek: scrubTo });
const population = new PopulationList(element("population", HTMLElement), scene.blueprints, series, (blueprint) => chooseNext(1, blueprint));
const [counter, time] = [readout("Tick"), create("span", "")];
const choosers = {
  "previous-agent": iconButton("back", "Previous agent", () => chooseNext(-1), { key: "P", repeats: true }),
  "next-agent": iconButton("forward", "Next agent", () => chooseNext(1), { key: "N", repeats: true }),
};
const player = new Player(toolbar, {
  speeds: STAGE_SPEEDS,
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
  const figures = agents.filter((agent) => isAlive(agent, frame)).map((agent) => figureAt(agent, frame));
  stage.show({ view, figures, messages: valueAt(recording.messages, frame) });
  charts.show(frame);
  population.show(columns.map((column) => column[frame]));
  scrubber.valueAsNumber = frame;
  scrubber.setAttribute("aria-valuetext", `tick ${ticks[frame]}`);
  setText(counter.output, formatNumber(ticks[frame]));
  setText(time, `${(ticks[frame] / TICKS_A_SECOND).toFixed(1)} s`);
  setFacts(element("global", HTMLDListElement), factsOf(recording.global));
  showChosen();
}

function showChosen() {
  const panel = element("agent", HTMLDListElement);
  showText("agent-name", chosen?.name ?? "");
  if (!chosen || !isAlive(chosen, frame)) {
    const absence = chosen && (frame < chosen.first ? `Not here until tick ${ticks[chosen.first]}.` : `Gone by tick ${ticks[chosen.end]}.`);
    showText("agent-hint", absence ?? "Click an agent to see its props.");
    setFacts(panel, []);
    return;
  }
  const { x, y, inert } = figureAt(chosen, frame);
  showText("agent-hint", `${scene.blueprints[chosen.blueprint].name}${inert ? ", inert" : ""}`);
  setFacts(panel, [["x", String(x)], ["y", String(y)], ...factsOf(chosen.props)]);
}

/**
 * @param {import("./recording.js").Props} props
 * @returns {[string, string][]}
 */
function factsOf(props) {
  return props.map(([name, track]) => [name, String(valueAt(track, frame) ?? "–")]);
}

/** @param {import("./recording.js").Agent | undefined} agent */
function choose(agent) {
  chosen = agent;
  stage.choose(agent?.id);
  showChosen();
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

toolbar.append(counter.element, time);
element("chooser", HTMLElement).append(...Object.values(choosers));
element("global", HTMLElement).closest("section")?.toggleAttribute("hidden", recording.global.length === 0);
identify({ ...player.parts, ...choosers, stage: stage.canvas, tick: counter.output, time, charts: charts.grid, "more-charts": charts.list });
population.showCostumes(agents.map((agent) => figureAt(agent, agent.first)), stage.sprites);
scrubber.max = String(ticks.length - 1);
scrubber.addEventListener("input", () => scrubTo(ticks[scrubber.valueAsNumber]));
show();
