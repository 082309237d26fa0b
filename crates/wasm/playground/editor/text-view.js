// CodeMirror, set up to show one text with its colours and faults. It keeps no history of its own.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, hoverTooltip, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { create } from "../../../page/src/web/dom.js";
import { difference } from "../document.js";
import { prose, sentence } from "../shell/messages.js";
import { fixLabel } from "./problems.js";

/** @import { Diagnostic, Language, Range } from "dslc" */

/**
 * @typedef {object} Host
 * @property {(changes: import("@codemirror/state").ChangeSet, joins: boolean) => void} edited `joins` if this goes on with the typing before
 * @property {(offset: number) => Promise<ReturnType<Language["complete"]>>} complete
 * @property {(offset: number) => Promise<ReturnType<Language["hover"]>>} hover
 * @property {(fault: Diagnostic) => void} fix
 * @property {() => void} scrolled text that has no colours yet has come into sight
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} format
 */

/** Typing after a longer pause is another step to undo. */
const PAUSE_MILLISECONDS = 800;

/** How many characters are coloured before and after those in sight. */
const COLOURED_MARGIN = 5000;

/** Marks a change that the document has already. */
const fromDocument = Annotation.define();

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setColours = StateEffect.define();

const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class TextView {
  #view = new EditorView();
  #host;
  #wraps;
  #coloured = { start: 0, end: Infinity };
  #lastTyped = { kind: "", time: 0, end: 0 };

  /**
   * @param {Host} host
   * @param {{ wraps: boolean }} options
   */
  constructor(host, { wraps }) {
    this.#host = host;
    this.#wraps = wraps;
    this.element = this.#view.dom;
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The stretch that is worth colouring. */
  get near() {
    const { from, to } = this.#view.viewport;
    return { start: from - COLOURED_MARGIN, end: to + COLOURED_MARGIN };
  }

  /**
   * Shows another text, from its top.
   * @param {string} text
   * @param {string} label
   */
  open(text, label) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions(label) }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#lastTyped.kind = "";
  }

  /**
   * Catches up with a change that was made elsewhere.
   * @param {string} text
   * @param {boolean} follows whether the cursor goes to the change, and does not stay on its line
   */
  update(text, follows) {
    const { state } = this.#view;
    const change = difference(this.text, text);
    if (change.from === change.to && !change.insert) return;
    const doc = state.changes(change).apply(state.doc);
    const { head } = state.selection.main;
    const line = doc.line(Math.min(state.doc.lineAt(head).number, doc.lines));
    const anchor = follows ? change.from + change.insert.length : Math.min(line.from + head - state.doc.lineAt(head).from, line.to);
    this.#view.dispatch({ changes: change, selection: { anchor }, scrollIntoView: follows, annotations: fromDocument.of(true) });
  }

  /**
   * @param {ReturnType<Language["highlight"]>} highlights
   * @param {Range} range the stretch that they cover
   */
  colour(highlights, range) {
    this.#coloured = range;
    const marks = new Map([...new Set(highlights.map(({ role }) => role))].map((role) => [role, Decoration.mark({ class: `role-${role}` })]));
    const ranges = highlights.flatMap(({ start, end, role }) => (start < end && marks.get(role)?.range(start, end)) || []);
    this.#view.dispatch({ effects: setColours.of(RangeSet.of(ranges)) });
  }

  /** @param {(Range & { fault: Diagnostic })[]} places where in this text each fault lies */
  mark(places) {
    const marks = places.map(({ start, end, fault }) => ({
      from: start,
      to: end,
      severity: fault.severity,
      message: fault.message,
      renderMessage: () => paragraphs([fault.message, fault.help ?? []].flat().map(sentence)),
      actions: fault.fix ? [{ name: fixLabel(fault.fix), apply: () => this.#host.fix(fault) }] : [],
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @param {Range} range */
  select({ start, end }) {
    const [anchor, head] = [start, end].map((offset) => Math.min(offset, this.#view.state.doc.length));
    this.#view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  /** @param {string} label */
  #extensions(label) {
    const host = this.#host;
    return [
      lineNumbers(),
      this.#wraps ? EditorView.lineWrapping : [],
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      bracketMatching({ brackets: "()[]{}" }),
      placeholder("Nothing here yet. Start typing."),
      search({ top: true }),
      colours,
      autocompletion({ override: [(context) => this.#completions(context)], icons: false }),
      hoverTooltip((_, offset) => this.#tooltip(offset), { hideOnChange: true }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, { key: "Shift-Alt-f", run: () => (host.format(), true) }, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => {
        const { from, to } = update.view.viewport;
        if (update.docChanged) this.#changed(update);
        else if (from < this.#coloured.start || to > this.#coloured.end) host.scrolled();
      }),
      // Undo from a menu or a gesture.
      EditorView.domEventHandlers({
        beforeinput({ inputType }) {
          if (inputType === "historyUndo") host.undo();
          if (inputType === "historyRedo") host.redo();
          return inputType.startsWith("history");
        },
      }),
    ];
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #changed({ transactions: [first], changes, startState, state }) {
    if (first.annotation(fromDocument)) return;
    const kind = ["input.type", "delete.backward", "delete.forward"].find((each) => first.isUserEvent(each)) ?? "";
    const [last, time] = [this.#lastTyped, performance.now()];
    const joins = kind !== "" && kind === last.kind && time - last.time < PAUSE_MILLISECONDS && startState.selection.main.from === last.end;
    this.#lastTyped = { kind, time, end: state.selection.main.head };
    this.#host.edited(changes, joins);
  }

  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  async #completions(context) {
    const word = context.matchBefore(/[\p{L}_$][\p{L}\d_$]*/u);
    if (!word && !context.explicit && !context.matchBefore(/\p{L}\./u)) return null;
    const options = (await this.#host.complete(context.pos)).map(({ label, detail }) => ({
      label,
      info: detail ? () => paragraphs([detail]) : undefined,
    }));
    return { from: word?.from ?? context.pos, options, validFor: /^[\p{L}\d_$]*$/u };
  }

  /** @param {number} offset */
  async #tooltip(offset) {
    const help = await this.#host.hover(offset);
    const blocks = help?.markdown.replace(/^```.*\n([^]*?)\n```$/gm, "`$1`").split("\n\n") ?? [];
    return help && { pos: help.start, end: help.end, above: true, create: () => ({ dom: paragraphs(blocks) }) };
  }
}

/** @param {string[]} texts */
function paragraphs(texts) {
  return create("div", "help", ...texts.map((text) => create("p", "", ...prose(text))));
}
