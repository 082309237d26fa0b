// What the compiler writes ahead of the files in this folder. It drops their `import` lines and
// the word `export`, and joins those that a world needs into one script.

/** A shape, and the places that it can reach. The first part is the anchor. */
export interface Range {
  /** For each part: 4 times the earlier part that it lies beside, plus the side. */
  joints: number[];
  /** For each part: its number in a layered file. */
  numbers: number[];
  /** For each state: the floor cell under the anchor. */
  anchors: number[];
}

export const values: Uint8Array | Uint16Array | Uint32Array;
export const states: Uint8Array | Uint16Array | Uint32Array;

export const VARIABLES: number;
export const RULES: "classic" | "steam";
export const KINDS: Record<string, { name: string; passages: number }>;
export const GROUND: [x: number, y: number, cells: string][];
export const BUTTONS: Record<string, number>;
export const CELL_PIPES: Int32Array;

export const RANGES: Range[];
export const SHUTTLE_RANGES: Int32Array;
export const FLOOR_CELLS: Int32Array;
export const NEIGHBOURS: Int32Array;
export const FACING: Int32Array;
export const FEELING: Int32Array;
export const FEELING_AT: Int32Array;
export const CROWD_INPUTS: Int32Array;
export const GROUPS: number[][];

export const VALVES: Int32Array;
export const NETWORKS: Int32Array;
export const SOURCE_PRESSURES: Int32Array;
export const LINKS: Int32Array;
export const LINKS_AT: Int32Array;
export const SOURCES: Int32Array;
export const SOURCES_AT: Int32Array;
export const FACES: Int32Array;
export const FACES_AT: Int32Array;
export const INPUTS: Int32Array;
export const INPUTS_AT: Int32Array;
export const NEXT_IN_GROUP: Int32Array;
export const SEEDS: Int32Array;
export const SEEDS_AT: Int32Array;

export const awake: Int32Array;
export const PER_WORD: number;
export const FIRST_WORD: number;
export const END_WORD: number;
export const READERS: Int32Array;
export const READERS_AT: Int32Array;
export const registers: Int32Array;
export const REGISTER_SIZES: Int32Array;
export const HELD: Int32Array;
export const HELD_AT: Int32Array;
export const DIGITS: Int32Array;
export const DIGITS_AT: Int32Array;
export const BANKS: Int32Array;
export const BANKS_AT: Int32Array;
export const BANK_VALUES: number;
export const ROW_REGISTERS: Int32Array;
export const ROWS_SIZE: number;
export const TESTS: Int32Array;
export const ROOTS: Int32Array;
export const MEMBERS: Int32Array;
export const MEMBERS_AT: Int32Array;
export const OUTCOMES: Int32Array;
export const OUTCOMES_AT: Int32Array;
