// Play and pause: turns the passing of time into steps, at the speed that the user has chosen.

import { element } from "./dom.js";

/** A longer gap between frames means that the tab was hidden, and is not made up for. */
const LONGEST_FRAME_SECONDS = 0.25;

/** Drives the `play` button and the `speed` choice. */
export class Player {
  #button = element("play", HTMLButtonElement);
  #speed = element("speed", HTMLSelectElement);
  #advance;
  #request = 0;

  /** @param {(steps: number) => void} advance takes one or more steps, and shows the result */
  constructor(advance) {
    this.#advance = advance;
    this.#button.addEventListener("click", () => (this.playing ? this.pause() : this.play()));
  }

  get playing() {
    return this.#button.dataset.playing === "true";
  }

  play() {
    if (this.playing) return;
    this.#button.dataset.playing = "true";
    let before = performance.now();
    let owed = 1;
    const frame = () => {
      this.#request = requestAnimationFrame(frame);
      const now = performance.now();
      owed += Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS) * Number(this.#speed.value);
      before = now;
      const steps = Math.floor(owed);
      owed -= steps;
      if (steps > 0) this.#advance(steps);
    };
    this.#request = requestAnimationFrame(frame);
  }

  pause() {
    this.#button.dataset.playing = "false";
    cancelAnimationFrame(this.#request);
  }
}
