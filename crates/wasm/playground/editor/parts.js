// Above a project's text: its blueprints, instances and rounds, to choose, add, rename and remove.

import { create, setText, withAttributes } from "../../../page/src/web/dom.js";
import { notify, openDialog } from "../shell/messages.js";
import { button, field, symbol, tabs } from "../shell/widgets.js";

/** @import { Part, ScriptId } from "dslc/gemstep" */

/** @typedef {Part["kind"]} Kind */

/** @type {Record<Kind, string>} */
const WHEN_NONE = {
  blueprint: "A blueprint is the script of one kind of agent. This project has none yet.",
  instance: "An instance is an agent that is there from the start. This project has none yet.",
  round: "A round is one stretch of a lesson, with scripts for its start and end. This project has none yet.",
};

export class Parts {
  #excerpt;
  #choose;
  #kinds = tabs("Parts of the project", { blueprint: "Blueprints", instance: "Instances", round: "Rounds", file: "File" }, (kind) =>
    this.#choose(kind === "file" ? undefined : { kind, index: 0 }),
  );
  #ends = tabs("Scripts of the round", { start: "At the start", end: "At the end" }, (end) => {
    const { script } = this.#excerpt;
    if (script) this.#choose({ ...script, isEnd: end === "end" });
  });
  #list = withAttributes(create("div", "part-list"), { role: "group", "aria-label": "Parts" });
  #add = button("Add", () => this.#addPart(), { icon: "plus", className: "quiet compact" });
  #change = button("Rename", () => this.#changePart(), { icon: "pencil", className: "quiet compact" });
  #remove = button("Remove", () => this.#removePart(), { icon: "trash", className: "quiet compact" });
  #note = create("p", "hint");
  /** What the list shows, so that it is rebuilt only when that changes. */
  #listed = "";
  /** @type {Set<string>} */
  #faulty = new Set();

  /**
   * @param {import("./excerpt.js").Excerpt} excerpt
   * @param {(script: ScriptId | undefined) => void} choose
   */
  constructor(excerpt, choose) {
    this.#excerpt = excerpt;
    this.#choose = choose;
    const head = create("div", "part-head", this.#kinds.element, this.#add, this.#change, this.#remove);
    this.element = create("nav", "parts", head, this.#list, this.#ends.element, this.#note);
  }

  /** @param {ScriptId[]} scripts those that have errors */
  markErrors(scripts) {
    this.#faulty = new Set(scripts.map(keyOf));
    this.show();
  }

  show() {
    const { script, part, parts, hasParts } = this.#excerpt;
    this.#kinds.mark(script?.kind ?? "file");
    this.#kinds.element.hidden = !hasParts;
    this.#ends.mark(script?.isEnd ? "end" : "start");
    this.#ends.element.hidden = part?.kind !== "round";
    this.#add.hidden = !script;
    this.#change.title = part?.kind === "round" ? "Rename, or set its length" : "Rename";
    this.#change.hidden = this.#remove.hidden = this.#list.hidden = !part;
    this.#note.hidden = part !== undefined;
    const aboutFile = hasParts ? "The whole project, as it is saved. The stage's size and colour are set here." : "Once this file can be read, it appears as blueprints, instances and rounds.";
    setText(this.#note, script ? WHEN_NONE[script.kind] : aboutFile);

    const siblings = parts.filter(({ kind }) => kind === script?.kind);
    const listed = JSON.stringify([siblings.map((each) => [keyOf(each), each.name, detailOf(each)]), [...this.#faulty]]);
    if (listed !== this.#listed) this.#list.replaceChildren(...siblings.map((each) => this.#chip(each)));
    this.#listed = listed;
    siblings.forEach((each, at) => {
      const chip = this.#list.children[at];
      if (each === part && chip.getAttribute("aria-pressed") !== "true") chip.scrollIntoView({ block: "nearest", inline: "nearest" });
      chip.setAttribute("aria-pressed", String(each === part));
    });
  }

  /** @param {Part} part */
  #chip(part) {
    const isFaulty = this.#faulty.has(keyOf(part));
    const chip = button(nameOf(part), () => this.#choose({ kind: part.kind, index: part.index }), { className: isFaulty ? "error" : "" });
    if (detailOf(part)) chip.append(" ", create("small", "", detailOf(part)));
    if (isFaulty) chip.append(Object.assign(symbol("error"), { ariaHidden: "false", ariaLabel: "has errors" }));
    return chip;
  }

  #addPart() {
    const excerpt = this.#excerpt;
    const kind = excerpt.script?.kind ?? "blueprint";
    const name = Object.assign(create("input", ""), { required: kind === "blueprint" });
    const names = excerpt.parts.filter((part) => part.kind === "blueprint" && part.name !== "global").map((part) => new Option(part.name));
    const blueprint = Object.assign(create("select", "", ...names), { required: true });
    const run = () => {
      const named = { name: name.value.trim() || undefined };
      if (kind === "blueprint") excerpt.edit({ action: "addBlueprint", name: name.value.trim() });
      if (kind === "instance") excerpt.edit({ action: "addInstance", blueprint: blueprint.value, ...named });
      if (kind === "round") excerpt.edit({ action: "addRound", ...named });
      this.#choose({ kind, index: excerpt.parts.filter((part) => part.kind === kind).at(-1)?.index ?? 0 });
    };
    openDialog(`New ${kind}`, [field("Name", name), ...(kind === "instance" ? [field("Blueprint", blueprint)] : [])], { label: "Add", run });
  }

  #changePart() {
    const excerpt = this.#excerpt;
    if (!excerpt.part) return;
    const { kind, index, name: oldName, time } = excerpt.part;
    const name = Object.assign(create("input", ""), { value: oldName, required: true });
    const seconds = withAttributes(create("input", ""), { type: "number", min: 0.1, step: "any", value: time ?? "", placeholder: "No limit" });
    const run = () => {
      const [origin, newTime] = [Symbol(), seconds.value ? seconds.valueAsNumber : null];
      if (name.value.trim() !== oldName) excerpt.edit({ action: "rename", kind, index, name: name.value.trim() }, { origin });
      if (newTime !== time) excerpt.edit({ action: "setTime", index, seconds: newTime }, { origin, joins: true });
    };
    const more = { blueprint: [create("p", "hint", "Every script and instance that names it changes too.")], instance: [], round: [field("Seconds", seconds)] };
    openDialog(`Change the ${kind}`, [field("Name", name), ...more[kind]], { label: "Change", run });
  }

  #removePart() {
    const { part, parts } = this.#excerpt;
    if (!part) return;
    this.#excerpt.edit({ action: "remove", kind: part.kind, index: part.index }, { origin: this });
    const hadInstances = parts.length - this.#excerpt.parts.length > 1;
    notify(`Removed ${nameOf(part)}${hadInstances ? " and its instances" : ""}. Undo brings it back.`);
  }
}

/** @param {Part} part */
export function nameOf({ name, kind, index }) {
  return name || `${kind} ${index + 1}`;
}

/** @param {Part} part */
function detailOf({ blueprint, time }) {
  return blueprint ?? (time ? `${time} s` : "");
}

/** @param {ScriptId} script */
function keyOf({ kind, index }) {
  return `${kind} ${index}`;
}
