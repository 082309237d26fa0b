// The browser's own database, where work is kept between visits. Any call may be refused.

/**
 * @typedef {object} StoredFile
 * @property {string} id
 * @property {string} name
 * @property {import("dslc").LanguageName} language
 * @property {string} text
 * @property {string} folder where it was opened from, if that was a folder
 * @property {string | undefined} sprites the id of its sprites, which files may share
 * @property {number} revision counts the writes
 * @property {number} modified
 */

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<StoredFile[]>} */
export function readFiles() {
  return transact("readonly", ({ files }) => answer(files.getAll()));
}

/**
 * @param {string} id
 * @returns {Promise<StoredFile | undefined>}
 */
export function readFile(id) {
  return transact("readonly", ({ files }) => answer(files.get(id)));
}

/**
 * Writes a file, unless another tab has written that revision of it already.
 * @param {StoredFile} file
 * @returns {Promise<boolean>} whether it was written
 */
export function writeFile(file) {
  return transact("readwrite", async ({ files }) => {
    const stored = await answer(files.get(file.id));
    if (stored?.revision >= file.revision) return false;
    files.put(file);
    return true;
  });
}

/** @param {string} id */
export function deleteFile(id) {
  return transact("readwrite", ({ files }) => answer(files.delete(id)));
}

/**
 * @param {string} id
 * @returns {Promise<import("../document.js").Sprites | undefined>}
 */
export function readSprites(id) {
  return transact("readonly", ({ sprites }) => answer(sprites.get(id)));
}

/**
 * Writes sprites, unless they are there.
 * @param {string} id
 * @param {import("../document.js").Sprites} images
 */
export function writeSprites(id, images) {
  return transact("readwrite", async ({ sprites }) => {
    if ((await answer(sprites.count(id))) === 0) sprites.put(images, id);
  });
}

/** Deletes the sprites that no file names. */
export function deleteUnusedSprites() {
  return transact("readwrite", async ({ files, sprites }) => {
    const used = new Set((await answer(files.getAll())).map((file) => file.sprites));
    for (const id of await answer(sprites.getAllKeys())) if (!used.has(id)) sprites.delete(id);
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: { files: IDBObjectStore, sprites: IDBObjectStore }) => Promise<T>} job
 * @returns {Promise<T>} once all is written
 */
async function transact(mode, job) {
  const transaction = (await (connection ??= connect())).transaction(["files", "sprites"], mode);
  const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  const [result] = await Promise.all([job({ files: transaction.objectStore("files"), sprites: transaction.objectStore("sprites") }), ended]);
  return result;
}

async function connect() {
  const request = indexedDB.open("dslc-playground", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "id" });
    request.result.createObjectStore("sprites");
  };
  const database = await answer(request);
  database.onclose = () => (connection = undefined);
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}
