// Tests for `when` that are JavaScript functions. The module calls `isKnown`, `describe` and `decide`.
//
// Invariant: nothing is thrown through the module, since that would leave it in no known state.

/** @import { Agent, Value } from "./types.js" */

/**
 * Tests by name: those of one agent, as in `when Fish isHungry 5`, and those of a pair.
 * @typedef {object} Tests
 * @property {Record<string, (agent: Agent, ...values: Value[]) => unknown>} [single]
 * @property {Record<string, (first: Agent, second: Agent, ...values: Value[]) => unknown>} [paired]
 */

/** @typedef {{ name: string, paired: boolean, test: Function }} Entry */

/**
 * The tests of the tick that is being run, the agents that they have seen, and what one of them threw.
 * @type {{ entries: Entry[], agents: Map<number, Agent>, thrown: unknown[] }}
 */
let current = { entries: [], agents: new Map(), thrown: [] };

/**
 * @param {Tests} [tests]
 * @returns {Entry[]} The tests in the order in which the module numbers them.
 */
export function listTests({ single = {}, paired = {}, ...others } = {}) {
  const [other] = Object.keys(others);
  if (other) throw new TypeError(`the test \`${other}\` belongs under \`single\` or \`paired\``);
  return [single, paired].flatMap((group) => Object.entries(group).map(([name, test]) => ({ name, paired: group === paired, test })));
}

/**
 * Runs one tick with these tests. If one throws, the rest of that tick's tests fail, and then so does this call.
 * @template T
 * @param {Entry[]} entries
 * @param {() => T} tick
 * @returns {T}
 */
export function withTests(entries, tick) {
  if (entries.length === 0) return tick();
  const outer = current;
  current = { entries, agents: new Map(), thrown: [] };
  try {
    const result = tick();
    if (current.thrown.length > 0) throw current.thrown[0];
    return result;
  } finally {
    current = outer;
  }
}

/** @param {number} id */
export function isKnown(id) {
  return current.agents.has(id);
}

/**
 * @param {number} id
 * @param {string} json
 */
export function describe(id, json) {
  current.agents.set(id, JSON.parse(json));
}

/**
 * @param {number} test
 * @param {number} first
 * @param {number | undefined} second
 * @param {string} values
 */
export function decide(test, first, second, values) {
  const { entries, agents, thrown } = current;
  if (thrown.length > 0) return false;
  try {
    const subjects = second === undefined ? [agents.get(first)] : [agents.get(first), agents.get(second)];
    return Boolean(entries[test].test(...subjects, ...JSON.parse(values)));
  } catch (error) {
    thrown.push(error instanceof Error ? error : new Error(String(error)));
    return false;
  }
}
