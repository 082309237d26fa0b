// The system's clipboard, which a browser may keep from a page.

import { create } from "../../../page/src/web/dom.js";
import { openDialog } from "../shell/messages.js";
import { field } from "../shell/widgets.js";

/** @type {string | undefined} what this page copied last */
let copied;

/**
 * Puts a text on the clipboard, or else shows it to be copied by hand.
 * @param {Promise<string>} pending some browsers allow a copy only during the click, before the text has come
 */
export async function writeClipboard(pending) {
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": pending.then((text) => new Blob([text], { type: "text/plain" })) })]);
  const isWritten = write().then(() => true, () => false);
  copied = await pending;
  if (await isWritten) return;
  const input = Object.assign(create("input", ""), { value: copied, readOnly: true });
  openDialog("Copy these cells", [field("The browser keeps this page from the clipboard, so copy the text yourself.", input)]);
}

/** The text on the clipboard, or else what this page copied last. */
export async function readClipboard() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return copied;
  }
}
