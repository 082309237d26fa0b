// Files that come from the user's computer, and go to it.

import { create } from "../../../page/src/web/dom.js";

/** Long enough for a browser to have begun the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(create("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * Opens the browser's file chooser.
 * @param {{ accept?: string, multiple?: boolean, webkitdirectory?: boolean }} options
 * @returns {Promise<File[]>}
 */
export function choose(options) {
  const input = Object.assign(create("input", ""), { type: "file" }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
