import { BUTTONS, values } from "./world.js";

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
