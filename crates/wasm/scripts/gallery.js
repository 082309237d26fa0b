// The playground's examples: files of `docs/examples`, each with a picture that the package draws.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { boilerplate, gcgame, gemstep, languageOf } from "dslc";
import { root } from "./bindings.js";

/** The files that new ones start as. */
const BLANKS = join(root, "playground/blanks");

/** How much is cut from each side of a stage, so that it fills its card. */
const MARGIN = 0.06;

/** `time` is the tick or step that the picture shows. */
const EXAMPLES = [
  { name: "sheepdog.gemprj", time: 30, title: "Sheepdog", summary: "Drag the dog, and bring the flock home." },
  { name: "outbreak.gemprj", time: 300, title: "Outbreak", summary: "A cold goes round. Click people to protect them." },
  { name: "meadow.gemprj", time: 1260, title: "Meadow", summary: "Rabbits graze and foxes hunt. Who wins?" },
  { name: "pond.gemprj", time: 600, title: "Pond", summary: "Fish and weed, through a summer and a winter." },
  { name: "gates.json", title: "Gates", summary: "And, or and not. Press the buttons to see which is which." },
  { name: "wave.bp", time: 7, title: "Wave", summary: "A ring of valves rolls a wave along its pistons." },
  { name: "counter.bp", time: 12, title: "Counter", summary: "Four bits count to fifteen on air alone." },
  { name: "sign.json", time: 2, title: "Sign", summary: "One ribbon lights four letters in turn." },
  { name: "reflex.gcg", title: "Reflex", summary: "One race against the clock, and one for points." },
  { name: "star.gcg", title: "Star", summary: "Seven long reaches, in the colours of the rainbow." },
  { name: "ladder.gcg", title: "Ladder", summary: "Footwork: zigzag up and back, then jump it." },
  { name: "minefield.gcg", title: "Minefield", summary: "Hit what you can in 45 seconds, but never red." },
];

/** @returns {import("../playground/shell/examples.js").Example[]} */
export function gallery() {
  const blanks = readdirSync(BLANKS).map((name) => ({ name, text: readFileSync(join(BLANKS, name), "utf8") }));
  const examples = EXAMPLES.map(({ name, title, summary, time }) => {
    const text = readFileSync(join(root, "../../docs/examples", name), "utf8");
    return { name, text, card: { title, summary, picture: picture({ name, text }, time) } };
  });
  return [...examples, ...blanks];
}

/**
 * @param {{ name: string, text: string }} source
 * @param {number} [time]
 * @returns {string} SVG that fills a card
 */
function picture(source, time = 0) {
  const language = languageOf(source.name);
  if (language === "boilerplate") return boilerplate.render(source, "svg", { steps: time });
  if (language === "gcgame") return lights(gcgame.scene(source));
  // The stage is a picture inside the picture, between a title and a legend.
  const svg = gemstep.render(source, "svg", { ticks: time });
  const stage = /<svg x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"/.exec(svg)?.slice(1).map(Number);
  if (!stage) throw new Error(`the picture of ${source.name} has no stage`);
  const [x, y, width, height] = stage;
  const inside = [x + width * MARGIN, y + height * MARGIN, width * (1 - 2 * MARGIN), height * (1 - 2 * MARGIN)];
  return svg.replace(/width=.*?viewBox=".*?"/, `viewBox="${inside.join(" ")}" preserveAspectRatio="xMidYMid slice"`);
}

/**
 * A board with each sensor in the first colour that the first game gives it, and lines from light to light.
 * @param {import("../../gcgame/src/render/web/view.js").GameScene} scene
 */
function lights({ layout: { width, height }, sensors, colors, games: [{ states, random }] }) {
  const lit = Array.from({ length: states.length }, (_, index) => states.at(index).lights).flat();
  const fills = new Map([...lit].reverse().map(([sensor, color]) => [sensor, colors[color].fill]));
  const stops = random ? [] : lit.map(([sensor]) => `${sensors[sensor].x},${sensors[sensor].y}`);
  const radius = Math.max(width, height * 1.6) / 20;
  const dots = sensors.map(({ x, y }, at) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fills.get(at) ?? "#48676c"}" stroke="#fff" stroke-width="${radius / 8}"/>`);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-radius} ${-radius} ${width + 2 * radius} ${height + 2 * radius}">
    <rect width="${width}" height="${height}" rx="${radius / 2}" fill="#17383c"/>
    <polyline points="${stops.join(" ")}" fill="none" stroke="#ffd43b" stroke-width="${radius / 5}"/>${dots.join("")}</svg>`;
}
