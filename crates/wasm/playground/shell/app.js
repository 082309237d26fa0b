// Shows the screen that the address names, and takes in the files that the user opens.
//
// After the `#` stands `file=ID`, `example=NAME`, `data=…&name=NAME` for a link that
// carries a file, or for the start screen nothing or `folder=PATH`.

import { Library } from "../storage/library.js";
import { examples } from "./examples.js";
import { browse, listenForDrops } from "./files.js";
import { identify, takeIn } from "./intake.js";
import { unpack } from "./link.js";
import { describe, notify } from "./messages.js";
import { startScreen } from "./start.js";
import { counted } from "./widgets.js";
import { mountWorkbench } from "./workbench.js";

/** @import { Autosave } from "../storage/autosave.js" */

export class App {
  #library = new Library();
  #screen;
  #leaving = new AbortController();
  /** @type {Autosave | undefined} the file on the screen */
  #current;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.#screen = screen;
    addEventListener("hashchange", () => this.show());
    addEventListener("focus", () => this.#current?.catchUp());
    addEventListener("beforeunload", (event) => this.#library.isAtRisk && event.preventDefault());
    listenForDrops((picked) => this.#receive(picked));
  }

  async show() {
    this.#leaving.abort();
    const { signal } = (this.#leaving = new AbortController());
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const place = new URLSearchParams(location.hash.slice(1));
    const autosave = await this.#find(place).catch((error) => notify(describe(error)));
    if (signal.aborted) return;
    this.#current = autosave ?? undefined;
    if (autosave) return this.#showFile(autosave, signal);

    const start = await startScreen(this.#library, { browse: this.#browse, folder: place.get("folder") });
    if (signal.aborted) return;
    document.title = "dslc playground";
    this.#screen.replaceChildren(start);
  }

  /** @param {URLSearchParams} place */
  async #find(place) {
    const [id, example] = ["file", "example"].map((key) => place.get(key));
    if (id) return (await this.#library.open(id)) ?? refuse("That file is not kept in this browser. To send one to somebody, use Share.");
    if (!example) {
      const linked = await unpack(location.hash.slice(1));
      return linked && this.#library.draft(identify(linked.name, linked.bytes));
    }
    const { text } = (await examples()).find((each) => each.name === example) ?? refuse("There is no such example.");
    return this.#library.draft(identify(example, text));
  }

  /**
   * @param {Autosave} autosave
   * @param {AbortSignal} signal
   */
  #showFile(autosave, signal) {
    const follow = () => history.replaceState(null, "", `#file=${autosave.id}`);
    autosave.addEventListener("status", follow, { signal });
    autosave.addEventListener("fork", follow, { signal });
    autosave.addEventListener("fork", () => notify("Another tab has changed this file, so you now have a copy. Both are kept."), { signal });
    const open = (/** @type {string} */ name, /** @type {string} */ text) => this.#receive([{ path: name, file: new File([text], name) }]);
    mountWorkbench(this.#screen, autosave, { open, browse: this.#browse, signal });
  }

  #browse = async (/** @type {"files" | "folder"} */ kind) => this.#receive(await browse(kind));

  /** @param {import("./files.js").PickedFile[]} picked */
  async #receive(picked) {
    if (picked.length === 0) return;
    const { files, sprites, faults } = await takeIn(picked);
    const open = this.#current?.file;
    if (faults.length > 0) notify(faults[0] + (faults.length > 1 ? ` Nor can ${counted(faults.length - 1, "other")}.` : ""));
    if (files.length > 0) {
      const [first] = await this.#library.add(files);
      this.#go(files.length === 1 ? { file: first.id } : { folder: first.folder });
    } else if (sprites.size > 0 && open?.language === "gemstep") {
      open.sprites = new Map([...open.sprites, ...sprites]);
      notify(`Added ${counted(sprites.size, "sprite")}.`);
    } else if (faults.length === 0) {
      notify(sprites.size > 0 ? "Open a GEMSTEP project first, and then add its sprites." : "There is nothing here to open. Try a .gemprj, .gemscript, .bp, .gcg or .json file.");
    }
  }

  /** @param {Record<string, string>} place */
  #go(place) {
    history.pushState(null, "", `#${new URLSearchParams(place)}`);
    this.show();
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new Error(message);
}
