// The compressed files that the build puts in the page.
//
// Each character carries its seven lowest bits, which takes an eighth less room than Base64.

/** @type {Promise<WebAssembly.Module> | undefined} */
let module;

/** The package's WebAssembly, which the page and all its workers share. */
export function compiledModule() {
  return (module ??= WebAssembly.compileStreaming(embedded("module", "application/wasm")));
}

/**
 * @param {"main" | "module" | "worker" | "examples" | "licences"} id
 * @param {string} type its media type
 */
export function embedded(id, type) {
  const bytes = bytesOf(document.getElementById(id)?.textContent ?? "");
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** @param {string} text */
function bytesOf(text) {
  const bytes = new Uint8Array(Math.floor((text.length * 7) / 8));
  for (let at = 0, filled = 0, pending = 0, bits = 0; at < text.length; at++) {
    pending = (pending << 7) | (text.charCodeAt(at) & 127);
    bits += 7;
    if (bits >= 8) bytes[filled++] = pending >> (bits -= 8);
  }
  return bytes;
}
