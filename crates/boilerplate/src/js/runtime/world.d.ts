// What the compiler writes ahead of the files in this folder. It drops their comments, their `import`
// lines and the word `export`, and joins those that a world needs into one script.
//
// A table `X` with an `X_AT` is lists end to end, and where each one starts.

type Values = Uint8Array | Uint16Array | Uint32Array;

// These are not written. A line that starts by testing one is kept without the test, or else dropped.

export const HAS_BUTTONS: boolean;
/** Whether the fill mode names pipes at which fills start. */
export const HAS_SEEDS: boolean;
/** Whether `CELL_PIPES` is long, and refers to neighbours. */
export const HAS_WIRES: boolean;
/** Whether there are enough variables to be compared by words. */
export const IS_LARGE: boolean;

// `step.rs` writes these.

/** The variables: each shuttle's state, and then 1 for each button that is down. */
export const values: Values;
export const states: Values;
/** Values as wider numbers, `PER_WORD` to each, which are quicker to compare. */
export function wordsOf(array: Values): Float64Array | Int32Array;
export const words: Float64Array | Int32Array;
export const PER_WORD: number;
/** The words that diagrams and events read. The first is even. */
export const FIRST_WORD: number;
export const END_WORD: number;
/** Adds to a variable as it was last seen, and tells the diagrams and the events. */
export function change(variable: number, by: number): void;

// `tables.rs` writes these, for pressure and the grid.

export const RULES: "classic" | "steam";
/** The name and the number of passages of each kind of cell. A button has no name. */
export const KINDS: [name: string, passages: number][];
/** The cells, in reading order. */
export const CELL_X: Int32Array;
export const CELL_Y: Int32Array;
export const CELL_KINDS: Int32Array;
/**
 * The pipe of each passage of each cell, or -1 if it never holds pressure. -2 stands for the pipe that is
 * as far from the start of the cell before, and -3 for that as far from the end of the cell above.
 */
export const CELL_PIPES: Int32Array;
/** The variable of each cell of a button, and each button's pipe. */
export const BUTTONS: Record<string, number>;
export const BUTTON_PIPES: Int32Array;
/** By shuttle: where its parts start. Each lies so far from the first, and has a number in a layered file. */
export const PARTS_AT: Int32Array;
export const PART_X: Int32Array;
export const PART_Y: Int32Array;
export const PART_NUMBERS: Int32Array;
/** The cell under the first part in each state, and where each shuttle's states start in that. */
export const ANCHORS: Int32Array;
export const FIRST_ANCHORS: Int32Array;
/** By pipe: its neighbours, its sources and its network. */
export const LINKS: Int32Array;
export const LINKS_AT: Int32Array;
export const SOURCES: Int32Array;
export const SOURCES_AT: Int32Array;
export const NETWORKS: Int32Array;
export const SOURCE_PRESSURES: Int32Array;
/** By network: the pipes at which fills start, and the words of the variables that work its valves. */
export const SEEDS: Int32Array;
export const SEEDS_AT: Int32Array;
export const FIRST_WORDS: Int32Array;
export const END_WORDS: Int32Array;

// `diagrams.rs` writes these, from a `Table`.

/**
 * A test is a variable, and then where to go for each state: to the test at a positive place, or else to
 * that outcome, inverted. An outcome lists members of the group, each with what is added to its state.
 */
export const TESTS: Int32Array;
export const OUTCOMES: Int32Array;
export const OUTCOMES_AT: Int32Array;
/** By diagram: its first test, and its group. */
export const ROOTS: Int32Array;
export const MEMBERS: Int32Array;
export const MEMBERS_AT: Int32Array;
/** By register: its value, its number of values, and the variables that are its digits. */
export const registers: Int32Array;
export const REGISTER_SIZES: Int32Array;
export const HELD: Int32Array;
export const HELD_AT: Int32Array;
/** By variable: the registers that hold it, each with what one unit of it is worth there. */
export const DIGITS: Int32Array;
export const DIGITS_AT: Int32Array;
/** The diagrams of each bank, which are looked up by the register of its own number. */
export const BANKS: Int32Array;
export const BANKS_AT: Int32Array;
export const BANK_VALUES: number;
/** By variable: the register of its tests' rows, or -1. */
export const ROW_REGISTERS: Int32Array;
export const ROWS_SIZE: number;
/** Each bank has a bit in `awake`. Each variable lists words of that, with the bits of its readers. */
export const awake: Int32Array;
export const READERS: Int32Array;
export const READERS_AT: Int32Array;

// `events.rs` writes these, from a `Netlist`.

/** By variable: 1 for a switch, 2 for a roamer, and else 0. */
export const ROLES: Int32Array;
/** By link: its two nodes, and how many valves or contacts hold it shut. */
export const ENDS: Int32Array;
export const blockers: Int32Array;
/** By node: its links, the pressure of its own engines, and the sources that it shares with others. */
export const NODE_LINKS: Int32Array;
export const NODE_LINKS_AT: Int32Array;
export const loads: Int32Array;
export const SHARED: Int32Array;
export const SHARED_AT: Int32Array;
/** By shared source: its nodes and its pressure. */
export const FACES: Int32Array;
export const FACES_AT: Int32Array;
export const SHARED_PRESSURES: Int32Array;
/** By position of a switch: the links that are open only then. */
export const CONTACTS: Int32Array;
export const CONTACTS_AT: Int32Array;
/** By position: the nodes whose loads change as it is taken, and by how much. */
export const FEEDS: Int32Array;
export const FEEDS_AT: Int32Array;
export const FEED_CHANGES: Int32Array;
/** By position: the nodes that push the switch out of it, and their factors. */
export const PUSHES: Int32Array;
export const PUSHES_AT: Int32Array;
export const PUSH_FACTORS: Int32Array;
/** By node: the switches that it pushes, and the floor cells that it lies against. */
export const PUSHED: Int32Array;
export const PUSHED_AT: Int32Array;
export const FACED: Int32Array;
export const FACED_AT: Int32Array;
/** By floor cell: the links that a roamer shuts by standing there. */
export const VALVES: Int32Array;
export const VALVES_AT: Int32Array;
/** Above, right, below and left of each floor cell: the next, or itself at a wall, and the node, or -1. */
export const NEIGHBOURS: Int32Array;
export const FACING: Int32Array;
/** `ANCHORS` as floor cells. */
export const FLOOR_ANCHORS: Int32Array;
/** By part: 4 times the earlier part of its shuttle that it lies beside, plus the side. */
export const JOINTS: Int32Array;
/** By shuttle: its number of states, and its group. */
export const STATE_COUNTS: Int32Array;
export const GROUPS: Int32Array;
/** By group: its shuttles. */
export const MEMBERS_OF: Int32Array;
export const MEMBERS_OF_AT: Int32Array;
