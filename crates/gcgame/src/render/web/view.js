// A program's games, ready to play: joins the rules, the board, the clock and the score.

import { icon, iconButton, primaryButton, readout } from "../../../../page/src/web/controls.js";
import { ARROWS, create, setText, withAttributes } from "../../../../page/src/web/dom.js";
import { Attempt, seededDraw } from "./attempt.js";
import { Board } from "./board.js";

/**
 * @typedef {import("./attempt.js").Game} Game
 * @typedef {import("./board.js").BoardData & { games: Game[], seed: number }} GameScene
 */

/** What each kind of state asks of the player, and what it shows on a lit sensor. */
const KINDS = {
  start: { task: "Hit a light to start the clock", worth: "GO" },
  normal: { task: "Hit a light", worth: "+1" },
  clean: { task: "Hit every light", worth: "+1" },
  mine: { task: "Keep off the lights", worth: "−1" },
};

export class GameView {
  #beginLabel = create("span", "");
  #clock = readout("Clock");
  #score = readout("Score");
  parts = {
    state: create("p", "game-state"),
    task: create("p", "game-task"),
    note: create("p", "game-note"),
    begin: primaryButton(() => this.#begin(), icon("play"), this.#beginLabel),
    skip: iconButton("forward", "Skip this state", () => this.#act((attempt) => attempt.skip()), { key: "." }),
    // After Back, a browser would restore the list's choice and not the game that goes with it.
    game: withAttributes(create("select", ""), { "aria-label": "Game", autocomplete: "off" }),
    clock: this.#clock.output,
    score: this.#score.output,
  };
  /** For the caller to place. */
  toolbar = create("div", "toolbar", this.parts.begin, this.parts.skip, this.parts.game, this.#clock.element, this.#score.element);
  #prompt = withAttributes(create("div", "game-prompt", this.parts.state, this.parts.task, this.parts.note), { role: "status" });
  #timeLeft = create("div", "game-time-left");
  #element = create("div", "game-view", this.#prompt, this.#timeLeft);
  #listening = new AbortController();
  /** @type {Game | undefined} the game on show. A board alone has none. */
  game;
  /** @type {Attempt | undefined} */
  #attempt;
  #began = 0;
  #frameRequest = 0;
  #draw;

  /**
   * Fills `host`, which must have a height.
   * @param {HTMLElement} host
   * @param {GameScene} scene
   * @param {{ game?: number, keys?: HTMLElement, chosen?: (game: Game) => void }} [options] the id of the
   *   game to open on, the element whose arrow keys lead over the board, and what to call when a game is chosen
   */
  constructor(host, scene, { game, keys = host, chosen } = {}) {
    const { games, seed } = scene;
    const list = this.parts.game;
    this.#draw = seededDraw(seed);
    this.board = new Board(scene, (sensor) => this.#act((attempt) => attempt.hit(sensor)) ?? false);
    this.#element.append(this.board.element);
    this.#clock.output.classList.add("game-clock");
    this.toolbar.hidden = games.length === 0;
    for (const { id } of games) list.append(create("option", "", `Game ${id}`));
    list.selectedIndex = Math.max(0, games.findIndex(({ id }) => id === game));
    host.append(this.#element);

    const choose = () => {
      this.#choose(games[list.selectedIndex]);
      if (this.game) chosen?.(this.game);
    };
    list.addEventListener("change", choose);
    keys.addEventListener("keydown", (event) => this.#followArrow(event), { signal: this.#listening.signal });
    choose();
  }

  unmount() {
    cancelAnimationFrame(this.#frameRequest);
    this.#listening.abort();
    this.#element.remove();
    this.toolbar.remove();
  }

  /**
   * A game that opens with a `start` state waits on the board. Any other waits for the button.
   * @param {Game | undefined} game
   */
  #choose(game) {
    this.game = game;
    this.#attempt = undefined;
    if (game?.states.at(0).kind === "start") this.#begin();
    else this.#show();
  }

  #begin() {
    this.#attempt = this.game && new Attempt(this.game, this.#draw);
    this.#began = performance.now();
    this.#show();
  }

  /**
   * Does something to the attempt, if there is one, at this very moment.
   * @template T
   * @param {(attempt: Attempt) => T} action
   */
  #act(action) {
    this.#attempt?.advance((performance.now() - this.#began) / 1000);
    const outcome = this.#attempt && action(this.#attempt);
    this.#show();
    return outcome;
  }

  /** @param {KeyboardEvent} event */
  #followArrow(event) {
    const way = ARROWS.get(event.key);
    const isTyping = event.target instanceof Element && event.target.closest("select, input, textarea, [contenteditable]");
    if (!way || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.board.moveFocus(way);
  }

  #show() {
    const [{ game, parts }, attempt] = [this, this.#attempt];
    const playing = attempt?.result ? undefined : attempt;
    const elapsed = attempt?.elapsed ?? 0;
    const countsDown = game?.countdown && game.duration > 0;
    setText(parts.clock, (countsDown ? Math.max(0, game.duration - elapsed) : elapsed).toFixed(1));
    setText(parts.score, String(attempt?.score ?? 0));
    setText(this.#beginLabel, attempt ? "Restart" : "Start");
    setText(parts.task, game ? taskOf(attempt) : "This board has no games yet");
    setText(parts.note, playing?.state.note ?? "");
    setText(parts.state, playing ? `${playing.state.kind} · state ${playing.index + 1} of ${playing.game.states.length}` : "");
    this.#prompt.dataset.kind = playing?.kind ?? (attempt ? "over" : "");
    const left = playing?.state.duration ? playing.stateLeft / playing.state.duration : 0;
    this.#timeLeft.style.width = `${left * 100}%`;
    this.board.show(playing?.lit ?? new Map(), playing ? KINDS[playing.kind].worth : "");

    cancelAnimationFrame(this.#frameRequest);
    if (playing) this.#frameRequest = requestAnimationFrame(() => this.#act(() => {}));
  }
}

/**
 * What the player is to do, or how the attempt ended.
 * @param {Attempt | undefined} attempt
 */
function taskOf(attempt) {
  if (!attempt) return "Press Start when you are ready";
  const { game, kind, result, score, skipped, elapsed } = attempt;
  if (!result) return KINDS[kind].task;
  if (skipped > 0) return `No result: ${skipped} ${skipped === 1 ? "state" : "states"} skipped`;
  if (result === "timeUp") return `Time is up. Score: ${score}`;
  return game.countdown ? `Finished. Score: ${score}` : `Finished in ${elapsed.toFixed(1)} s`;
}
