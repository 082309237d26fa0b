// The live page of a world: joins the compiled machine to the view and the controls.

import { readout } from "../../../../page/src/web/controls.js";
import { create, formatNumber, setFacts, setText } from "../../../../page/src/web/dom.js";
import { element, identify, readData } from "../../../../page/src/web/page.js";
import { Player } from "../../../../page/src/web/player.js";
import { worldLegend } from "./panels.js";
import { Runner } from "./runner.js";
import { WORLD_SPEEDS, WorldView } from "./view.js";

/**
 * @typedef {object} PageData
 * @property {import("./scene.js").SceneData} scene
 * @property {Omit<import("./scene.js").Frame, "pressures">} start
 * @property {import("./camera.js").Area | null} crop
 */

/** How long one frame may spend on steps. */
const STEPPING_MILLISECONDS = 8;

const { scene, start, crop } = /** @type {PageData} */ (readData());
const runner = new Runner(Reflect.get(globalThis, "machine"), scene, start);
const toolbar = element("toolbar", HTMLElement);
const panel = element("cell", HTMLDListElement);
const counter = readout("Step");

const player = new Player(toolbar, {
  speeds: WORLD_SPEEDS,
  speed: 5,
  advance: (steps) => change(() => runner.advance(steps, STEPPING_MILLISECONDS)),
  forward: () => change(() => runner.advance(1, STEPPING_MILLISECONDS)),
  reset: () => {
    view.drop();
    change(() => runner.reset());
  },
});

const view = new WorldView(element("screen", HTMLElement), scene, runner.frame(), {
  press: (button, down) => change(() => runner.press(button, down)),
  hold: (shuttle, state) => change(() => runner.hold(shuttle, state)),
  release: () => runner.release(),
  drawn: ({ facts, cursor }) => {
    panel.setAttribute("aria-live", cursor && !player.playing ? "polite" : "off");
    setFacts(panel, facts);
  },
});

/** @param {() => void} action changes the world */
function change(action) {
  action();
  const frame = runner.frame();
  view.show(frame);
  setText(counter.output, formatNumber(frame.step));
}

toolbar.append(create("div", "button-group", ...Object.values(view.zoomButtons)), counter.element);
element("legend", HTMLElement).append(worldLegend(scene));
identify({ ...player.parts, ...view.zoomButtons, world: view.canvas, cursor: view.outline, step: counter.output });
if (crop) view.fit(crop);
setText(counter.output, formatNumber(start.step));
