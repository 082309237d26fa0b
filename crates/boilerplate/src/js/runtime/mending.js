import { SHUT, UNKNOWN, bodyOf, credits, disturb, forget, pressures, put, spend } from "./bodies.js";
import { FACES, FACES_AT, LINKS, LINKS_AT, SOURCES, SOURCES_AT, SOURCE_PRESSURES } from "./world.js";

// When a valve changes, a small body of air is forgotten. A large one is mended around the valve, unless
// that takes a good part of the work of a new fill. Work is counted in links followed.

/** How many links a search for a way round a valve first follows. */
const FIRST_REACH = 16;

/** How a search ended. */
const MET_AN_END = 0;
const FOUND_ALL = 1;
const GAVE_UP = 2;

/** The pipes of the latest fill or search. */
export const found = new Int32Array(bodyOf.length);
let foundCount = 0;
const foundAt = new Float64Array(bodyOf.length);
let searches = 0;
/**
 * The neighbours of a valve that may have been cut off from one another.
 * @type {number[]}
 */
const ends = [];
const repair = { body: UNKNOWN, work: 0, mostWork: 0, change: 0 };

/**
 * The largest body beside the pipe takes in all that is now joined to it.
 * @param {number} pipe
 */
export function openPipe(pipe) {
  put(pipe, UNKNOWN);
  let largest = UNKNOWN;
  for (let i = LINKS_AT[pipe], end = LINKS_AT[pipe + 1]; i < end; i++) {
    const body = bodyOf[LINKS[i]];
    if (body === SHUT || body === largest) continue;
    const isLarger = credits[body] > credits[largest];
    forget(isLarger ? largest : body);
    if (isLarger) largest = body;
  }
  if (credits[largest] === 0) return;
  startRepair(largest);
  finishRepair(search(pipe, largest, repair.mostWork) === FOUND_ALL && moveFound(largest));
}

/** @param {number} pipe */
export function shutPipe(pipe) {
  const body = bodyOf[pipe];
  put(pipe, SHUT);
  if (credits[body] === 0) return forget(body);
  startRepair(body);
  finishRepair(dropWhatIsCutOff(pipe));
}

/**
 * Searches from each neighbour in turn, ever further, until all but one have met another or turned out
 * to be cut off. So the largest part is never searched in full.
 * @param {number} pipe
 * @returns {boolean} Whether there was the credit.
 */
function dropWhatIsCutOff(pipe) {
  for (let i = LINKS_AT[pipe], end = LINKS_AT[pipe + 1]; i < end; i++) {
    if (bodyOf[LINKS[i]] === repair.body) ends.push(LINKS[i]);
  }
  for (let reach = FIRST_REACH; ends.length > 1; ) {
    const end = /** @type {number} */ (ends.pop());
    const result = search(end, SHUT, reach);
    if (repair.work > repair.mostWork || (result === FOUND_ALL && !moveFound(UNKNOWN))) return false;
    if (result === GAVE_UP) {
      ends.unshift(end);
      reach += reach >> 1;
    }
  }
  return true;
}

/** @param {number} body */
function startRepair(body) {
  while (ends.length > 0) ends.pop();
  repair.body = body;
  repair.mostWork = credits[body];
  repair.work = repair.change = 0;
}

/** @param {boolean} isMended */
function finishRepair(isMended) {
  const { body, work, change } = repair;
  if (!isMended) return forget(body);
  pressures[body] += change;
  spend(body, work);
  if (change !== 0) disturb(body);
}

/**
 * Follows about `reach` links from a pipe, through open pipes that are not in the body `avoided`.
 * @param {number} start
 * @param {number} avoided
 * @param {number} reach
 */
function search(start, avoided, reach) {
  const isEnd = ++searches;
  const isFound = ++searches;
  for (let i = 0; i < ends.length; i++) foundAt[ends[i]] = isEnd;
  repair.work += ends.length;
  foundAt[start] = isFound;
  found[0] = start;
  foundCount = 1;
  for (let next = 0, mostWork = repair.work + reach; next < foundCount; next++) {
    const first = LINKS_AT[found[next]];
    const end = LINKS_AT[found[next] + 1];
    repair.work += end - first;
    if (repair.work > mostWork) return GAVE_UP;
    for (let i = first; i < end; i++) {
      const other = LINKS[i];
      if (foundAt[other] === isEnd) return MET_AN_END;
      if (foundAt[other] !== isFound && bodyOf[other] !== SHUT && bodyOf[other] !== avoided) {
        foundAt[other] = isFound;
        found[foundCount++] = other;
      }
    }
  }
  return FOUND_ALL;
}

/**
 * Moves what a search found into the body under repair, or out of it.
 * @param {number} to
 * @returns {boolean} Whether there was the credit.
 */
function moveFound(to) {
  const sign = to === repair.body ? 1 : -1;
  for (let next = 0; next < foundCount; next++) {
    const pipe = found[next];
    put(pipe, to);
    for (let i = SOURCES_AT[pipe]; i < SOURCES_AT[pipe + 1]; i++) {
      let face = FACES_AT[SOURCES[i]];
      const end = FACES_AT[SOURCES[i] + 1];
      repair.work += end - face;
      if (repair.work > repair.mostWork) return false;
      while (face < end && (FACES[face] === pipe || bodyOf[FACES[face]] !== repair.body)) face++;
      if (face === end) repair.change += sign * SOURCE_PRESSURES[SOURCES[i]];
    }
  }
  return true;
}
