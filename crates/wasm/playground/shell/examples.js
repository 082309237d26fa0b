// What there is to start from: the three languages, and their examples.

import { embedded } from "../embedded.js";

/** @typedef {{ name: string, text: string, card?: { title: string, summary: string, picture: string } }} Example the picture is SVG */

/** @typedef {{ title: string, heading: string, summary: string, noun: string, blank: string }} Introduction `blank` names the example that a new file starts as */

/** @type {Record<import("dslc").LanguageName, Introduction>} */
export const LANGUAGES = {
  gemstep: {
    title: "GEMSTEP",
    heading: "Simulate a living world",
    summary: "Script animals and plants, then step in and steer them.",
    noun: "project",
    blank: "new-project.gemprj",
  },
  boilerplate: {
    title: "Boilerplate",
    heading: "Build machines that run on air",
    summary: "Dig passages, add engines and shuttles, and paint as it runs.",
    noun: "world",
    blank: "new-world.json",
  },
  gcgame: {
    title: "GCGameDSL",
    heading: "Design a game of lights",
    summary: "Plan a workout for a board of sensors, measure it and play it.",
    noun: "game",
    blank: "new-game.gcg",
  },
};

/** @type {Promise<Example[]> | undefined} */
let loaded;

/** @returns {Promise<Example[]>} */
export function examples() {
  return (loaded ??= embedded("examples", "application/json").json());
}
