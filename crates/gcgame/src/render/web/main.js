// The playable preview: joins the rules, the board, the clock and the score.

import { icon, iconButton, primaryButton, readout } from "../../../../page/src/web/controls.js";
import { create } from "../../../../page/src/web/dom.js";
import { element, identify, readData, showText } from "../../../../page/src/web/page.js";
import { Attempt, seededDraw } from "./attempt.js";
import { Board } from "./board.js";

/** What each kind of state asks of the player, and what it shows on a lit sensor. */
const KINDS = {
  start: { task: "Hit a light to start the clock", worth: "GO" },
  normal: { task: "Hit a light", worth: "+1" },
  clean: { task: "Hit every light", worth: "+1" },
  mine: { task: "Keep off the lights", worth: "−1" },
};

const { games, colors, seed } =
  /** @type {{ games: import("./attempt.js").Game[], colors: import("./board.js").Color[], seed: number }} */ (readData());
const choice = element("game", HTMLSelectElement);
const draw = seededDraw(seed);
/** @type {Attempt | undefined} */
let attempt;
let began = 0;
let frameRequest = 0;

const board = new Board(colors, (sensor) => act((attempt) => attempt.hit(sensor)) ?? false);

/**
 * Does something to the attempt, if there is one, at this very moment.
 * @template T
 * @param {(attempt: Attempt) => T} action
 */
function act(action) {
  attempt?.advance((performance.now() - began) / 1000);
  const outcome = attempt && action(attempt);
  show();
  return outcome;
}

function begin() {
  attempt = new Attempt(games[choice.selectedIndex], draw);
  began = performance.now();
  show();
}

/** A game that opens with a `start` state waits on the board. Any other waits for the button. */
function choose() {
  attempt = undefined;
  if (games[choice.selectedIndex].states[0].kind === "start") begin();
  else show();
}

function show() {
  const game = games[choice.selectedIndex];
  const playing = attempt?.result ? undefined : attempt;
  const elapsed = attempt?.elapsed ?? 0;
  const countsDown = game.countdown && game.duration > 0;
  showText("rules", game.rules);
  showText("clock", (countsDown ? Math.max(0, game.duration - elapsed) : elapsed).toFixed(1));
  showText("score", String(attempt?.score ?? 0));
  showText("begin-label", attempt ? "Restart" : "Start");
  showText("task", playing ? KINDS[playing.kind].task : attempt ? verdict(attempt) : "Press Start when you are ready");
  showText("note", playing?.state.note ?? "");
  showText("state", playing ? `${playing.state.kind} · state ${playing.index + 1} of ${game.states.length}` : "");
  element("prompt", HTMLElement).dataset.kind = playing?.kind ?? (attempt ? "over" : "");
  const left = playing?.state.duration ? playing.stateLeft / playing.state.duration : 0;
  element("fuse", HTMLElement).style.width = `${left * 100}%`;
  board.show(playing?.lit ?? new Map(), playing ? KINDS[playing.kind].worth : "");

  cancelAnimationFrame(frameRequest);
  if (playing) frameRequest = requestAnimationFrame(() => act(() => {}));
}

/** @param {Attempt} over */
function verdict({ game, result, score, elapsed }) {
  if (result === "timeUp") return `Time is up. Score: ${score}`;
  return game.countdown ? `Finished. Score: ${score}` : `Finished in ${elapsed.toFixed(1)} s`;
}

const beginLabel = create("span", "");
const buttons = {
  begin: primaryButton(begin, icon("play"), beginLabel),
  skip: iconButton("forward", "Skip this state", () => act((attempt) => attempt.next()), { key: "." }),
};
const [clock, score] = [readout("Clock"), readout("Score")];
choice.before(buttons.begin, buttons.skip);
choice.after(clock.element, score.element);
identify({ ...buttons, "begin-label": beginLabel, clock: clock.output, score: score.output });
choice.addEventListener("change", choose);
choose();
