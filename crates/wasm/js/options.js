// Checks on the arguments that JavaScript itself reads. The module checks the rest.

/**
 * The options that are set. One that is not known is refused by its name.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {string[]} known
 * @returns {Partial<T>}
 */
export function only(options, known) {
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  const unknown = given.find(([name]) => !known.includes(name));
  if (unknown) throw new TypeError(`dslc has no option \`${unknown[0]}\` here; the options are ${known.join(", ")}`);
  return /** @type {Partial<T>} */ (Object.fromEntries(given));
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
