// The controls of a run: play, step, reset and speed. Playing turns the passing of time into steps.

import { icon, iconButton, primaryButton } from "./controls.js";
import { create, withAttributes } from "./dom.js";

/** A longer gap between frames means that the tab was hidden, and is not made up for. */
const LONGEST_FRAME_SECONDS = 0.25;

/**
 * @typedef {object} PlayerOptions
 * @property {[stepsASecond: number, label: string][]} speeds
 * @property {number} speed the one chosen at first
 * @property {(steps: number) => void} advance takes one or more steps of play, at most once a frame
 * @property {() => void} forward takes a single step
 * @property {() => void} [back] undoes one; without it there is no such button
 * @property {() => void} reset
 * @property {() => void} [paused] is told when play stops
 */

export class Player {
  /** @type {number | undefined} the animation frame that is waited for, while playing */
  #request;
  #advance;
  #paused;
  #elements;

  /**
   * Adds the controls to the end of a toolbar.
   * @param {HTMLElement} toolbar
   * @param {PlayerOptions} options
   */
  constructor(toolbar, { speeds, speed, advance, forward, back, reset, paused }) {
    const pausing = (/** @type {() => void} */ action) => () => {
      this.pause();
      action();
    };
    const choices = speeds.map(([rate, label]) => new Option(label, String(rate), rate === speed, rate === speed));
    const steps = {
      ...(back && { back: iconButton("back", "Step back", pausing(back), { key: ",", repeats: true }) }),
      forward: iconButton("forward", "Step", pausing(forward), { key: ".", repeats: true }),
      reset: iconButton("reset", "Reset", pausing(reset), { key: "R" }),
    };
    this.parts = {
      play: primaryButton(() => (this.playing ? this.pause() : this.play())),
      ...steps,
      speed: withAttributes(create("select", "", ...choices), { "aria-label": "Speed", title: "Speed", autocomplete: "off" }),
    };
    this.#advance = advance;
    this.#paused = paused;
    this.#elements = [this.parts.play, create("div", "button-group", ...Object.values(steps)), this.parts.speed];
    this.#showState();
    toolbar.append(...this.#elements);
  }

  get playing() {
    return this.#request !== undefined;
  }

  play() {
    if (this.playing) return;
    let before = performance.now();
    let due = 1;
    const frame = () => {
      this.#request = requestAnimationFrame(frame);
      const now = performance.now();
      due += Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS) * Number(this.parts.speed.value);
      before = now;
      const steps = Math.floor(due);
      due -= steps;
      if (steps > 0) this.#advance(steps);
    };
    this.#request = requestAnimationFrame(frame);
    this.#showState();
  }

  pause() {
    if (this.#request === undefined) return;
    cancelAnimationFrame(this.#request);
    this.#request = undefined;
    this.#showState();
    this.#paused?.();
  }

  unmount() {
    this.pause();
    for (const part of this.#elements) part.remove();
  }

  #showState() {
    this.parts.play.replaceChildren(...(this.playing ? [icon("pause"), "Pause"] : [icon("play"), "Play"]));
    this.parts.play.dataset.playing = String(this.playing);
  }
}
