// The world as the page knows it: its cells and shuttles, and the compiled machine that moves them.

/**
 * @typedef {[ink: number, x: number, y: number, width: number, height: number]} Mark a rectangle within a cell
 *
 * @typedef {object} Kind a kind of cell
 * @property {string} name
 * @property {Mark[]} marks
 * @property {string[]} passages the name of each way through it that can hold a pressure
 * @property {Mark[][]} tints for each passage that shows its pressure, marks for positive and then for negative
 *
 * @typedef {object} Shuttle
 * @property {[x: number, y: number, piece: number][]} cells where the file has them
 * @property {number[]} dx how far each state is from there
 * @property {number[]} dy
 *
 * @typedef {object} WorldData
 * @property {{ color: string, leastScale: number }[]} inks the first is rock
 * @property {number} units how many units of a mark make a cell's side
 * @property {Kind[]} kinds
 * @property {{ solid: boolean, marks: Mark[] }[]} pieces the shapes of shuttle cells
 * @property {[x: number, y: number, length: number, kind: number][]} runs of cells, row by row
 * @property {Shuttle[]} shuttles
 * @property {{ up: number, down: number, cells: [number, number][][] }} buttons their two kinds, and each one's cells
 * @property {{ step: number, states: number[], pressed: boolean[] }} start
 *
 * @typedef {object} Machine
 * @property {Uint8Array | Uint16Array | Uint32Array} states
 * @property {() => void} step
 * @property {(x: number, y: number, passage?: number) => number} getPressure
 * @property {() => Machine["getPressure"]} measure the same for the present states, and quicker for many cells
 * @property {(x: number, y: number, down: boolean) => void} setButton
 */

export class Model {
  step = 0;
  /** @type {boolean[]} */
  pressed = [];
  /** @type {Map<number, { first: number, end: number }>} the cells of each row */
  #rows = new Map();
  /** @type {Map<number, number>} the button of each cell that has one */
  #buttons = new Map();
  /** The states that `occupants` and `pieces` show. */
  #placed;

  /**
   * @param {WorldData} data
   * @param {Machine} machine
   */
  constructor(data, machine) {
    this.data = data;
    this.machine = machine;
    const count = data.runs.reduce((sum, run) => sum + run[2], 0);
    this.xs = new Int32Array(count);
    this.ys = new Int32Array(count);
    this.kinds = new Uint8Array(count);
    /** For each cell, the shuttle that stands on it, or -1. */
    this.occupants = new Int32Array(count).fill(-1);
    /** For each cell, the piece of that shuttle, or -1. */
    this.pieces = new Int16Array(count).fill(-1);
    this.#placed = new Int32Array(data.shuttles.length).fill(-1);
    let cell = 0;
    for (const [x, y, length, kind] of data.runs) {
      this.#rows.set(y, { first: this.#rows.get(y)?.first ?? cell, end: cell + length });
      for (let along = 0; along < length; along++, cell++) [this.xs[cell], this.ys[cell], this.kinds[cell]] = [x + along, y, kind];
    }
    data.buttons.cells.forEach((cells, button) => cells.forEach(([x, y]) => this.#buttons.set(this.cellAt(x, y), button)));
    this.reset();
  }

  reset() {
    const { step, states, pressed } = this.data.start;
    this.step = step;
    this.machine.states.set(states);
    pressed.forEach((down, button) => this.press(button, down));
    this.#place();
  }

  /**
   * Takes steps, but fewer if they would hold up the page.
   * @param {number} steps
   * @param {number} milliseconds
   */
  advance(steps, milliseconds) {
    const deadline = performance.now() + milliseconds;
    for (let left = steps, batch = 1; left > 0; batch = Math.min(batch * 2, 256)) {
      const taken = Math.min(left, batch);
      for (let i = 0; i < taken; i++) this.machine.step();
      this.step += taken;
      left = performance.now() < deadline ? left - taken : 0;
    }
    this.#place();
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

  /** @param {number} cell */
  buttonAt(cell) {
    return this.#buttons.get(cell);
  }

  /**
   * @param {number} button
   * @param {boolean} down
   */
  press(button, down) {
    const { buttons } = this.data;
    const cells = buttons.cells[button];
    this.pressed[button] = down;
    this.machine.setButton(cells[0][0], cells[0][1], down);
    for (const [x, y] of cells) this.kinds[this.cellAt(x, y)] = down ? buttons.down : buttons.up;
  }

  /**
   * How far a shuttle is from where the file has it.
   * @param {number} shuttle
   */
  offset(shuttle) {
    const { dx, dy } = this.data.shuttles[shuttle];
    const state = this.machine.states[shuttle];
    return { x: dx[state], y: dy[state] };
  }

  /**
   * Moves a shuttle by one cell, if neither a wall nor another shuttle is in the way.
   * @param {number} shuttle
   * @param {{ x: number, y: number }} way
   * @returns {boolean} whether it moved
   */
  nudge(shuttle, way) {
    const { cells, dx, dy } = this.data.shuttles[shuttle];
    const from = this.offset(shuttle);
    const [toX, toY] = [from.x + way.x, from.y + way.y];
    const state = dx.findIndex((x, state) => x === toX && dy[state] === toY);
    const blocked = cells.some(([x, y]) => ![-1, shuttle].includes(this.occupants[this.cellAt(x + toX, y + toY)]));
    if (state < 0 || blocked) return false;
    this.machine.states[shuttle] = state;
    this.#place();
    return true;
  }

  /** Brings `occupants` and `pieces` up to date with the machine. */
  #place() {
    const { states } = this.machine;
    this.data.shuttles.forEach(({ cells, dx, dy }, shuttle) => {
      const [old, state] = [this.#placed[shuttle], states[shuttle]];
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
}
