// Joins the palette, the tools and the selection to a view, and says what the chosen tool does.

import { create, setText } from "../../../page/src/web/dom.js";
import { Palette } from "./palette.js";
import { Selection } from "./selection.js";
import { Outline } from "./shapes.js";
import { box, glue, pen } from "./tools.js";

/** @import { Tool } from "../../../boilerplate/src/render/web/input.js" */
/** @import { SceneData } from "../../../boilerplate/src/render/web/scene.js" */
/** @import { WorldView } from "../../../boilerplate/src/render/web/view.js" */

const HINTS = {
  work: "Press buttons and drag shuttles",
  paint: "Two fingers or the middle button pan",
  select: "Drag out a rectangle",
  glue: "Drag from one shuttle cell to the next to join them",
  unglue: "Drag from one shuttle cell to the next to part them",
  selected: "Drag the selection to move it",
  pasting: "Click where the cells should go",
};

export class Editing {
  hint = create("p", "world-hint");
  /** @type {SceneData} the one on show */
  scene;
  #outline = new Outline();
  #world;
  #view;

  /**
   * @param {import("../pane.js").PaneContext} context
   * @param {{ world: import("./world.js").LiveWorld, view: WorldView, scene: SceneData, swatches: import("dslc/boilerplate").Swatch[] }} parts
   */
  constructor({ host, signal, notify }, { world, view, scene, swatches }) {
    this.#world = world;
    this.#view = view;
    this.scene = scene;
    this.selection = new Selection(world, notify, () => this.#selected());
    this.palette = new Palette(scene, swatches, this.selection.pasteButton, () => this.#chosen());
    view.overlay.append(this.selection.shapes, this.#outline.element);
    this.selection.follow(view.camera.middleCell);

    // The view keeps Escape to itself, so this listens on the way down.
    host.addEventListener("keydown", (event) => this.#key(event), { signal, capture: true });
    const paste = (/** @type {ClipboardEvent} */ event) => {
      if (!host.contains(document.activeElement)) return;
      event.preventDefault();
      this.selection.paste(event.clipboardData?.getData("text/plain"));
    };
    document.addEventListener("paste", paste, { signal });
  }

  #chosen() {
    const { choice } = this.palette;
    if (choice.tool !== "select") this.selection.select(undefined);
    this.#view.useTool(this.#tool(choice));
    this.#showHint();
  }

  #selected() {
    const { state } = this.selection;
    if (state === "pasting" || (state === "none" && this.selection.element.contains(document.activeElement))) this.#view.canvas.focus();
    // The tool changes once the stroke that selected is over.
    if (state !== "none" && this.palette.choice.tool !== "select") queueMicrotask(() => this.palette.choose({ tool: "select" }));
    this.#showHint();
  }

  #showHint() {
    const { state } = this.selection;
    setText(this.hint, HINTS[state === "none" ? this.palette.choice.tool : state]);
  }

  /**
   * @param {import("./palette.js").Choice} choice
   * @returns {Tool | undefined}
   */
  #tool({ tool, brush, fills }) {
    if (tool === "work") return undefined;
    /** @type {Tool} */
    const select = (place, event) => this.selection.stroke(place, event);
    const paint = fills ? box(this.#world, brush, this.#outline) : pen(this.#world, brush);
    const chosen = { select, paint, glue: glue(this.#world, true), unglue: glue(this.#world, false) }[tool];
    return (place, event) => (event.shiftKey ? select : chosen)(place, event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.target instanceof HTMLSelectElement) return;
    const { selection } = this;
    const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key.toLowerCase()}`;
    if (key === "escape") return selection.select(undefined);
    if (key === "Ctrl+a") selection.select(this.scene.bounds);
    else if (selection.state !== "selected") return;
    else if (key === "Ctrl+c") selection.copy();
    else if (key === "Ctrl+x") selection.cut();
    else if (key === "backspace") selection.delete();
    else return;
    event.preventDefault();
  }
}
