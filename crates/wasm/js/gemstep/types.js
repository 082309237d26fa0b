// The shapes of GEMSTEP's data.

/** @typedef {number | string | boolean | null} Value A value that is unset, or is no finite number, is `null`. */

/** @typedef {{ name: string, blueprint: string, x: number, y: number, inert?: true, props: Record<string, Value> }} Agent */

/** @typedef {{ tick: number, agents: Agent[], global: Record<string, Value> }} State A line of the command's trace. */

/**
 * What a script printed or recorded. `range` is the statement's place in the source.
 * @typedef {{ tick: number, agent: string, kind: string, value: Value, range: import("../error.js").Range | null }} LogLine
 */

/** @typedef {{ left: number, top: number, width: number, height: number }} Area In the stage's units. */

/**
 * @typedef {object} Scene
 * @property {Area} stage
 * @property {string} color
 * @property {{ name: string, color: string, shape: string }[]} blueprints Each with the SVG path that stands for it.
 * @property {{ kind: "population" | "inert" | "mean", blueprint: number | null, prop: string | null, isFeatured: boolean }[]} series What can be charted.
 * @property {string[]} steerable The blueprints that the app lets people steer.
 * @property {number} rounds
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {Area} view The stage, and what stands just off it.
 * @property {({ id: number, blueprint: number, x: number, y: number, width: number, height: number } & Record<string, any>)[]} figures How each agent looks.
 * @property {{ tick: number, texts: string[] } | null} messages
 * @property {any} newSprites The images and their frames that no earlier frame used.
 * @property {(number | null)[]} values Of each series.
 */

/**
 * What `transpile` gives. The manual's page on the bundle has every field.
 * @typedef {{ blueprints: ({ name: string } & Record<string, any>)[], conditions: Record<string, any>[] } & Record<string, any>} Bundle
 */

export {};
