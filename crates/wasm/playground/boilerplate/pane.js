// A world that is edited while it runs, beside its text.

import { WORLD_SPEEDS, WorldView } from "../../../boilerplate/src/render/web/view.js";
import { readout } from "../../../page/src/web/controls.js";
import { create, formatNumber, setText, withAttributes } from "../../../page/src/web/dom.js";
import { Player } from "../../../page/src/web/player.js";
import { prose } from "../shell/messages.js";
import { button } from "../shell/widgets.js";
import { Editing } from "./editing.js";
import { offerCopy, offerExport } from "./files.js";
import { Inspector } from "./inspector.js";
import { LiveWorld } from "./world.js";

/** @import { Area, Rules, Swatch } from "dslc/boilerplate" */
/** @import { SceneData } from "../../../boilerplate/src/render/web/scene.js" */
/** @import { PaneContext } from "../pane.js" */
/** @import { Report } from "./service.js" */

export const label = "World";
export const share = 0.68;

/** The fewest cells that a world opens on, so that a small one has room to grow. */
const LEAST_VIEW = { width: 22, height: 12 };

/** @type {{ area: Area, choice: import("./palette.js").Choice } | undefined} how the user left a file for its copy */
let handedOver;

/** @param {PaneContext} context */
export async function mount(context) {
  await new WorldPane(context).start();
}

class WorldPane {
  #screen = create("div", "world-screen");
  #fault = withAttributes(create("p", "world-fault"), { role: "status" });
  #inspector = new Inspector();
  #status = create("div", "world-status", this.#inspector.element);
  #toolbar = create("div", "toolbar");
  #zoom = create("div", "button-group");
  #counter = readout("Step");
  #rules = withAttributes(create("select", "", new Option("Classic rules", "classic"), new Option("Steam rules", "steam")), { "aria-label": "Rules" });
  #rulesInForce = "classic";
  /** @type {Swatch[]} */
  #swatches = [];
  /** @type {{ view: WorldView, editing: Editing } | undefined} these come with the first text that runs */
  #parts;
  #context;
  #world;
  #player;

  /** @param {PaneContext} context */
  constructor(context) {
    this.#context = context;
    this.#world = new LiveWorld(context, {
      show: (report) => this.#show(report),
      halted: (fault) => this.#fault.replaceChildren(...(fault ? prose(`The world cannot run. ${fault}`) : [])),
      shifted: (shift) => this.#shifted(shift),
      refusal: (refusal) => offerCopy(context, refusal, () => this.#handOver()),
    });
    this.#player = new Player(this.#toolbar, {
      speeds: WORLD_SPEEDS,
      speed: 5,
      advance: (steps) => this.#world.play(steps),
      forward: () => this.#world.step(),
      reset: () => {
        this.#parts?.view.drop();
        this.#world.reload();
      },
    });
    this.#rules.addEventListener("change", () => this.#changeRules());
    const exportButton = button("Export", () => offerExport(context), { icon: "file", className: "world-export", title: "Save in another form, or as a picture" });
    this.#toolbar.append(this.#zoom, this.#rules, exportButton);
    this.#status.append(this.#counter.element);
    this.#screen.append(this.#fault);
    context.host.append(create("div", "world-pane", this.#screen, this.#status, this.#toolbar));
    context.signal.addEventListener("abort", () => {
      this.#player.unmount();
      this.#parts?.view.unmount();
    });
  }

  async start() {
    this.#swatches = await this.#world.channel.call("palette");
    await this.#world.reload();
    if (!this.#context.signal.aborted && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#player.play();
  }

  /** @param {Report} report */
  #show({ scene, frame, rules, why }) {
    this.#inspector.explain(why);
    if (!scene) {
      this.#parts?.view.show(frame);
    } else if (this.#parts) {
      this.#parts.editing.scene = scene;
      this.#parts.view.replaceScene(scene, frame);
    } else {
      this.#parts = this.#build(scene, frame);
    }
    setText(this.#counter.output, formatNumber(frame.step));
    if (scene) this.#rules.value = this.#rulesInForce = rules;
  }

  async #changeRules() {
    await this.#world.edit({ kind: "rules", rules: /** @type {Rules} */ (this.#rules.value) });
    this.#rules.value = this.#rulesInForce;
  }

  /**
   * @param {SceneData} scene
   * @param {Report["frame"]} frame
   */
  #build(scene, frame) {
    const world = this.#world;
    const view = new WorldView(this.#screen, scene, frame, {
      press: (button, down) => world.press(button, down),
      hold: (shuttle, state) => world.hold(shuttle, state),
      release: () => world.hold(),
      drawn: (drawn) => this.#drawn(drawn),
    });
    view.canvas.setAttribute("aria-label", "The world. Arrow keys move the cursor, and Enter uses the chosen tool there.");
    view.overlay.append(this.#inspector.shapes);
    const editing = new Editing(this.#context, { world, view, scene, swatches: this.#swatches });
    this.#screen.before(editing.palette.element);
    this.#screen.append(editing.selection.element);
    this.#inspector.element.after(editing.hint);
    this.#zoom.append(...Object.values(view.zoomButtons));
    editing.palette.choose(handedOver?.choice ?? {});
    view.fit(handedOver?.area ?? withRoom(scene.bounds));
    handedOver = undefined;
    return { view, editing };
  }

  /** @param {WorldView} view */
  #drawn(view) {
    const selection = this.#parts?.editing.selection;
    selection?.follow(view.cursor ?? view.camera.middleCell);
    this.#world.point(selection?.state === "pasting" ? undefined : view.cursor);
    this.#inspector.element.setAttribute("aria-live", this.#player.playing ? "off" : "polite");
    this.#inspector.describe(view);
  }

  /** @param {{ dx: number, dy: number }} shift */
  #shifted(shift) {
    this.#parts?.view.shift(shift);
    this.#parts?.editing.selection.shift(shift);
  }

  #handOver() {
    if (!this.#parts) return;
    const { view, editing } = this.#parts;
    handedOver = { area: view.camera.area, choice: editing.palette.choice };
  }
}

/** @param {Area} area */
function withRoom(area) {
  const [width, height] = [Math.max(area.width, LEAST_VIEW.width), Math.max(area.height, LEAST_VIEW.height)];
  return { x: area.x - (width - area.width) / 2, y: area.y - (height - area.height) / 2, width, height };
}
