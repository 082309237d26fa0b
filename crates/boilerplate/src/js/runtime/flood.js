import { isShut, layDown, placed, shuttles, toggle } from "./board.js";
import { AFFECTED, AFFECTED_AT, INPUTS_AT, LINKS, LINKS_AT, SOURCES, SOURCES_AT } from "./world.js";
import { SOURCE_PRESSURES, VALVES, values } from "./world.js";

// The flood fill. A pipe's pressure holds until an input of its network changes.

/** Counts the fills. */
export let clock = 0;
export const changedAt = new Float64Array(INPUTS_AT.length - 1);
export const filledAt = new Float64Array(VALVES.length);
export const pressures = new Int32Array(VALVES.length);
const countedAt = new Float64Array(SOURCE_PRESSURES.length);
const body = new Int32Array(VALVES.length);

/**
 * Brings one shuttle or button on the board up to date.
 * @param {number} variable
 */
export function layOut(variable) {
  if (placed[variable] === values[variable]) return;
  if (variable < shuttles.length) toggle(shuttles[variable]);
  placed[variable] = values[variable];
  layDown(variable);
  forget(variable);
}

/**
 * Drops the pressures that a change of this variable may have altered.
 * @param {number} variable
 */
export function forget(variable) {
  for (let i = AFFECTED_AT[variable]; i < AFFECTED_AT[variable + 1]; i++) {
    changedAt[AFFECTED[i]] = clock;
  }
}

/**
 * Finds the pressure in the body of air around an open pipe.
 * @param {number} start
 */
export function fill(start) {
  const now = ++clock;
  let size = 0;
  let pressure = 0;
  filledAt[start] = now;
  body[size++] = start;
  for (let next = 0; next < size; next++) {
    const pipe = body[next];
    for (let i = SOURCES_AT[pipe], end = SOURCES_AT[pipe + 1]; i < end; i++) {
      if (countedAt[SOURCES[i]] !== now) pressure += SOURCE_PRESSURES[SOURCES[i]];
      countedAt[SOURCES[i]] = now;
    }
    for (let i = LINKS_AT[pipe], end = LINKS_AT[pipe + 1]; i < end; i++) {
      const other = LINKS[i];
      if (filledAt[other] !== now && isShut[VALVES[other]] === 0) {
        filledAt[other] = now;
        body[size++] = other;
      }
    }
  }
  for (let i = 0; i < size; i++) pressures[body[i]] = pressure;
}
