// The rules of play. Nothing here knows the document or reads a clock: times are passed in, in seconds.

/**
 * @typedef {object} State
 * @property {"start" | "normal" | "clean" | "mine"} kind
 * @property {number} duration seconds, or 0 for no limit
 * @property {[number, number][]} lights the index of each lit sensor, and that of its colour
 * @property {string} [note]
 *
 * @typedef {object} Game
 * @property {number} id
 * @property {string} rules its timing and order, in words
 * @property {boolean} countdown whether it runs until the time is up, and not once through
 * @property {boolean} random
 * @property {number} duration seconds, or 0 for no limit
 * @property {{ length: number, at(index: number): State }} states an array, or a list that makes each state as it is asked for
 */

/**
 * A seeded source of whole numbers below a bound.
 * @param {number} seed
 * @returns {(bound: number) => number}
 */
export function seededDraw(seed) {
  let counter = seed;
  return (bound) => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor(((bits >>> 0) / 2 ** 32) * bound);
  };
}

/**
 * The indices of a game's states after any opening one, in the order of play.
 * @param {Game} game
 * @param {number} first the first index that takes part
 * @param {(bound: number) => number} draw
 * @returns {Generator<number, void>}
 */
function* orderOfPlay(game, first, draw) {
  const pool = Array.from({ length: game.states.length - first }, (_, index) => first + index);
  if (pool.length === 0) return;
  if (!game.countdown) {
    for (let last = pool.length - 1; game.random && last > 0; last--) {
      const other = draw(last + 1);
      [pool[last], pool[other]] = [pool[other], pool[last]];
    }
    yield* pool;
  } else if (game.random) {
    for (let at = draw(pool.length); ; at = (at + 1 + draw(pool.length - 1)) % pool.length) yield pool[at];
  } else {
    for (;;) yield* pool;
  }
}

/** One go at a game, from its first state to its result. */
export class Attempt {
  score = 0;
  /** How many states were skipped. With any, the attempt has no result. */
  skipped = 0;
  /** The index of the state on show. */
  index = 0;
  /** @type {Map<number, number>} the colour of each sensor that is still lit */
  lit = new Map();
  /** @type {"finished" | "timeUp" | undefined} */
  result;
  /** @type {number | undefined} when the clock started */
  #started;
  #entered = 0;
  #now = 0;
  #order;

  /**
   * The attempt begins at time 0.
   * @param {Game} game
   * @param {(bound: number) => number} draw
   */
  constructor(game, draw) {
    this.game = game;
    const opens = game.states.at(0).kind === "start";
    this.#order = orderOfPlay(game, opens ? 1 : 0, draw);
    if (opens) this.#enter(0);
    else this.#next();
  }

  get state() {
    return this.game.states.at(this.index);
  }

  /** How the state on show plays. A `start` that does not open the game is a `normal`. */
  get kind() {
    return this.state.kind === "start" && this.#started !== undefined ? "normal" : this.state.kind;
  }

  /** Seconds since the clock started. */
  get elapsed() {
    return this.#now - (this.#started ?? this.#now);
  }

  /** Seconds until the state on show runs out. */
  get stateLeft() {
    return this.#entered + (this.state.duration || Infinity) - this.#now;
  }

  /**
   * Lets time pass. Each state that runs out ends at its own moment, however late this is called.
   * @param {number} now
   */
  advance(now) {
    while (!this.result) {
      const gameEnd = (this.#started ?? Infinity) + (this.game.duration || Infinity);
      const stateEnd = this.#entered + (this.state.duration || Infinity);
      this.#now = Math.min(now, gameEnd, stateEnd);
      if (this.#now === gameEnd) this.#end("timeUp");
      else if (this.#now === stateEnd) this.#next();
      else return;
    }
  }

  /**
   * @param {number} sensor its index
   * @returns {boolean} whether it was lit
   */
  hit(sensor) {
    if (!this.lit.delete(sensor)) return false;
    const kind = this.kind;
    this.score += { start: 0, normal: 1, clean: 1, mine: -1 }[kind];
    if (kind === "start" || kind === "normal" || (kind === "clean" && this.lit.size === 0)) this.#next();
    return true;
  }

  /** Passes over the state on show. */
  skip() {
    if (this.result) return;
    this.skipped++;
    this.#next();
  }

  #next() {
    this.#started ??= this.#now;
    const coming = this.#order.next();
    if (coming.done) this.#end("finished");
    else this.#enter(coming.value);
  }

  /** @param {number} index */
  #enter(index) {
    this.index = index;
    this.#entered = this.#now;
    this.lit = new Map(this.state.lights);
  }

  /** @param {"finished" | "timeUp"} result */
  #end(result) {
    this.result = result;
    this.lit.clear();
  }
}
