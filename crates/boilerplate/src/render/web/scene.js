// A world's cells and shuttles, arranged for looking up by place. `scene.rs` makes the data.

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {[ink: number, x: number, y: number, width: number, height: number]} Mark a rectangle within a cell
 *
 * @typedef {object} Kind a kind of cell
 * @property {string} cell its name in files
 * @property {string} name its name on the screen
 * @property {number | null} [lane] a wire's number
 * @property {Mark[]} marks
 * @property {string[]} passages the name of each way through it that can hold a pressure
 * @property {Mark[][]} tints for each passage that shows its pressure, marks for positive and then for negative
 *
 * @typedef {object} Shuttle
 * @property {[x: number, y: number, piece: number][]} cells where the file has them
 * @property {number[]} dx how far each state is from there
 * @property {number[]} dy
 *
 * @typedef {object} SceneData all that stays the same while a world runs
 * @property {{ color: string, leastScale: number }[]} inks the first is rock
 * @property {number} units how many units of a mark make a cell's side
 * @property {Kind[]} kinds
 * @property {{ solid: boolean, marks: Mark[] }[]} pieces the shapes of shuttle cells
 * @property {{ name: string, marks: Mark[] }[]} legend
 * @property {number[][]} runs of like cells, row by row: x, y, length, kind, and then each passage's pipe or -1
 * @property {Shuttle[]} shuttles
 * @property {{ up: number, down: number, cells: [number, number][][] }} buttons their two kinds, and each one's cells
 * @property {import("./camera.js").Area} bounds
 *
 * @typedef {object} Frame a world at one step
 * @property {number} step
 * @property {ArrayLike<number>} states of each shuttle
 * @property {boolean[]} pressed for each button
 * @property {{ at(pipe: number): number | undefined }} pressures of each pipe, such as an array
 */

/** Where a run's pipes begin. */
export const FIRST_PIPE = 4;

export class Scene {
  /** @type {Map<number, { first: number, end: number }>} the cells of each row */
  #rows = new Map();
  /** @type {Map<number, number>} the button of each cell that has one */
  #buttons = new Map();
  /** The run that each cell is part of. */
  #runs;
  /** The states that `occupants` and `pieces` show. */
  #placed;

  /**
   * @param {SceneData} data
   * @param {Frame} frame
   */
  constructor(data, frame) {
    this.data = data;
    this.frame = frame;
    const count = data.runs.reduce((sum, run) => sum + run[2], 0);
    this.xs = new Int32Array(count);
    this.kinds = new Uint8Array(count);
    /** For each cell, the shuttle that stands on it, or -1. */
    this.occupants = new Int32Array(count).fill(-1);
    /** For each cell, the piece of that shuttle, or -1. */
    this.pieces = new Int16Array(count).fill(-1);
    this.#runs = new Int32Array(count);
    this.#placed = new Int32Array(data.shuttles.length).fill(-1);
    let cell = 0;
    data.runs.forEach(([x, y, length, kind], run) => {
      this.#rows.set(y, { first: this.#rows.get(y)?.first ?? cell, end: cell + length });
      this.kinds.fill(kind, cell, cell + length);
      this.#runs.fill(run, cell, cell + length);
      for (let along = 0; along < length; along++) this.xs[cell++] = x + along;
    });
    data.buttons.cells.forEach((cells, button) => cells.forEach(([x, y]) => this.#buttons.set(this.cellAt(x, y), button)));
    this.update(frame);
  }

  /**
   * Moves the shuttles and buttons to where a frame has them.
   * @param {Frame} frame
   */
  update(frame) {
    this.frame = frame;
    const { buttons, shuttles } = this.data;
    for (const [cell, button] of this.#buttons) this.kinds[cell] = frame.pressed[button] ? buttons.down : buttons.up;
    shuttles.forEach(({ cells, dx, dy }, shuttle) => {
      const [old, state] = [this.#placed[shuttle], frame.states[shuttle]];
      if (old === state) return;
      this.#placed[shuttle] = state;
      for (const [x, y] of old < 0 ? [] : cells) {
        const cell = this.cellAt(x + dx[old], y + dy[old]);
        // Another shuttle may have come here already.
        if (this.occupants[cell] === shuttle) this.occupants[cell] = this.pieces[cell] = -1;
      }
      for (const [x, y, piece] of cells) {
        const cell = this.cellAt(x + dx[state], y + dy[state]);
        [this.occupants[cell], this.pieces[cell]] = [shuttle, piece];
      }
    });
  }

  /**
   * The cells of row `y` from `left` up to but not including `right`, as a range of indices.
   * @param {number} y
   * @param {number} left
   * @param {number} right
   */
  span(y, left, right) {
    const row = this.#rows.get(y);
    if (!row) return [0, 0];
    return [left, right].map((x) => {
      let [low, high] = [row.first, row.end];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (this.xs[middle] < x) low = middle + 1;
        else high = middle;
      }
      return low;
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} the index of the cell, or -1 in rock
   */
  cellAt(x, y) {
    const [first, end] = this.span(y, x, x + 1);
    return first < end ? first : -1;
  }

  /** @param {Point} place */
  buttonAt({ x, y }) {
    return this.#buttons.get(this.cellAt(x, y));
  }

  /** @param {Point} place */
  shuttleAt({ x, y }) {
    const shuttle = this.occupants[this.cellAt(x, y)] ?? -1;
    return shuttle < 0 ? undefined : shuttle;
  }

  /**
   * @param {number} cell
   * @param {number} passage
   */
  pressure(cell, passage) {
    const pipe = this.data.runs[this.#runs[cell]][FIRST_PIPE + passage];
    return pipe >= 0 ? (this.frame.pressures.at(pipe) ?? 0) : 0;
  }

  /**
   * The state one cell on from another, unless a wall or another shuttle is in the way.
   * @param {number} shuttle
   * @param {number} from a state
   * @param {Point} way
   */
  stateToward(shuttle, from, way) {
    const { cells, dx, dy } = this.data.shuttles[shuttle];
    const [toX, toY] = [dx[from] + way.x, dy[from] + way.y];
    const state = dx.findIndex((x, state) => x === toX && dy[state] === toY);
    const isFree = cells.every(([x, y]) => (this.shuttleAt({ x: x + toX, y: y + toY }) ?? shuttle) === shuttle);
    return state >= 0 && isFree ? state : undefined;
  }
}
