import { isShut, takeChanged } from "./board.js";
import { SHUT, bodyOf, credits, isKnown, newBody, pressures, renew } from "./bodies.js";
import { found, openPipe, shutPipe } from "./mending.js";
import { LINKS, LINKS_AT, NETWORKS, SEEDS, SEEDS_AT, SOURCES, SOURCES_AT } from "./world.js";
import { SOURCE_PRESSURES, VALVES } from "./world.js";

// Pressure by flood fill, on demand.

/** At each catching up, a body has credit for this part of the work of its fill, unless that is too little. */
const CREDIT_SHARE = 5;
const MIN_CREDIT = 80;

/** The pipes of a valve form a chain, which ends in -1. */
const firstOfValve = new Int32Array(isShut.length).fill(-1);
const nextOfValve = VALVES.map((valve, pipe) => {
  const next = firstOfValve[valve];
  firstOfValve[valve] = pipe;
  return next;
});
/** Whether each network has been filled from its seeds since it last changed. */
const isSwept = new Uint8Array(SEEDS_AT.length);
/** Counts the fills. */
let clock = 0;
const countedAt = new Float64Array(SOURCE_PRESSURES.length);

/** Takes in what has changed on the board. Until then, pressures are those of the board as it was. */
export function catchUp() {
  let valve = takeChanged();
  if (valve >= 0) renew();
  for (; valve >= 0; valve = takeChanged()) {
    for (let pipe = firstOfValve[valve]; pipe >= 0; pipe = nextOfValve[pipe]) {
      if (isShut[valve] === 1) shutPipe(pipe);
      else openPipe(pipe);
      isSwept[NETWORKS[pipe]] = 0;
    }
  }
}

/**
 * The pressure in a pipe, or in none for -1. Fills start at the seeds of its network, if it has any,
 * and then at the pipe itself if they did not reach it.
 * @param {number} pipe
 * @returns {number}
 */
export function pressureIn(pipe) {
  if (pipe < 0) return 0;
  if (isKnown[bodyOf[pipe]] === 0) {
    if (isSwept[NETWORKS[pipe]] === 0) sweep(NETWORKS[pipe]);
    if (isKnown[bodyOf[pipe]] === 0) fill(pipe);
  }
  return pressures[bodyOf[pipe]];
}

/** @param {number} network */
function sweep(network) {
  for (let i = SEEDS_AT[network], end = SEEDS_AT[network + 1]; i < end; i++) {
    if (isKnown[bodyOf[SEEDS[i]]] === 0) fill(SEEDS[i]);
  }
  isSwept[network] = 1;
}

/** @param {number} start */
function fill(start) {
  const now = ++clock;
  const body = newBody();
  let size = 0;
  let work = 0;
  let pressure = 0;
  bodyOf[start] = body;
  found[size++] = start;
  for (let next = 0; next < size; next++) {
    const pipe = found[next];
    work += LINKS_AT[pipe + 1] - LINKS_AT[pipe];
    for (let i = SOURCES_AT[pipe], end = SOURCES_AT[pipe + 1]; i < end; i++) {
      if (countedAt[SOURCES[i]] !== now) pressure += SOURCE_PRESSURES[SOURCES[i]];
      countedAt[SOURCES[i]] = now;
    }
    for (let i = LINKS_AT[pipe], end = LINKS_AT[pipe + 1]; i < end; i++) {
      const other = LINKS[i];
      if (bodyOf[other] !== body && bodyOf[other] !== SHUT) {
        bodyOf[other] = body;
        found[size++] = other;
      }
    }
  }
  pressures[body] = pressure;
  credits[body] = work < CREDIT_SHARE * MIN_CREDIT ? 0 : work / CREDIT_SHARE;
}
