// The bar above an open file: its name, its history, and the ways to take it elsewhere.

import { create, setText, withAttributes } from "../../../page/src/web/dom.js";
import { download, stem } from "./files.js";
import { pack } from "./link.js";
import { describe, notify, openDialog } from "./messages.js";
import { button, counted, field, symbol } from "./widgets.js";

/** @import { OpenDocument } from "../document.js" */
/** @import { Autosave, Status } from "../storage/autosave.js" */

/** @type {Record<Status, string>} */
const STATUSES = {
  untouched: "Edit to make it yours",
  writing: "Keeping…",
  kept: "Kept in this browser",
  keptWithoutSprites: "Kept, but not its sprites",
  refused: "Not kept",
};

/**
 * @param {Autosave} autosave
 * @param {{ layout: HTMLElement, tools: HTMLElement[], signal: AbortSignal }} options
 */
export function bar(autosave, { layout, tools, signal }) {
  const { file } = autosave;
  const home = withAttributes(create("a", "button quiet home", symbol("back"), create("b", "", "dslc")), { href: "#", "aria-label": "All files and examples", title: "All files and examples" });
  const name = button(file.name, () => rename(file), { className: "quiet name" });
  const status = create("small", "status");
  const undo = button("Undo", () => file.undo(), { icon: "undo", className: "quiet compact", title: "Undo (Ctrl+Z)" });
  const redo = button("Redo", () => file.redo(), { icon: "redo", className: "quiet compact", title: "Redo (Ctrl+Shift+Z)" });
  const share = button("Share", () => showLink(file), { icon: "link", className: "shrinks", title: "Make a link that carries this file" });
  const saveButton = button("Save", () => save(autosave), { icon: "save", className: "strong shrinks", title: "Save as a file (Ctrl+S)" });
  const alert = withAttributes(create("p", "alert", symbol("warning"), "This browser has no room for your work, or does not keep any. Press Save before you leave."), { role: "alert" });
  name.title = "Rename";

  const show = () => {
    document.title = `${file.name} · dslc playground`;
    setText(name.children[0], file.name);
    setText(status, STATUSES[autosave.status]);
    status.dataset.status = autosave.status;
    alert.hidden = autosave.status !== "refused";
    // A disabled button would drop the keyboard's focus.
    undo.setAttribute("aria-disabled", String(!file.canUndo));
    redo.setAttribute("aria-disabled", String(!file.canRedo));
  };
  file.subscribe(show, signal);
  autosave.addEventListener("status", show, { signal });
  show();
  const actions = create("div", "actions", undo, redo, ...tools, share, saveButton);
  return create("header", "top", create("div", "bar", create("div", "identity", home, create("div", "", create("h1", "", name), status)), layout, actions), alert);
}

/** @param {Autosave} autosave */
export function save(autosave) {
  download(autosave.file.name, autosave.file.text);
  autosave.downloaded = autosave.file.text;
}

/** @param {OpenDocument} file */
function rename(file) {
  const extension = file.name.slice(stem(file.name).length);
  const input = withAttributes(create("input", ""), { value: stem(file.name), required: "", maxlength: 200 });
  const run = () => {
    const name = input.value.trim();
    if (!name || /[/\\]/.test(name)) throw new Error("Give it a name, with no slash in it.");
    file.name = name.endsWith(extension) ? name : name + extension;
  };
  openDialog("Rename the file", [field("Name", input)], { label: "Rename", run });
}

/** @param {OpenDocument} file */
async function showLink(file) {
  const fragment = await pack(file.source).catch((error) => notify(describe(error)));
  if (!fragment) return;
  const link = new URL(`#${fragment}`, location.href).href;
  const input = withAttributes(create("input", ""), { value: link, readonly: "" });
  const notes = ["The file is inside the link, as it is now. Whoever opens it gets a copy."];
  if (file.sprites.size > 0) notes.push(`Its ${counted(file.sprites.size, "sprite")} will not go with it.`);
  if (location.protocol === "file:") notes.push("This playground is a file on your computer, so the link works only there. Put it on a web site to share links with others.");
  const run = () => {
    input.select();
    // `navigator.clipboard` is missing on a host without HTTPS.
    if (!document.execCommand("copy")) throw new Error("This browser would not copy it. It is selected, so copy it yourself.");
    notify("The link is copied.");
  };
  openDialog("Share a link", [field("Link", input), create("p", "hint", notes.join(" "))], { label: "Copy", run });
}
