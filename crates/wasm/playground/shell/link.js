// Links that carry a file. It lies after the `#`, which a browser sends to no server.

/** The most characters that stand for a file in a link. */
const LONGEST_LINK = 16_000;

/** The most bytes that they may unpack to. */
const LARGEST_FILE = 500_000;

/**
 * @param {{ name: string, text: string }} file
 * @returns {Promise<string>}
 */
export async function linkTo({ name, text }) {
  const tooLarge = new Error("This file is too large for a link. Save it, and send the file.");
  const content = new Blob([text]);
  if (content.size > LARGEST_FILE) throw tooLarge;
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (packed.byteLength > (LONGEST_LINK / 4) * 3) throw tooLarge;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${new URLSearchParams({ name, data })}`, location.href).href;
}

/**
 * The bytes of the file in a link.
 * @param {string} data
 */
export async function unpack(data) {
  const tooLarge = new RangeError("The file in this link is too large to open.");
  if (data.length > LONGEST_LINK) throw tooLarge;
  try {
    const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > LARGEST_FILE) throw tooLarge;
      chunks.push(next.value);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    throw error === tooLarge ? error : new Error("This link is damaged. It may have been cut short.");
  }
}
