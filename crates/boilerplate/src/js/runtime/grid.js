import { SOLID, layOut, occupants, shuttles } from "./board.js";
import { allCells } from "./cells.js";
import { BUTTONS, FLOOR_CELLS, NEIGHBOURS, RULES, values } from "./world.js";

/**
 * The world as it now stands, as the value of a world file. That is flat under classic rules, unless
 * two shuttles touch and would be read back as one. Otherwise it is layered.
 * @returns {Record<string, unknown>}
 */
export function toGrid() {
  shuttles.forEach(({ id }) => layOut(id));
  const keys = allCells().map(({ x, y }) => `${x},${y}`);
  const isFlat = RULES === "classic" && !shuttles.some(touchesAnother);

  // Shuttles are named first and in order, so that they keep their ids when they are read back.
  /** @type {Record<string, string | number>} */
  const top = {};
  for (const { cells, range } of shuttles) {
    range.numbers.forEach((number, part) => {
      const name = number & SOLID ? "shuttle" : "thinshuttle";
      top[keys[FLOOR_CELLS[cells[part]]]] = isFlat ? name : number;
    });
  }
  const base = isFlat ? top : {};
  allCells().forEach(({ kind }, index) => {
    const key = keys[index];
    base[key] ??= kind.name === "button" ? buttonName(key) : kind.name;
  });
  if (isFlat) return base;
  return RULES === "classic" ? { base, shuttles: top, rules: RULES } : { base, shuttles: top };
}

/** @param {string} key */
function buttonName(key) {
  return values[BUTTONS[key]] === 1 ? "buttondown" : "buttonup";
}

/** @param {import("./board.js").Shuttle} shuttle */
function touchesAnother({ id, cells }) {
  /** @param {number} cell */
  const holdsAnother = (cell) => occupants[cell] !== 0 && occupants[cell] !== id + 1;
  return cells.some((cell) => NEIGHBOURS.subarray(4 * cell, 4 * cell + 4).some(holdsAnother));
}
