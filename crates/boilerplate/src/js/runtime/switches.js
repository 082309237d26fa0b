import { block, bodyOf, bodyPressures, cut, feed, open } from "./bodies.js";
import { moves, seen } from "./changes.js";
import { NO_LIMIT, fired, firedCount, watch } from "./watches.js";
import { CONTACTS, CONTACTS_AT, FEEDS, FEEDS_AT, FEED_CHANGES, PUSHED, PUSHED_AT } from "./world.js";
import { PUSHES, PUSHES_AT, PUSH_FACTORS, ROLES } from "./world.js";

// Switches in the event-driven engine. A position is twice a switch's variable, plus its state. A switch
// that is not stale stays where it is until a watch on one of its nodes fires.

const staleSwitches = new Int32Array(ROLES.length);
const isSwitchStale = new Uint8Array(ROLES.length);
let staleSwitchCount = 0;

/** @param {number} id */
function markSwitchStale(id) {
  if (isSwitchStale[id] === 0) staleSwitches[staleSwitchCount++] = id;
  isSwitchStale[id] = 1;
}

/**
 * Throws a switch. It breaks its old contacts before it makes the new, so that the bodies on its two
 * sides are never joined in passing.
 * @param {number} id
 */
export function updateSwitch(id) {
  const to = (id << 1) | (seen[id] & 1);
  const from = to ^ 1;
  block(CONTACTS, CONTACTS_AT[from], CONTACTS_AT[from + 1]);
  cut(CONTACTS, CONTACTS_AT[from], CONTACTS_AT[from + 1]);
  for (let i = FEEDS_AT[to], end = FEEDS_AT[to + 1]; i < end; i++) feed(FEEDS[i], FEED_CHANGES[i]);
  open(CONTACTS, CONTACTS_AT[to], CONTACTS_AT[to + 1]);
  if (PUSHES_AT[to] < PUSHES_AT[to + 1]) markSwitchStale(id);
}

/** Lists the moves of the switches that are stale, or that a fired node pushes. */
export function decideSwitches() {
  for (let at = 0; at < firedCount; at++) {
    for (let i = PUSHED_AT[fired[at]], end = PUSHED_AT[fired[at] + 1]; i < end; i++) markSwitchStale(PUSHED[i]);
  }
  while (staleSwitchCount > 0) decideSwitch(staleSwitches[--staleSwitchCount]);
}

/**
 * Lists a switch's move, or else watches for any change that could move it.
 * @param {number} id
 */
function decideSwitch(id) {
  isSwitchStale[id] = 0;
  const state = seen[id] & 1;
  const start = PUSHES_AT[(id << 1) | state];
  const end = PUSHES_AT[((id << 1) | state) + 1];
  let force = 0;
  for (let i = start; i < end; i++) force += PUSH_FACTORS[i] * bodyPressures[bodyOf[PUSHES[i]]];
  if (force > 0) {
    moves.push(id, 1 - 2 * state);
    return;
  }
  for (let i = start; i < end; i++) {
    const body = bodyOf[PUSHES[i]];
    // Under a single push, only the sign of the pressure matters.
    const bound = end - start === 1 ? 0 : bodyPressures[body];
    watch(PUSHES[i], body, PUSH_FACTORS[i] > 0 ? -NO_LIMIT : bound, PUSH_FACTORS[i] > 0 ? bound : NO_LIMIT);
  }
}

ROLES.forEach((_, id) => markSwitchStale(id));
