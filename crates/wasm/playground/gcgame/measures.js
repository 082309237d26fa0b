// A game's measures, as a row of figures.

import { create, withAttributes } from "../../../page/src/web/dom.js";

const centimetres = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {import("dslc/gcgame").GameStats} game */
export function figures(game) {
  const length = (/** @type {number} */ value) => `${centimetres.format(value)} cm`;
  const shares = (/** @type {number[]} */ ...sides) => sides.map((side) => Math.round(side * 100)).join(" : ");
  const { left, right, top, bottom } = game.sides;
  const isRandom = game.selection === "random";
  return [
    figure(isRandom ? "Mean route" : "Route", (game.route_is_estimate ? "≈ " : "") + length(game.route), "The walk of a player who always goes to the nearest light that counts"),
    figure("Distance", length(game.distance), "The authors' measure: every light of a state to every light of the next, in the written order"),
    figure("Longest leg", length(game.longest_leg), "The longest move of the route"),
    figure("States", game.states.toLocaleString("en"), Object.entries(game.kinds).map(([kind, count]) => `${count} ${kind}`).join(", ")),
    figure("Left : right", shares(left, right), "The share of the lights in each half of the board, in per cent"),
    figure("Top : bottom", shares(top, bottom), "The share of the lights in each half of the board, in per cent"),
  ];
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} title
 */
function figure(name, value, title) {
  return withAttributes(create("div", "", create("dt", "", name), create("dd", "", value)), { title });
}
