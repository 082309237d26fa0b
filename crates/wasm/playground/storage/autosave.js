// Writes each change of a document to the database, and never over another tab's work.

import { latest } from "../worker/latest.js";
import { readFile, writeFile, writeSprites } from "./database.js";

/** @import { OpenDocument, Sprites } from "../document.js" */

/**
 * - `untouched`: an example or a link's file, which is kept from its first change
 * - `keptWithoutSprites`, `refused`: the browser has no room, or keeps nothing
 * @typedef {"untouched" | "writing" | "kept" | "keptWithoutSprites" | "refused"} Status
 */

/** @type {WeakMap<Sprites, string>} */
export const spriteIds = new WeakMap();

/** Sends `status` when that changes, and `fork` when the document has become a copy, with a new id. */
export class Autosave extends EventTarget {
  /** @type {Status} */
  status;
  /** @type {string | undefined} the text as it was last downloaded */
  downloaded;
  #revision;
  /** How many changes have not been written. */
  #unwritten = 0;
  /** @type {Sprites | undefined} */
  #refusedSprites;
  #write = latest(() => this.#writeOnce());

  /**
   * @param {OpenDocument} file
   * @param {{ id?: string, folder?: string, revision?: number, modified?: number }} [stored]
   */
  constructor(file, { id = newId(), folder = "", revision = 0, modified = Date.now() } = {}) {
    super();
    this.file = file;
    this.id = id;
    this.folder = folder;
    this.modified = modified;
    this.#revision = revision;
    this.status = revision > 0 ? "kept" : "untouched";
    file.subscribe(({ origin }) => origin !== this && this.keep());
  }

  /** Whether closing the tab would lose work. */
  get isAtRisk() {
    return this.#unwritten > 0 && this.downloaded !== this.file.text;
  }

  keep() {
    this.modified = Date.now();
    this.#unwritten++;
    if (this.status === "untouched") this.#setStatus("writing");
    return this.#write();
  }

  /** Takes in what another tab has written, as an edit that can be undone. */
  async catchUp() {
    const stored = await readFile(this.id).catch(() => undefined);
    if (!stored || stored.revision <= this.#revision || this.#unwritten > 0) return;
    this.#revision = stored.revision;
    this.file.replace(stored.text, { origin: this });
    if (stored.name !== this.file.name) this.file.name = stored.name;
  }

  async #writeOnce() {
    const [{ name, language, text, sprites }, { id, folder, modified }, count] = [this.file, this, this.#unwritten];
    if (sprites.size > 0 && !spriteIds.has(sprites)) spriteIds.set(sprites, newId());
    const spritesId = spriteIds.get(sprites);
    try {
      const isWritten = await writeFile({ id, name, language, text, folder, modified, sprites: spritesId, revision: this.#revision + 1 });
      if (!isWritten) return this.#fork();
    } catch {
      return this.#setStatus("refused");
    }
    this.#revision++;
    this.#unwritten -= count;
    // Sprites are large, and go by themselves so that they never cost the text its place.
    if (spritesId && sprites !== this.#refusedSprites) await writeSprites(spritesId, sprites).catch(() => (this.#refusedSprites = sprites));
    this.#setStatus(sprites === this.#refusedSprites ? "keptWithoutSprites" : "kept");
  }

  #fork() {
    this.id = newId();
    this.#revision = 0;
    this.file.name = this.file.name.replace(/(\.[^.]*)?$/, " (copy)$1");
    this.dispatchEvent(new Event("fork"));
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.dispatchEvent(new Event("status"));
  }
}

/** `crypto.randomUUID` is missing on a host without HTTPS. */
function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
