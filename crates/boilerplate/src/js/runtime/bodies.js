import { VALVES } from "./world.js";

// The bodies of air that are known, and the pipes whose pressure a crowd relies on.

/** The body of every shut pipe, and one that was never known. */
export const SHUT = 0;
export const UNKNOWN = 1;

/**
 * Ids and watches are never reused, and all is forgotten once there are this many. Between two looks
 * at that, each pipe adds one of each at the most.
 */
const MOST_RECORDS = VALVES.length + 1024;
const ROOM = MOST_RECORDS + VALVES.length + 1;

export const bodyOf = new Int32Array(VALVES.length).fill(UNKNOWN);
/** For each body: whether it is known, its pressure, and the work that may still go into mending it. */
export const isKnown = new Uint8Array(ROOM);
export const pressures = new Int32Array(ROOM);
export const credits = new Int32Array(ROOM);
/**
 * The credit that has been spent since it was last renewed, each amount before its body.
 * @type {number[]}
 */
const spent = [];
let bodyCount = 2;
isKnown[SHUT] = 1;

/** A watch is counted from 1, and has a pipe and the watch before it in the same body. */
const latestWatches = new Int32Array(ROOM);
const watchedPipes = new Int32Array(ROOM);
const earlierWatches = new Int32Array(ROOM);
let watchCount = 0;
const isWatched = new Uint8Array(VALVES.length);
/**
 * The pipes that were watched until their pressure may have changed.
 * @type {number[]}
 */
export const disturbed = [];

export function newBody() {
  isKnown[bodyCount] = 1;
  latestWatches[bodyCount] = 0;
  return bodyCount++;
}

/**
 * Watches a pipe whose pressure is known.
 * @param {number} pipe
 */
export function watch(pipe) {
  if (isWatched[pipe] === 1) return;
  isWatched[pipe] = 1;
  watchedPipes[++watchCount] = pipe;
  earlierWatches[watchCount] = latestWatches[bodyOf[pipe]];
  latestWatches[bodyOf[pipe]] = watchCount;
}

/**
 * Moves a pipe to another body.
 * @param {number} pipe
 * @param {number} body
 */
export function put(pipe, body) {
  bodyOf[pipe] = body;
  if (isWatched[pipe] === 0) return;
  isWatched[pipe] = 0;
  disturbed.push(pipe);
}

/** @param {number} body */
export function disturb(body) {
  for (let at = latestWatches[body]; at > 0; at = earlierWatches[at]) {
    put(watchedPipes[at], bodyOf[watchedPipes[at]]);
  }
  latestWatches[body] = 0;
}

/** @param {number} body */
export function forget(body) {
  disturb(body);
  isKnown[body] = credits[body] = 0;
}

/**
 * @param {number} body
 * @param {number} work
 */
export function spend(body, work) {
  credits[body] -= work;
  spent.push(work, body);
}

/** Gives back the credit that known bodies have spent, and makes room for more of them. */
export function renew() {
  while (spent.length > 0) {
    const body = /** @type {number} */ (spent.pop());
    credits[body] += isKnown[body] * /** @type {number} */ (spent.pop());
  }
  if (bodyCount + watchCount <= MOST_RECORDS) return;
  for (let pipe = 0; pipe < bodyOf.length; pipe++) put(pipe, Math.min(bodyOf[pipe], UNKNOWN));
  bodyCount = 2;
  watchCount = 0;
}
