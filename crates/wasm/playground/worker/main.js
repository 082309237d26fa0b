// A worker. Its first message is the compiled module, and it answers each later one in turn.

import { DslcError, init } from "dslc";
import { services } from "./services.js";

/** @typedef {{ service: keyof typeof services, method: string, args: unknown[] }} Request */
/** @typedef {{ value: unknown } | { message: string, diagnostics: import("dslc").Diagnostic[] }} Reply */

/** @type {Promise<void> | undefined} */
let ready;

addEventListener("message", ({ data }) => {
  ready = ready ? ready.then(() => answer(data)) : init(data).catch(reportError);
});

/** @param {Request} request */
async function answer({ service, method, args }) {
  try {
    postMessage({ value: await Reflect.get(services[service], method)(...args) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ message, diagnostics: error instanceof DslcError ? error.diagnostics : [] });
  }
}
