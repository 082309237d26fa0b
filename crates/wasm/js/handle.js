// The base of the objects that own memory in the module.

import { call, release } from "./core.js";

/** @template {{ free(): void }} Inner */
export class Handle {
  /** @type {Inner | undefined} */
  #inner;
  #isBusy = false;

  /** @param {Inner} inner */
  constructor(inner) {
    this.#inner = inner;
  }

  /** Gives the memory back now. Otherwise that happens some time after the object is collected. */
  free() {
    this.#requireIdle();
    if (this.#inner) release(this.#inner);
    this.#inner = undefined;
  }

  /**
   * @protected
   * @template T
   * @param {(inner: Inner) => T} job
   * @returns {T}
   */
  use(job) {
    const inner = this.#inner;
    if (!inner) throw new TypeError(`this ${this.constructor.name} has been freed`);
    this.#requireIdle();
    this.#isBusy = true;
    try {
      return call(() => job(inner));
    } finally {
      this.#isBusy = false;
    }
  }

  #requireIdle() {
    if (this.#isBusy) throw new TypeError(`a ${this.constructor.name} cannot be used from inside one of its own tests`);
  }
}
