// The one class of error that faults in an input are thrown as.

/**
 * A stretch of a text, in UTF-16 units as `String.prototype.slice` takes them.
 * @typedef {{ start: number, end: number }} Range
 */

/**
 * One fault. A fault of the whole file is at offset 0, and has no labels.
 * @typedef {object} Diagnostic
 * @property {string} file The name of the source that it is in.
 * @property {"error" | "warning"} severity
 * @property {string} code A stable name, such as `gcgame::too_many_colors`.
 * @property {string} message
 * @property {string | null} help The way forward.
 * @property {number} start
 * @property {number} end
 * @property {number} line From 1.
 * @property {number} column From 1, in UTF-16 units.
 * @property {(Range & { text: string | null })[]} labels The evidence. The first is the fault's place.
 * @property {(Range & { replacement: string, isSafe: boolean }) | null} fix A safe one cannot change a run.
 */

/** An input has faults. The message gives the first error, with its file, line and column. */
export class DslcError extends Error {
  /**
   * @param {string} message
   * @param {Diagnostic[]} diagnostics
   */
  constructor(message, diagnostics) {
    super(message);
    this.name = "DslcError";
    /** The errors and warnings, in the order of their places. */
    this.diagnostics = diagnostics;
  }
}
