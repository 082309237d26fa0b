// Sorts the files that a user opens into documents and their sprites.

import { decode, languageOf } from "dslc";
import { isPassedOver } from "./files.js";
import { describe } from "./messages.js";

/** @import { PickedFile } from "./files.js" */
/** @import { Sprites } from "../document.js" */

const MEBIBYTE = 1 << 20;
const LARGEST_FILE = 32 * MEBIBYTE;
const MOST_SPRITE_BYTES = 512 * MEBIBYTE;
const MOST_FILES = 500;

const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
/** A sheet of sprites, a world or a game, or some other program's file. */
const JSON_FILE = /\.jsonl?$/i;

/**
 * @param {PickedFile[]} all
 * @returns {Promise<{ files: import("../storage/library.js").NewFile[], sprites: Sprites, faults: string[] }>}
 *   `sprites` are those that came with no document
 */
export async function takeIn(all) {
  const picked = all.filter(({ path }) => !path.split("/").slice(1).some(isPassedOver));
  const imageFolders = new Set(picked.filter(({ path }) => IMAGE.test(path)).map(({ path }) => parent(path)));
  const named = picked.filter(({ path }) => languageOf(path) && !JSON_FILE.test(path));
  const json = picked.filter(({ path }) => JSON_FILE.test(path) && !imageFolders.has(parent(path)));
  const documents = [...named, ...json.filter(({ path }) => named.length === 0 || parent(path) === "")];
  if (documents.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files. Open a smaller folder.`);

  /** @type {Map<string, Promise<Sprites>>} */
  const read = new Map();
  const spritesIn = (/** @type {string[]} */ ...folders) => {
    const folder = folders.find((each) => imageFolders.has(each));
    if (folder !== undefined && !read.has(folder)) read.set(folder, readSprites(picked.filter(({ path }) => parent(path) === folder)));
    return folder === undefined ? undefined : read.get(folder);
  };

  const files = [];
  const faults = [];
  for (const { path, file } of documents) {
    try {
      if (file.size > LARGEST_FILE) throw new Error(`It is larger than ${LARGEST_FILE / MEBIBYTE} MiB.`);
      const content = identify(file.name, new Uint8Array(await file.arrayBuffer()));
      const folder = parent(path);
      const sprites = content.language === "gemstep" ? await spritesIn(`${parent(folder)}sprites/`, `${folder}sprites/`, "sprites/", folder) : undefined;
      files.push({ ...content, folder: folder.slice(0, -1), sprites });
    } catch (error) {
      faults.push(`${file.name} cannot be opened. ${describe(error)}`);
    }
  }
  const outermost = [...imageFolders].sort((a, b) => a.length - b.length);
  const loose = documents.length > 0 ? undefined : spritesIn(...outermost.filter((folder) => /(^|\/)sprites\/$/.test(folder)), ...outermost);
  return { files, sprites: (await loose) ?? new Map(), faults };
}

/**
 * A file's text and language.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function identify(name, content) {
  const text = decode({ name, text: content });
  const language = languageOf(name, text);
  if (!language) throw new Error("It is of no kind that dslc knows.");
  return { name, language, text };
}

/** @param {PickedFile[]} picked the files of one folder */
async function readSprites(picked) {
  const files = picked.map(({ file }) => file).filter(({ name }) => IMAGE.test(name) || JSON_FILE.test(name));
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_SPRITE_BYTES) throw new Error(`The sprites come to more than ${MOST_SPRITE_BYTES / MEBIBYTE} MiB.`);
  return new Map(await Promise.all(files.map(async (file) => /** @type {const} */ ([file.name, new Uint8Array(await file.arrayBuffer())]))));
}

/**
 * The folder that holds a file or folder. Its path ends in `/`, or is empty.
 * @param {string} path
 */
function parent(path) {
  return path.replace(/[^/]*\/?$/, "");
}
