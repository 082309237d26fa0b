import { allCells, eachPart } from "./cells.js";
import { BUTTONS, HAS_BUTTONS, RULES, states, values } from "./world.js";

/**
 * Presses or releases the button that has a cell at this place.
 * @param {number} x
 * @param {number} y
 * @param {boolean} down
 */
export function setButton(x, y, down) {
  const variable = BUTTONS[`${x},${y}`];
  if (variable === undefined) throw new RangeError(`there is no button at ${x},${y}`);
  values[variable] = down ? 1 : 0;
}

/**
 * The world as it now stands, as the value of a world file. That is flat under classic rules, unless
 * two shuttles touch and would be read back as one. Otherwise it is layered.
 * @returns {Record<string, unknown>}
 */
export function toGrid() {
  /** @type {Record<string, string | number>[]} */
  const [base, shuttles, flat, ids] = [{}, {}, {}, {}];
  let isFlat = RULES === "classic";
  // Shuttles are named first and in order, so that they keep their ids when they are read back.
  states.forEach((state, id) => eachPart(id, state, ({ x, y }, number) => {
    const key = `${x},${y}`;
    isFlat &&= [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].every((at) => (ids[`${at}`] ?? id) === id);
    [shuttles[key], flat[key], ids[key]] = [number, number & 64 ? "shuttle" : "thinshuttle", id];
  }));
  for (const { x, y, name } of allCells()) {
    const key = `${x},${y}`;
    if (HAS_BUTTONS) if (!name) base[key] = values[BUTTONS[key]] ? "buttondown" : "buttonup";
    base[key] ??= name;
    flat[key] ??= base[key];
  }
  return isFlat ? flat : { base, shuttles, ...(RULES === "classic" && { rules: RULES }) };
}
