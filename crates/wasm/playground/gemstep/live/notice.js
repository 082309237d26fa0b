// The line that says why a run has stopped or may mislead, with the ways forward.

import { iconButton } from "../../../../page/src/web/controls.js";
import { create, withAttributes } from "../../../../page/src/web/dom.js";
import { prose } from "../../shell/messages.js";
import { button, counted, symbol } from "../../shell/widgets.js";

/** @import { Diagnostic } from "dslc" */
/** @typedef {[label: string, action: () => void]} Remedy */

/** The side that the user can give to costumes whose images are missing. */
const ASSUMED_SIZE = 32;
export const NEEDS_SPRITES = "gemstep::needs_sprites";
/** The faults of a run, which no check finds beforehand. */
const RUN_CODES = ["gemstep::run_error", "gemstep::run_limit", NEEDS_SPRITES];

export class Notice {
  element = withAttributes(create("div", "live-notice"), { role: "status" });
  #context;
  #session;

  /**
   * @param {import("../../pane.js").PaneContext} context
   * @param {import("./session.js").Session} session
   */
  constructor(context, session) {
    this.#context = context;
    this.#session = session;
  }

  /** @param {Diagnostic[]} warnings of a run that has just started */
  started(warnings) {
    const { settings } = this.#session;
    const missing = warnings.filter(({ code }) => code === "gemstep::missing_sprite");
    const errors = warnings.filter(({ severity }) => severity === "error");
    this.element.replaceChildren();
    this.#context.report(missing);
    if (errors.length > 0) {
      this.#add("warning", `Running despite ${counted(errors.length, "error")}.`, [["Stop at errors", () => this.#session.restart({ despiteErrors: false })]]);
    }
    if (missing.length > 0) {
      this.#add("warning", `The sprites lack ${counted(missing.length, "costume")}, which will touch nothing.`, this.#spriteRemedies());
    }
    if (settings.spriteSize) {
      const text = `Costumes with no image are taken to be ${settings.spriteSize} by ${settings.spriteSize}, so the numbers may differ from the app's.`;
      this.#add("warning", text, this.#spriteRemedies().slice(0, 1));
    }
    if (settings.inputs) this.#add("file", `Repeating ${settings.inputs.name}.`, [["Stop repeating", () => this.#session.restart({ inputs: undefined })]]);
  }

  /**
   * @param {import("../../worker/channel.js").Failed} failure of a run that could not start
   * @param {boolean} hasRun whether an earlier one is on show
   */
  refused(failure, hasRun) {
    const errors = failure.diagnostics.filter(({ severity }) => severity === "error");
    if (errors.some(({ code, file }) => RUN_CODES.includes(code) || file !== this.#context.file.name)) return this.failed(failure);
    /** @type {Remedy[]} */
    const remedies = [["Show", () => this.#context.reveal(errors[0])]];
    if (!this.#session.settings.despiteErrors) remedies.push(["Run anyway", () => this.#session.restart({ despiteErrors: true })]);
    this.element.replaceChildren();
    this.#add("error", `The text has ${counted(errors.length, "error")}${hasRun ? ", so this is the last version that ran" : ""}.`, remedies);
  }

  /** @param {import("../../worker/channel.js").Failed} failure of the run itself */
  failed({ message, diagnostics }) {
    const fault = diagnostics.find(({ severity }) => severity === "error");
    this.element.replaceChildren();
    if (!fault) return this.#add("error", message, []);
    if (fault.file === this.#session.settings.inputs?.name) {
      return this.#add("error", `${fault.file}, line ${fault.line}: ${fault.message}.`, [["Stop repeating", () => this.#session.restart({ inputs: undefined })]]);
    }
    if (fault.code === NEEDS_SPRITES) {
      return this.#add("error", "What happens in this project depends on the sizes of its costumes, and their images are not here.", this.#spriteRemedies());
    }
    this.#context.report([fault]);
    this.#add("error", `The run stopped: ${fault.message}.`, fault.labels.length > 0 ? [["Show", () => this.#context.reveal(fault)]] : []);
  }

  /** @returns {Remedy[]} */
  #spriteRemedies() {
    return [
      ["Choose the sprites folder", () => this.#context.chooseSprites()],
      [`Use ${ASSUMED_SIZE} by ${ASSUMED_SIZE}`, () => this.#session.restart({ spriteSize: ASSUMED_SIZE })],
    ];
  }

  /**
   * @param {"error" | "warning" | "file"} kind
   * @param {string} text
   * @param {Remedy[]} remedies
   */
  #add(kind, text, remedies) {
    const line = create("div", "", symbol(kind), create("p", "", ...prose(text)), ...remedies.map(([label, action]) => button(label, action)));
    if (kind === "warning") line.append(iconButton("close", "Close the warning", () => line.remove()));
    this.element.append(line);
  }
}
