// Calls to a service in a worker of its own, so that no job can hold up the page or another job.

import { compiledModule, embedded } from "../embedded.js";

/** @typedef {typeof import("./services.js").services} Services */

/**
 * @template {keyof Services} Name
 * @template {keyof Services[Name]} Method
 * @typedef {Extract<Services[Name][Method], (...args: any) => unknown>} Job
 */

/** How long one call may take, unless its channel says otherwise. */
const LIMIT_SECONDS = 20;

/** @type {Promise<[WebAssembly.Module, string]> | undefined} the module, and the address of the worker's script */
let program;

/** A call threw. If an input was at fault, there are diagnostics. */
export class Failed extends Error {
  /**
   * @param {string} message
   * @param {import("dslc").Diagnostic[]} diagnostics
   */
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** A call was given up on purpose. Left uncaught, this is not reported. */
export class Stopped extends Error {
  constructor() {
    super("The call was stopped.");
  }
}

/** @template {keyof Services} Name */
export class Channel {
  #service;
  #signal;
  #limit;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {{ resolve(value: any): void, reject(error: Error): void }[]} the unanswered calls, oldest first */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Name} service
   * @param {{ signal?: AbortSignal, limitSeconds?: number }} [options] The signal ends the channel.
   *   A call that passes the limit fails, along with those behind it, and the service's state is lost.
   */
  constructor(service, { signal, limitSeconds = LIMIT_SECONDS } = {}) {
    this.#service = service;
    this.#signal = signal;
    this.#limit = limitSeconds;
    signal?.addEventListener("abort", () => this.stop());
  }

  /**
   * Calls a function of the service. Calls are answered in order, or reject with `Failed` or `Stopped`.
   * @template {keyof Services[Name] & string} Method
   * @param {Method} method
   * @param {Parameters<Job<Name, Method>>} args
   * @returns {Promise<Awaited<ReturnType<Job<Name, Method>>>>}
   */
  call(method, ...args) {
    if (this.#signal?.aborted) return Promise.reject(new Stopped());
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ resolve, reject }) === 1) this.#watch();
      this.#worker ??= this.#start();
      this.#worker.then((worker) => worker.postMessage({ service: this.#service, method, args })).catch((error) => this.#end(error));
    });
  }

  /** Ends the worker, whatever it is doing. The next call starts another, with no state. */
  stop() {
    this.#end(new Stopped());
  }

  #start() {
    program ??= Promise.all([compiledModule(), embedded("worker", "text/javascript").blob().then(URL.createObjectURL)]);
    /** @type {Promise<Worker>} */
    const started = program.then(([module, script]) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }) => this.#worker === started && this.#settle(data);
      worker.onerror = ({ message }) => this.#worker === started && this.#end(new Failed(message));
      worker.postMessage(module);
      return worker;
    });
    return started;
  }

  /** @param {import("./main.js").Reply} reply */
  #settle(reply) {
    const call = this.#waiting.shift();
    this.#watch();
    if ("value" in reply) call?.resolve(reply.value);
    else call?.reject(new Failed(reply.message, reply.diagnostics));
  }

  /** Starts the clock for the oldest call. */
  #watch() {
    clearTimeout(this.#timer);
    if (this.#waiting.length === 0 || this.#limit === Infinity) return;
    const giveUp = () => this.#end(new Failed(`This took more than ${this.#limit} seconds, so it was stopped.`));
    this.#timer = setTimeout(giveUp, this.#limit * 1000);
  }

  /** @param {Error} reason */
  #end(reason) {
    clearTimeout(this.#timer);
    // If it never started, its calls are given the reason.
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
    for (const call of this.#waiting.splice(0)) call.reject(reason);
  }
}
