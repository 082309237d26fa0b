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
 * A file's name without its extension.
 * @param {string} name
 */
export function stem(name) {
  return name.replace(/\.[^.]*$/, "");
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

/** @typedef {{ path: string, file: File }} PickedFile a file, and its path from the folder that was opened */

/**
 * Asks for files, or for a folder.
 * @param {"files" | "folder"} kind
 * @returns {Promise<PickedFile[]>}
 */
export async function browse(kind) {
  const files = await choose(kind === "folder" ? { webkitdirectory: true } : { multiple: true });
  return files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * Takes the files and folders that are dropped anywhere on the page.
 * @param {(picked: PickedFile[]) => void} receive
 */
export function listenForDrops(receive) {
  /** @param {string} type @param {(transfer: DataTransfer, event: DragEvent) => void} handle */
  const listen = (type, handle) => {
    const filter = (/** @type {Event} */ event) => {
      if (!(event instanceof DragEvent) || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      handle(event.dataTransfer, event);
    };
    addEventListener(type, filter, { capture: true });
  };
  const { classList } = document.body;
  listen("dragover", () => classList.add("dropping"));
  listen("dragleave", (_, { relatedTarget }) => relatedTarget || classList.remove("dropping"));
  listen("drop", async ({ items }) => {
    classList.remove("dropping");
    // The items are gone once this handler first waits.
    const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const lists = dropped.map(({ entry, file }) => (entry?.isDirectory ? walk(entry) : file ? [{ path: file.name, file }] : []));
    receive((await Promise.all(lists)).flat());
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<PickedFile[]>}
 */
async function walk(entry) {
  if (isPassedOver(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {PickedFile[][]} */
  const lists = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return lists.flat();
    lists.push(...(await Promise.all(batch.map(walk))));
  }
}

/**
 * Whether a file or folder inside an opened folder is none of the user's own.
 * @param {string} name
 */
export function isPassedOver(name) {
  return name.startsWith(".") || name === "node_modules";
}
