// The form from which a game is generated.

import { create, withAttributes } from "../../../page/src/web/dom.js";
import { describe, prose, sentence } from "../shell/messages.js";
import { button, field } from "../shell/widgets.js";
import { Channel, Failed } from "../worker/channel.js";

/** The fields, by the command's name for each option. A `list` takes several sensors. */
const FIELDS = {
  states: { label: "States", type: "number", value: 20, min: 2, required: "" },
  distance: { label: "Route (cm)", type: "number", value: 900, min: 0, step: "any", required: "" },
  seed: { label: "Variation", type: "number", value: 0, min: 0 },
  start: { label: "First sensor", type: "number", min: 0, placeholder: "Any" },
  avoid: { label: "Sensors to avoid", type: "list", placeholder: "Such as 3, 8" },
  favor: { label: "Sensors to favour", type: "list", placeholder: "None" },
  "min-leg": { label: "Shortest leg (cm)", type: "number", min: 0, step: "any", placeholder: "Any" },
  "max-leg": { label: "Longest leg (cm)", type: "number", min: 0, step: "any", placeholder: "Any" },
  seconds: { label: "Seconds a state", type: "number", min: 0, placeholder: "No limit" },
  mines: { label: "Mines", type: "number", min: 0, placeholder: "None" },
};

const LIST = { type: "text", pattern: "[0-9, ]*", title: "Sensor numbers, with commas between them" };

/**
 * @param {import("../pane.js").PaneContext} context
 * @param {() => void} added is called as a game is added to the open file
 */
export function generator({ file, signal, open, notify }, added) {
  const channel = new Channel("gcgame", { signal, limitSeconds: Infinity });
  const board = create("select", "", new Option("This file's board", ""));
  const fields = Object.entries(FIELDS).map(([name, { label, ...attributes }]) =>
    field(label, withAttributes(create("input", ""), { name, ...attributes, ...(attributes.type === "list" && LIST) })),
  );
  const submit = create("button", "primary", "Add the game");
  const stop = Object.assign(button("Stop", () => channel.stop()), { hidden: true });
  const fault = withAttributes(create("p", "fault"), { role: "alert" });
  const form = create(
    "form",
    "generator",
    create("p", "hint", "Say how long a workout should be, and get a game of single lights that fits. Each variation is another game."),
    field("Board", board),
    create("div", "generator-fields", ...fields.slice(0, 3)),
    create("h2", "", "Constraints"),
    create("div", "generator-fields", ...fields.slice(3)),
    create("footer", "", fault, submit, stop),
  );

  const generate = async () => {
    const [{ source }, known] = [file, board.value];
    const isJson = !known && /\.json$/i.test(source.name);
    const { text, notes } = await channel.call("generate", known || source, { ...request(form), append: !known }, isJson ? "json" : "gcg");
    if (known) open(`${known}.gcg`, text);
    else if (file.text !== source.text) throw new Failed("The text changed meanwhile. Try again.");
    else {
      added();
      file.replace(text);
    }
    notify(notes.map(sentence).join(" "));
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!stop.hidden) return;
    fault.replaceChildren();
    stop.hidden = false;
    await generate().catch((error) => error instanceof Failed && fault.replaceChildren(...prose(withLabels(describe(error)))));
    stop.hidden = true;
  });
  board.addEventListener("change", () => (submit.textContent = board.value ? "Make a new file" : "Add the game"));
  channel.call("boards").then((boards) => board.append(...Object.keys(boards).map((name) => new Option(name))));
  return form;
}

/** @param {HTMLFormElement} form */
function request(form) {
  const data = new FormData(form);
  const text = (/** @type {keyof FIELDS} */ name) => String(data.get(name));
  const number = (/** @type {keyof FIELDS} */ name) => (text(name) ? Number(text(name)) : undefined);
  const list = (/** @type {keyof FIELDS} */ name) => text(name).match(/\d+/g)?.map(Number);
  return {
    states: Number(text("states")),
    distance: Number(text("distance")),
    seed: number("seed"),
    start: number("start"),
    avoid: list("avoid"),
    favor: list("favor"),
    minLeg: number("min-leg"),
    maxLeg: number("max-leg"),
    seconds: number("seconds"),
    mines: number("mines"),
  };
}

/**
 * A fault names the command's options. This names the fields in their place.
 * @param {string} message
 */
function withLabels(message) {
  return message.replace(/`--([a-z-]+)`/g, (option, name) => (name in FIELDS ? `**${Reflect.get(FIELDS, name).label}**` : option));
}
