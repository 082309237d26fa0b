import { NODES, checkWatches, fire } from "./watches.js";
import { ENDS, FACES, FACES_AT, NODE_LINKS, NODE_LINKS_AT, SHARED, SHARED_AT } from "./world.js";
import { SHARED_PRESSURES, blockers, loads } from "./world.js";

// The bodies of air, and their pressures, kept up to date as links open and shut. When a link joins two
// bodies or parts one, only the nodes on its smaller side change body. The links that are `NEEDED` are
// enough to hold each body together, so a `SPARE` one shuts without a search.

const SHUT = 0;
const SPARE = 1;
const NEEDED = 2;
const flows = new Uint8Array(blockers.length);
/** The two ends of each link, as their exclusive-or, which leads from either to the other. */
const across = blockers.map((_, link) => ENDS[2 * link] ^ ENDS[2 * link + 1]);

export const bodyOf = loads.map((_, node) => node);
export const bodyPressures = loads.map((load, node) =>
  SHARED.subarray(SHARED_AT[node], SHARED_AT[node + 1]).reduce((sum, it) => sum + SHARED_PRESSURES[it], load),
);
/** The number of links of each node, and its sum over each body, which is the work of searching that. */
const degrees = loads.map((_, node) => NODE_LINKS_AT[node + 1] - NODE_LINKS_AT[node]);
const sizes = degrees.slice();
const unused = new Int32Array(NODES);
let unusedCount = 0;

/** Goes up by two for each search. In an array it stays a plain number however large it grows. */
const clock = new Float64Array(1);
/** The last search to find each node, plus the side, and the link by which it came, or -1. */
const marks = new Float64Array(NODES);
const vias = new Int32Array(NODES);
const sourceMarks = new Float64Array(SHARED_PRESSURES.length);
/** The nodes that the last search found: those of one side from 0, and those of the other from `NODES`. */
const found = new Int32Array(2 * NODES);
/** The sum of the degrees of a side's nodes, up to each place in `found`. */
const totals = found.slice();

/**
 * Adds to the pressure of a node's own engines.
 * @param {number} node
 * @param {number} change
 */
export function feed(node, change) {
  loads[node] += change;
  checkWatches(bodyOf[node], (bodyPressures[bodyOf[node]] += change));
}

/**
 * Adds a blocker to some links. One that is needed stays open until it is cut.
 * @param {Int32Array} links
 * @param {number} start
 * @param {number} end
 */
export function block(links, start, end) {
  for (let i = start; i < end; i++) {
    blockers[links[i]]++;
    flows[links[i]] &= NEEDED;
  }
}

/**
 * Shuts those of some blocked links that are still open.
 * @param {Int32Array} links
 * @param {number} start
 * @param {number} end
 */
export function cut(links, start, end) {
  for (let i = start; i < end; i++) {
    if (flows[links[i]] === NEEDED) split(links[i]);
  }
}

/**
 * Takes a blocker from some links.
 * @param {Int32Array} links
 * @param {number} start
 * @param {number} end
 */
export function open(links, start, end) {
  for (let i = start; i < end; i++) {
    if (--blockers[links[i]] === 0) openLink(links[i]);
  }
}

/** @param {number} link */
function openLink(link) {
  const near = ENDS[link << 1];
  const far = near ^ across[link];
  const isSpare = bodyOf[near] === bodyOf[far];
  if (!isSpare) join(sizes[bodyOf[near]] <= sizes[bodyOf[far]] ? near : far, link);
  flows[link] = isSpare ? SPARE : NEEDED;
}

/**
 * Puts a node's whole body in the one across a link.
 * @param {number} node
 * @param {number} link
 */
function join(node, link) {
  const now = (clock[0] += 2);
  const rest = bodyOf[node ^ across[link]];
  reach(node, 0, now, -1);
  let end = 1;
  for (let next = 0; totals[end - 1] < sizes[bodyOf[node]]; next++) end = widen(found[next], end, now);
  unused[unusedCount++] = bodyOf[node];
  transfer(0, end, rest, rest);
}

