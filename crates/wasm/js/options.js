// Checks on the arguments that JavaScript itself reads. The module checks the rest.

/**
 * The options that are set. One that is not known is refused by its name.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {string[]} known
 * @returns {Partial<T>}
 */
export function only(options, known) {
  /** @type {Partial<T>} */
  const given = {};
  for (const name in options) {
    const key = /** @type {keyof T} */ (name);
    if (options[key] === undefined) continue;
    if (!known.includes(name)) throw new TypeError(`dslc has no option \`${name}\` here; the options are ${known.join(", ")}`);
    given[key] = options[key];
  }
  return given;
}

/**
 * Refuses a number that WebAssembly would round or wrap.
 * @param {string} name
 * @param {number} value
 * @param {number} [least]
 * @param {number} [most]
 */
export function whole(name, value, least = 0, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new TypeError(`\`${name}\` must be a whole number from ${least} to ${most}, not ${value}`);
}
