// The screen of an open file: joins the bar, the editor and the language's pane.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { listenForShortcuts } from "../../../page/src/web/shortcuts.js";
import { Editor } from "../editor/editor.js";
import { PANES } from "../pane.js";
import { bar, save } from "./bar.js";
import { choose, download } from "./files.js";
import { notify } from "./messages.js";
import { Split } from "./split.js";
import { button, counted } from "./widgets.js";

/** A file that goes with another, and does not run by itself. */
const INPUTS_FILE = /inputs$/i;

/**
 * @param {HTMLElement} screen
 * @param {import("../storage/autosave.js").Autosave} autosave
 * @param {{ open(name: string, text: string): void, browse(kind: "folder"): void, signal: AbortSignal }} options
 */
export function mountWorkbench(screen, autosave, { open, browse, signal }) {
  const { file } = autosave;
  const pane = PANES[file.language];
  const editor = new Editor(file, signal);
  const host = withAttributes(create("section", "pane"), { tabindex: -1, "aria-label": pane.label });
  const split = new Split(editor.element, host, { ...pane, signal });
  const tools = file.language === "gemstep" ? [spritesButton(file, browse, signal)] : [];
  screen.replaceChildren(create("div", `workbench ${file.language}`, bar(autosave, { layout: split.tabs.element, tools, signal }), split.element));
  addEventListener("keydown", (event) => followShortcut(event, autosave), { signal });

  if (INPUTS_FILE.test(file.name)) {
    split.show("text");
    split.tabs.element.hidden = true;
    return;
  }
  listenForShortcuts(host, signal);
  host.focus();
  pane.mount({
    host,
    file,
    signal,
    report: (faults) => editor.report(faults),
    reveal: (range) => {
      split.showText();
      editor.reveal(range);
    },
    save: download,
    pick: async (accept) => (await choose({ accept }))[0],
    chooseSprites: () => browse("folder"),
    open,
    notify,
  });
}

/**
 * @param {import("../document.js").OpenDocument} file
 * @param {(kind: "folder") => void} browse
 * @param {AbortSignal} signal
 */
function spritesButton(file, browse, signal) {
  const made = button("", () => browse("folder"), { icon: "folder", className: "quiet shrinks sprites", title: "Choose the folder that holds the costumes' images" });
  const show = () => (made.children[1].textContent = file.sprites.size > 0 ? counted(file.sprites.size, "sprite") : "Sprites");
  file.subscribe(({ kind }) => kind === "sprites" && show(), signal);
  show();
  return made;
}

/**
 * @param {KeyboardEvent} event
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
function followShortcut(event, autosave) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const hasOwnHistory = event.target instanceof Element && event.target.closest("dialog, textarea, input:not([type=range], [type=checkbox], [type=radio])");
  if (key === "s") save(autosave);
  else if (hasOwnHistory) return;
  else if (key === "y" || (key === "z" && event.shiftKey)) autosave.file.redo();
  else if (key === "z") autosave.file.undo();
  else return;
  event.preventDefault();
}
