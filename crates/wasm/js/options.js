// Checks on the arguments that JavaScript itself reads. The module checks the rest.

export const MAX_I32 = 2 ** 31 - 1;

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
    // JSON would turn such a number into `null`, and so into the default.
    if (typeof options[key] === "number" && !Number.isFinite(options[key])) throw new TypeError(`\`${name}\` cannot be ${options[key]}`);
    given[key] = options[key];
  }
  return given;
}

/**
 * The entries of an option that maps names to values.
 * @template T
 * @param {string} name
 * @param {Record<string, T>} [map]
 */
export function entries(name, map = {}) {
  if (kindOf(map) !== "Object") throw new TypeError(`\`${name}\` must be an object with a value for each name`);
  return Object.entries(map);
}

/**
 * A value's built-in class, such as `Object` or `Promise`. Unlike `instanceof`, this holds for a value from another frame.
 * @param {unknown} value
 */
export function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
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
