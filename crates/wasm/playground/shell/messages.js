// What the shell tells and asks the user: notices that pass, and dialogs.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { button } from "./widgets.js";

const NOTICE_MILLISECONDS = 8000;

/** For the caller to place. */
export const notices = withAttributes(create("div", "notices"), { role: "status" });

/**
 * Shows a message in place of the one before.
 * @param {string} message
 * @param {{ label: string, run: () => unknown }} [action]
 */
export function notify(message, action) {
  const toast = create("p", "toast", create("span", "", message));
  if (action) toast.append(button(action.label, () => (toast.remove(), action.run())));
  notices.replaceChildren(toast);
  const expire = () => (toast.matches(":hover, :focus-within") ? setTimeout(expire, NOTICE_MILLISECONDS) : toast.remove());
  setTimeout(expire, NOTICE_MILLISECONDS);
}

/**
 * Opens a dialog.
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {{ label: string, run: () => unknown }} [action] closes the dialog, unless it throws; the error is then shown
 */
export function openDialog(title, content, action) {
  const dialog = withAttributes(create("dialog", "dialog"), { "aria-label": title });
  const fault = withAttributes(create("p", "fault"), { role: "alert" });
  const footer = create("footer", "", button(action ? "Cancel" : "Close", () => dialog.close()));
  if (action) footer.append(create("button", "primary", action.label));
  const form = create("form", "", create("h2", "", title), ...content, fault, footer);
  dialog.append(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await action?.run();
      dialog.close();
    } catch (error) {
      fault.replaceChildren(...prose(describe(error)));
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input")?.select();
}

/**
 * An error in words. For a fault in an input, they are its message and its help.
 * @param {unknown} error
 */
export function describe(error) {
  if (!(error instanceof Error)) return String(error);
  /** @type {import("dslc").Diagnostic | undefined} */
  const fault = Reflect.get(error, "diagnostics")?.find((/** @type {import("dslc").Diagnostic} */ each) => each.severity === "error");
  return fault ? [fault.message, fault.help ?? []].flat().map(sentence).join(" ") : error.message;
}

/**
 * A diagnostic's message or help, as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * A line of Markdown. Only code and bold are marked up; links and HTML stay text.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function prose(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, at) => {
    if (at % 2 === 0) return piece;
    return piece.startsWith("`") ? create("code", "", piece.slice(1, -1)) : create("strong", "", piece.slice(2, -2));
  });
}
