// The compressed files that the build puts in the page.

/** @type {Promise<WebAssembly.Module> | undefined} */
let module;

/** The package's WebAssembly, which the page and all its workers share. */
export function compiledModule() {
  return (module ??= WebAssembly.compileStreaming(embedded("module", "application/wasm")));
}

/**
 * @param {"module" | "worker" | "examples" | "licences"} id
 * @param {string} type its media type
 */
export function embedded(id, type) {
  const bytes = fromBase64(document.getElementById(id)?.textContent ?? "");
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
