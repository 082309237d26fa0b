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
/** Twice the size of what each link last cut off, plus the end at which that was. */
const lastCuts = new Int32Array(blockers.length);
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
/** By side: the next node to follow in `found`, the end there, and the sum of the degrees. */
const [sideNexts, sideEnds, sideSizes] = [0, 1, 2].map(() => new Int32Array(2));
const [GOES_ON, RAN_OUT, MET] = [0, 1, 2];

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
  const rest = bodyOf[node ^ across[link]];
  clock[0] += 2;
  startSide(0, node);
  widen(0, sizes[bodyOf[node]] - 1);
  unused[unusedCount++] = bodyOf[node];
  transfer(0, rest, rest);
}

/**
 * Shuts a link, and searches from each end in turn, ever further. Unless the two sides meet, the first to
 * run out becomes a new body. A link mostly cuts off what it did the last time, so that comes first.
 * @param {number} link
 */
function split(link) {
  flows[link] = SHUT;
  clock[0] += 2;
  startSide(0, ENDS[link << 1]);
  startSide(1, ENDS[(link << 1) | 1]);
  let side = lastCuts[link] & 1;
  let limit = lastCuts[link] >> 1;
  let search;
  while ((search = widen(side, limit)) === GOES_ON) {
    side ^= 1;
    limit += (limit >> 1) + 2;
  }
  lastCuts[link] = search === RAN_OUT ? (sideSizes[side] << 1) | side : 0;
  if (search === RAN_OUT) transfer(side, bodyOf[ENDS[link << 1]], unused[--unusedCount]);
}

/**
 * Puts one side of the search in a body: that of the `rest`, or a new one. A source that touches both
 * counts once while they are one.
 * @param {number} side
 * @param {number} rest
 * @param {number} body
 */
function transfer(side, rest, body) {
  const mark = clock[0] + side;
  let pressure = 0;
  let inCommon = 0;
  for (let i = side * NODES, end = sideEnds[side]; i < end; i++) {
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
    sizes[body] = sideSizes[side];
  }
  sizes[rest] += Math.imul(sign, sideSizes[side]);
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
 * @param {number} side
 * @param {number} node
 */
function startSide(side, node) {
  const start = side * NODES;
  found[start] = node;
  marks[node] = clock[0] + side;
  vias[node] = -1;
  sideNexts[side] = start;
  sideEnds[side] = start + 1;
  sideSizes[side] = degrees[node];
}

/**
 * Follows the open links on one side of the search, until its size is over a limit.
 * @param {number} side
 * @param {number} limit
 */
function widen(side, limit) {
  const mark = clock[0] + side;
  let next = sideNexts[side];
  let end = sideEnds[side];
  let size = sideSizes[side];
  for (; size <= limit && next < end; next++) {
    const node = found[next];
    for (let i = NODE_LINKS_AT[node], last = NODE_LINKS_AT[node + 1]; i < last; i++) {
      const link = NODE_LINKS[i];
      const other = across[link] ^ node;
      if (flows[link] === SHUT || marks[other] === mark) continue;
      if (marks[other] >= clock[0]) {
        keepWayBack(node, link);
        keepWayBack(other, link);
        return MET;
      }
      found[end++] = other;
      marks[other] = mark;
      vias[other] = link;
      size = (size + degrees[other]) | 0;
    }
  }
  sideNexts[side] = next;
  sideEnds[side] = end;
  sideSizes[side] = size;
  return size <= limit ? RAN_OUT : GOES_ON;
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
