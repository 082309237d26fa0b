import { loads } from "./world.js";

// The nodes whose pressure some shuttle relies on. A watch fires once, when its node goes to another
// body of air or its body's pressure leaves a range. A body's range is the narrowest that was asked for.

export const NODES = loads.length;
export const NO_LIMIT = 2 ** 29;

/** Setting this alone adds a watch that only a change of body fires. */
export const isWatched = new Uint8Array(NODES);
/**
 * The nodes that asked for a range form a ring through a head that their body has, at `NODES` plus the
 * body. These are the places before and after each place. Any other node is a ring by itself.
 */
const before = Int32Array.from({ length: 2 * NODES }, (_, place) => place);
const after = before.slice();
const lows = new Int32Array(NODES).fill(-NO_LIMIT);
const highs = new Int32Array(NODES).fill(NO_LIMIT);

/** The nodes whose watches have fired since the last step. */
export const fired = new Int32Array(NODES);
export let firedCount = 0;

export function clearFired() {
  firedCount = 0;
}

/**
 * @param {number} node
 * @param {number} body
 * @param {number} low
 * @param {number} high
 */
export function watch(node, body, low, high) {
  if (low > lows[body]) lows[body] = low;
  if (high < highs[body]) highs[body] = high;
  isWatched[node] = 1;
  if (after[node] !== node) return;
  const head = NODES + body;
  const next = after[head];
  before[node] = head;
  after[node] = next;
  before[next] = after[head] = node;
}

/**
 * Fires a node's watch, if it has one.
 * @param {number} node
 */
export function fire(node) {
  if (isWatched[node] === 0) return;
  isWatched[node] = 0;
  const next = after[node];
  after[(before[next] = before[node])] = next;
  fired[firedCount++] = before[node] = after[node] = node;
}

/**
 * Fires all the watches of a body if its new pressure is out of range.
 * @param {number} body
 * @param {number} pressure
 */
export function checkWatches(body, pressure) {
  if (pressure >= lows[body] && pressure <= highs[body]) return;
  lows[body] = -NO_LIMIT;
  highs[body] = NO_LIMIT;
  for (const head = NODES + body; after[head] !== head; ) fire(after[head]);
}
