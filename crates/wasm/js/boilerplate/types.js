// The shapes of Boilerplate's data. The manual's page on Boilerplate says what each field means.

/** @typedef {"classic" | "steam"} Rules */

/** @typedef {Record<string, string>} Grid Cell names by `"x,y"`. */

/** @typedef {{ base: Grid, shuttles: Record<string, number | string>, rules?: Rules }} LayeredGrid */

/** @typedef {import("../core.js").Source | Grid | LayeredGrid} World A file in any form, or its parsed JSON. */

/** @typedef {{ x: number, y: number, v: string }} Point */

/** @typedef {{ rid: number, mx: number, my: number }} Push */

/**
 * @typedef {object} Shuttle
 * @property {Point[]} points
 * @property {"immobile" | "switch" | "track" | "statemachine"} type
 * @property {boolean} immobile
 * @property {"x" | "y"} [direction]
 * @property {{ dx: number, dy: number, pushedBy: Push[], successors?: number[] }[]} states
 * @property {number} initial
 * @property {Record<string, boolean[]>} fill
 * @property {Record<string, (number | null)[]>} adjacentTo
 * @property {{ x: boolean, y: boolean }} moves
 * @property {Push[]} pushedBy
 */

/**
 * @typedef {object} Region
 * @property {number[]} engines
 * @property {Record<string, { rid: number, sid: number, inStates: boolean[] }>} connections
 * @property {number} pressure
 * @property {boolean} neutral
 */

/**
 * @typedef {object} Ast
 * @property {Rules} rules
 * @property {Grid} grid For a world that a flat grid cannot hold, a `LayeredGrid`.
 * @property {Shuttle[]} shuttles
 * @property {Region[]} regions
 * @property {{ x: number, y: number, pressure: number, regions: number[], exclusive: boolean }[]} engines
 * @property {{ points: Point[], regions: number[] }[]} buttons
 * @property {Record<string, number>} shuttleGrid
 * @property {Record<string, number>} engineGrid
 * @property {Record<string, number>} edgeGrid
 * @property {Record<string, number>} regionGrid
 */

/** @typedef {"moving" | { settled: { since: number } } | { repeats: { since: number, period: number | null } }} Fate */

/** @typedef {{ x: number, y: number }} Place */

/** @typedef {"up" | "right" | "down" | "left"} Side */

/**
 * A body of air.
 * @typedef {object} Body
 * @property {{ down: boolean, lane: number } | null} passage
 * @property {number} pressure
 * @property {Place[]} cells
 * @property {{ pos: Place, pressure: number }[]} engines
 * @property {{ part: { shuttle: number } | { button: number }, is_open: boolean, cells: Place[] }[]} valves
 */

/**
 * What acts on a shuttle.
 * @typedef {object} Forces
 * @property {number} id
 * @property {number} state
 * @property {{ pos: Place, side: Side, pressure: number }[]} faces
 * @property {number} force_x
 * @property {number} force_y
 * @property {{ direction: Side, pos: Place, shuttle: number | null }[]} obstacles
 * @property {{ dx: number, dy: number }} next_move
 */

/** @typedef {{ pos: Place, step: number, cell: string, shuttle: Forces | null, bodies: Body[] }} Why As `why --json` has it. */

export {};
