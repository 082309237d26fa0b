// Links that carry a file. It lies after the `#`, which a browser sends to no server.
//
// The file is packed with gzip, since the checksum of `deflate` lets some damage to a short text pass.

import { languageOf } from "dslc";

/** The most characters after the `#`. */
const LONGEST_LINK = 16_000;

/** The most bytes that they may unpack to. */
const LARGEST_FILE = 500_000;

/** What a link picks up where a mail breaks its line or Markdown escapes it. A link that is made here has none of it. */
const STRAY = /\s|\\|%(20|09|0A|0D|5C)/gi;

/**
 * The part of a link after the `#`. The name comes last, since chat programs leave a final `_` or `-` out of a link.
 * @param {{ name: string, text: string }} file
 */
export async function pack({ name, text }) {
  const tooLarge = new Error("This file is too large for a link. Save it, and send the file.");
  const content = new Blob([text]);
  if (content.size > LARGEST_FILE) throw tooLarge;
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  if (packed.byteLength > LONGEST_LINK) throw tooLarge;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = String(new URLSearchParams({ data, name }));
  if (fragment.length > LONGEST_LINK) throw tooLarge;
  return fragment;
}

/**
 * The file in a link, if it is a link that carries one. Punctuation or a tracking query may follow it.
 * @param {string} fragment what stands after the `#`
 * @returns {Promise<{ name: string, bytes: Uint8Array } | undefined>}
 */
export async function unpack(fragment) {
  const own = fragment.replace(STRAY, "").replaceAll("&amp;", "&").split("?", 1)[0];
  // Some programs escape the whole of it.
  const fields = new URLSearchParams(own.includes("=") ? own : (new URLSearchParams(`=${own}`).get("") ?? ""));
  const data = fields.get("data");
  if (data === null) return undefined;
  const tooLarge = new Error("The file in this link is too large to open.");
  const damaged = new Error("This link is damaged. It may have been cut short.");
  const name = /^.*[a-z]/is.exec(fields.get("name") ?? "")?.[0] ?? "";
  if (data.length + name.length > LONGEST_LINK) throw tooLarge;
  if (!languageOf(name)) throw damaged;
  const bytes = await inflate(data.replace(/[^\w-]/g, "")).catch(() => Promise.reject(damaged));
  if (!bytes) throw tooLarge;
  return { name, bytes };
}

/**
 * Gives nothing as soon as there are too many bytes.
 * @param {string} data
 */
async function inflate(data) {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_FILE) return undefined;
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
