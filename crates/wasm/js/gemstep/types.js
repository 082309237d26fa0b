// The shapes of GEMSTEP's data.

/** @typedef {number | string | boolean | null} Value A value that is unset, or is no finite number, is `null`. */

/** @typedef {{ name: string, blueprint: string, x: number, y: number, inert?: true, props: Record<string, Value> }} Agent */

/** @typedef {{ tick: number, agents: Agent[], global: Record<string, Value> }} State A line of the command's trace. */

/**
 * What a script printed or recorded. `range` is the statement's place in the source.
 * @typedef {{ tick: number, agent: string, kind: string, value: Value, range: import("../error.js").Range | null }} LogLine
 */

/**
 * What `transpile` gives. The manual's page on the bundle has every field.
 * @typedef {{ blueprints: ({ name: string } & Record<string, any>)[], conditions: Record<string, any>[] } & Record<string, any>} Bundle
 */

export {};
