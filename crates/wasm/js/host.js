// What a browser or worker offers. For Node, the build puts `host.node.js` in this file's place.

/**
 * Where text is written. A Node stream will do.
 * @typedef {{ write(text: string): unknown, end?(): unknown }} Stream
 */

/** @returns {URL | BufferSource} The package's own WebAssembly, or where to fetch it. */
export function localModule() {
  return new URL("../dslc.wasm", import.meta.url);
}

/**
 * @param {string | URL} path
 * @returns {{ name: string, text: Uint8Array }}
 */
export function readFile(path) {
  throw new TypeError(`a browser cannot open \`${path}\`; pass its content instead`);
}

/** @returns {Stream} */
export function stdout() {
  throw new TypeError("a browser has no stdout; pass a `stream`");
}
