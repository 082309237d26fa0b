import { answer } from "./rows.js";
import { BANK_VALUES, BANKS, BANKS_AT, MEMBERS, MEMBERS_AT, OUTCOMES, OUTCOMES_AT } from "./world.js";
import { ROOTS, registers } from "./world.js";

// A bank has an action for each value of its register. An action is two lists, each after the place of
// its end: diagrams that are undecided, with their rows, and then variables, with what is added to them.

/** The place of the action in which nothing is to be done. */
export const STILL = 1;
export const actions = [0, 2, 3];
/** The place of each action, or 0 until it is first needed. */
export const actionOfValue = new Int32Array(BANK_VALUES);
const actionPlaces = new Map([[";", STILL]]);

/**
 * Works out a bank's action for the present states, and notes it.
 * @param {number} bank
 */
export function learn(bank) {
  /** @type {number[][]} */
  const [undecided, moves] = [[], []];
  for (const diagram of BANKS.subarray(BANKS_AT[bank], BANKS_AT[bank + 1])) {
    const entry = answer(bank, ROOTS[diagram]);
    if (entry > 0) undecided.push(diagram, entry);
    else listMoves(diagram, ~entry, moves);
  }
  const key = `${undecided};${moves}`;
  const place = actionPlaces.get(key) ?? actions.length;
  if (place === actions.length) {
    for (const list of [undecided, moves]) {
      actions.push(actions.length + 1 + list.length);
      list.forEach((number) => actions.push(number));
    }
    actionPlaces.set(key, place);
  }
  return (actionOfValue[registers[bank]] = place);
}

/**
 * Lists the variables that an outcome of a diagram moves, each with what is added to it.
 * @param {number} diagram
 * @param {number} outcome
 * @param {number[]} moves
 */
export function listMoves(diagram, outcome, moves) {
  for (let i = OUTCOMES_AT[outcome]; i < OUTCOMES_AT[outcome + 1]; i += 2) {
    moves.push(MEMBERS[MEMBERS_AT[diagram] + OUTCOMES[i]], OUTCOMES[i + 1]);
  }
}