/**
 * Shuts a link, and searches from both of its ends, always on the side that is smaller so far. Unless
 * they meet, the side that runs out first becomes a new body.
 * @param {number} link
 */
function split(link) {
  const now = (clock[0] += 2);
  const near = ENDS[link << 1];
  const far = near ^ across[link];
  flows[link] = SHUT;
  reach(near, 0, now, -1);
  reach(far, NODES, now + 1, -1);
  let next0 = 0;
  let end0 = 1;
  let next1 = NODES;
  let end1 = NODES + 1;
  while (end0 > 0 && end1 > 0) {
    if (totals[end0 - 1] <= totals[end1 - 1]) {
      if (next0 === end0) return transfer(0, end0, bodyOf[near], unused[--unusedCount]);
      end0 = widen(found[next0++], end0, now);
    } else {
      if (next1 === end1) return transfer(NODES, end1, bodyOf[near], unused[--unusedCount]);
      end1 = widen(found[next1++], end1, now + 1);
    }
  }
}

/**
 * Puts a stretch of `found` in a body: that of the `rest`, or a new one.
 * @param {number} start
 * @param {number} end
 * @param {number} rest
 * @param {number} body
 */
function transfer(start, end, rest, body) {
  const mark = marks[found[start]];
  let pressure = 0;
  let inCommon = 0;
  for (let i = start; i < end; i++) {
    const node = found[i];
    fire(node);
    bodyOf[node] = body;
    pressure += loads[node];
    for (let at = SHARED_AT[node]; at < SHARED_AT[node + 1]; at++) {
      const source = SHARED[at];
      if (sourceMarks[source] === mark) continue;
      sourceMarks[source] = mark;
      pressure += SHARED_PRESSURES[source];
      if (touches(source, rest, mark)) inCommon += SHARED_PRESSURES[source];
    }
  }
  const sign = body === rest ? 1 : -1;
  if (body !== rest) {
    bodyPressures[body] = pressure;
    sizes[body] = totals[end - 1];
  }
  sizes[rest] += Math.imul(sign, totals[end - 1]);
  checkWatches(rest, (bodyPressures[rest] += Math.imul(sign, pressure - inCommon)));
}

/**
 * Whether a source touches a node of a body that has not got this mark.
 * @param {number} source
 * @param {number} body
 * @param {number} mark
 */
function touches(source, body, mark) {
  for (let i = FACES_AT[source]; i < FACES_AT[source + 1]; i++) {
    if (bodyOf[FACES[i]] === body && marks[FACES[i]] !== mark) return true;
  }
  return false;
}

/**
 * Follows the open links of a node that the search has found.
 * @param {number} node
 * @param {number} end That of its side in `found`.
 * @param {number} mark
 * @returns {number} The side's new end, or 0 if it met the other side.
 */
function widen(node, end, mark) {
  for (let i = NODE_LINKS_AT[node], last = NODE_LINKS_AT[node + 1]; i < last; i++) {
    const link = NODE_LINKS[i];
    const other = across[link] ^ node;
    if (flows[link] === SHUT || marks[other] === mark) continue;
    if (marks[other] >= clock[0]) {
      keepWayBack(node, link);
      keepWayBack(other, link);
      return 0;
    }
    reach(other, end++, mark, link);
  }
  return end;
}

/**
 * Adds a node to the search.
 * @param {number} node
 * @param {number} place In `found`.
 * @param {number} mark
 * @param {number} via
 */
function reach(node, place, mark, via) {
  found[place] = node;
  totals[place] = degrees[node] + (via < 0 ? 0 : totals[place - 1]);
  marks[node] = mark;
  vias[node] = via;
}

/**
 * Marks as needed the link at which the two sides met, and the way by which one of them came to it.
 * @param {number} node
 * @param {number} meeting
 */
function keepWayBack(node, meeting) {
  flows[meeting] = NEEDED;
  for (; vias[node] >= 0; node ^= across[vias[node]]) flows[vias[node]] = NEEDED;
}

blockers.forEach((count, link) => count === 0 && openLink(link));
