// Draws a circuit of relays as a world: the relays in one column, and the nets as wires beside it.
//
// A relay goes to state 1 under positive pressure on its coil, to 0 under negative, and else stays.

/** @typedef {number | "positive" | "negative"} Terminal A net, or an engine of its own. */

/**
 * @typedef {object} Relay
 * @property {number} id Its shuttle.
 * @property {number | undefined} coil
 * @property {number} state
 * @property {[Terminal, Terminal][][]} contacts By state: what it joins.
 */

export class Circuit {
  /** @type {Relay[]} */
  relays = [];
  /** @type {number[]} The shuttles that only a caller moves. */
  inputs = [];
  #nets = 0;

  net() {
    return this.#nets++;
  }

  /**
   * @param {number} [coil] Without one, the relay is an input.
   * @returns {Relay}
   */
  relay(coil, state = 0) {
    const relay = { id: this.relays.length, coil, state, contacts: [[], []] };
    this.relays.push(relay);
    if (coil === undefined) this.inputs.push(relay.id);
    return relay;
  }

  /**
   * Joins two nets while a relay is in state 1.
   * @param {Relay} relay
   * @param {Terminal} from
   * @param {Terminal} to
   */
  gate(relay, from, to) {
    relay.contacts[1].push([from, to]);
  }

  /**
   * A net that a relay joins to `low` in state 0 and to `high` in state 1. By default it is the relay's bit.
   * @param {Relay} relay
   * @param {Terminal} [low]
   * @param {Terminal} [high]
   */
  choose(relay, low = "negative", high = "positive", net = this.net()) {
    [low, high].forEach((from, state) => relay.contacts[state].push([from, net]));
    return net;
  }

  /** @returns {import("./worlds.js").Grid} */
  draw() {
    const grid = {};
    /** @type {number[][]} By net: the rows at which it is tapped. */
    const taps = Array.from({ length: this.#nets }, () => []);
    let top = 0;
    for (const { coil, state, contacts } of this.relays) {
      const rod = `S${"sssS".repeat(contacts.flat().length)}`;
      grid[`0,${top}`] = "thinsolid";
      for (let y = 0; y <= rod.length; y++) {
        grid[`0,${top + 1 + y}`] = { S: "shuttle", s: "thinshuttle" }[rod[y - state]] ?? "nothing";
      }
      taps[coil]?.push(top);
      let y = top + 2;
      contacts.forEach((pairs, closedIn) => {
        for (const terminal of pairs.flat()) {
          if (typeof terminal === "number") taps[terminal].push(y + closedIn);
          else grid[`1,${y + closedIn}`] = terminal;
          y += 2;
        }
      });
      top += rod.length + 3;
    }
    drawWires(grid, taps.filter((rows) => rows.length > 0));
    return grid;
  }
}

/**
 * Gives each net the nearest column that is free, the shortest nets first, and bridges the crossings.
 * @param {import("./worlds.js").Grid} grid
 * @param {number[][]} taps
 */
function drawWires(grid, taps) {
  const columns = new Map();
  for (const rows of taps.toSorted((a, b) => a.at(-1) - a[0] - (b.at(-1) - b[0]))) {
    const span = Array.from({ length: rows.at(-1) - rows[0] + 3 }, (_, down) => rows[0] - 1 + down);
    let x = 3;
    while (span.some((y) => grid[`${x},${y}`])) x += 2;
    for (const y of span.slice(1, -1)) grid[`${x},${y}`] = "thinsolid";
    columns.set(rows, x);
  }
  for (const [rows, column] of columns) {
    for (const y of rows) {
      for (let x = 1; x < column; x++) grid[`${x},${y}`] = grid[`${x},${y}`] ? "bridge" : "thinsolid";
    }
  }
}
