// The dialogs that make other files of a world: a copy in JSON, another form, or a picture.

import { create } from "../../../page/src/web/dom.js";
import { stem } from "../shell/files.js";
import { openDialog, prose, sentence } from "../shell/messages.js";
import { field } from "../shell/widgets.js";
import { Channel } from "../worker/channel.js";

/** @import { PaneContext } from "../pane.js" */

/** @type {[form: Parameters<typeof import("./service.js").write>[1], extension: string, label: string][]} */
const EXPORTS = [
  ["layered", "json", "Layered JSON, as steam.dance has it"],
  ["flat", "json", "Flat JSON, for boilerplate-compiler"],
  ["drawing", "bp", "A drawing in text"],
  ["png", "png", "A PNG picture"],
  ["svg", "svg", "An SVG picture"],
  ["gif", "gif", "A GIF animation"],
  ["html", "html", "A page that runs it"],
];

/** @param {PaneContext} context */
export function offerExport({ file, signal, save, notify }) {
  const list = create("select", "", ...EXPORTS.map(([form, , label]) => new Option(label, form)));
  const run = async () => {
    const [form, extension] = EXPORTS[list.selectedIndex];
    const channel = new Channel("boilerplate", { signal });
    const { content, notes } = await channel.call("write", file.source, form, stem(file.name)).finally(() => channel.stop());
    save(`${stem(file.name)}.${extension}`, content);
    if (notes.length > 0) notify(notes.map(sentence).join(" "));
  };
  openDialog("Export the world", [field("Kind of file", list)], { label: "Export", run });
}

/**
 * Offers to make an edit in a new file, since this one cannot take it.
 * @param {PaneContext} context
 * @param {{ reason: string, json: string }} refusal
 * @param {() => void} leaving
 */
export function offerCopy({ file, open }, { reason, json }, leaving) {
  const name = `${stem(file.name)}${/\.json$/i.test(file.name) ? "-edited" : ""}.json`;
  const content = [create("p", "", ...prose(sentence(reason))), create("p", "", `Go on in a copy, ${name}, which can hold any world. ${file.name} stays as it is.`)];
  const run = () => {
    leaving();
    open(name, json);
  };
  openDialog("This edit needs another kind of file", content, { label: "Edit a copy", run });
}
