/**
 * Reads a table that `pack.rs` wrote, which describes the format.
 * @param {string} text
 */
export function unpack(text) {
  let at = 0;
  const readToken = () => {
    for (let token = 0, scale = 1; ; scale *= 32) {
      const code = text.charCodeAt(at++);
      if (code < 93) return token + scale * (code - 59);
      token += scale * (code - 93);
    }
  };
  const table = new Int32Array(readToken());
  for (let size = 0; size < table.length; ) {
    const token = readToken();
    const half = Math.floor(token / 2);
    if (token % 2 === 0) {
      table[size++] = (half >>> 1) ^ -(half & 1);
    } else {
      for (let from = size - readToken(), end = size + half; size < end; ) table[size++] = table[from++];
    }
  }
  for (let i = 1; i < table.length; i++) table[i] += table[i - 1];
  return table;
}
