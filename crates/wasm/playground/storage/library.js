// The user's files: those in the database, and those of this visit that it has refused.

import { OpenDocument } from "../document.js";
import { Autosave, spriteIds } from "./autosave.js";
import { deleteFile, deleteUnusedSprites, readFile, readFiles, readSprites } from "./database.js";

/** @typedef {Pick<import("./database.js").StoredFile, "id" | "name" | "language" | "text" | "folder" | "modified">} Entry */

/** @typedef {ConstructorParameters<typeof OpenDocument>[0] & { folder?: string }} NewFile */

export class Library {
  /** @type {Set<Autosave>} the documents of this visit, which keep their undo history */
  #loaded = new Set();

  /** Whether closing the tab would lose work. */
  get isAtRisk() {
    return [...this.#loaded].some((autosave) => autosave.isAtRisk);
  }

  /** @returns {Promise<Entry[]>} the latest first */
  async list() {
    /** @type {Map<string, Entry>} */
    const entries = new Map((await readFiles().catch(() => [])).map((stored) => [stored.id, stored]));
    for (const { id, file, folder, modified, status } of this.#loaded) {
      if (status === "writing" || status === "refused") entries.set(id, { id, ...file.source, language: file.language, folder, modified });
    }
    return [...entries.values()].sort((a, b) => b.modified - a.modified);
  }

  /** @param {string} id */
  async open(id) {
    const loaded = [...this.#loaded].find((autosave) => autosave.id === id);
    if (loaded) return loaded.catchUp().then(() => loaded);
    const stored = await readFile(id).catch(() => undefined);
    if (!stored) return undefined;
    const sprites = stored.sprites ? await readSprites(stored.sprites).catch(() => undefined) : undefined;
    if (sprites && stored.sprites) spriteIds.set(sprites, stored.sprites);
    return this.#hold(new Autosave(new OpenDocument({ ...stored, sprites }), stored));
  }

  /**
   * A document that joins the library at its first change.
   * @param {NewFile} file
   */
  draft(file) {
    return this.#hold(new Autosave(new OpenDocument(file), { folder: file.folder }));
  }

  /**
   * Adds files. One that is there already, unchanged, is not added twice.
   * @param {NewFile[]} files
   */
  async add(files) {
    await deleteUnusedSprites().catch(() => {});
    const entries = await this.list();
    const added = [];
    for (const file of files) {
      const { text } = new OpenDocument(file);
      const same = entries.find((entry) => entry.name === file.name && entry.folder === (file.folder ?? "") && entry.text === text);
      const autosave = (same && (await this.open(same.id))) ?? this.draft(file);
      if (file.sprites?.size) autosave.file.sprites = file.sprites;
      else await autosave.keep();
      added.push(autosave);
    }
    return added;
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<() => Promise<unknown>>} puts them back
   */
  async remove(ids) {
    /** @type {Autosave[]} */
    const removed = [];
    for (const id of ids) {
      const autosave = await this.open(id);
      if (!autosave) continue;
      this.#loaded.delete(autosave);
      removed.push(autosave);
      // A database that refuses this has refused the file too.
      await deleteFile(id).catch(() => {});
    }
    await deleteUnusedSprites().catch(() => {});
    return () => Promise.all(removed.map((autosave) => this.#hold(autosave).keep()));
  }

  /** @param {Autosave} autosave */
  #hold(autosave) {
    this.#loaded.add(autosave);
    return autosave;
  }
}
