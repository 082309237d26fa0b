// Starts the playground.

import { create } from "../../page/src/web/dom.js";
import { listenForShortcuts } from "../../page/src/web/shortcuts.js";
import { OpenDocument } from "./document.js";
import { PANES } from "./pane.js";
import { choose, download } from "./shell/files.js";
import { Channel, Stopped } from "./worker/channel.js";

const channel = new Channel("editor");
const button = create("button", "", "Open files");
button.onclick = async () => {
  const chosen = await choose({ multiple: true });
  const [first, ...rest] = await Promise.all(chosen.map(async (file) => /** @type {const} */ ([file.name, new Uint8Array(await file.arrayBuffer())])));
  const language = await channel.call("languageOf", first[0]);
  if (language) show(new OpenDocument({ name: first[0], language, text: await channel.call("decode", first[1]), sprites: new Map(rest) }));
};
document.body.append(button);
addEventListener("unhandledrejection", (event) => event.reason instanceof Stopped && event.preventDefault());

/** @param {OpenDocument} file */
function show(file) {
  const host = Object.assign(create("section", "pane"), { tabIndex: -1 });
  const text = Object.assign(create("textarea", "cm-content"), { value: file.text, oninput: () => file.replace(text.value) });
  const notice = create("p", "toast");
  const action = (/** @type {string} */ label, /** @type {() => void} */ onclick) => Object.assign(create("button", "", label), { onclick });
  const actions = [action("Undo", () => file.undo()), action("Redo", () => file.redo()), action("Save", () => download(file.name, file.text))];
  button.replaceWith(create("header", "bar", ...actions, notice), create("main", "workbench", text, host));
  file.subscribe(() => (text.value = file.text));
  listenForShortcuts(host);
  PANES[file.language].mount({
    host,
    file,
    signal: new AbortController().signal,
    report: (faults) => notice.replaceChildren(...faults.map(({ message }) => message)),
    reveal: ({ start, end }) => text.setSelectionRange(start, end),
    save: download,
    pick: async (accept) => (await choose({ accept }))[0],
    open: download,
    notify: (message) => notice.replaceChildren(message),
  });
}
