// How a command's cost grows with its input.

import { peakMemory, processTime } from "./harness.js";

/**
 * @param {string} work
 * @param {string[][]} commands One on a small input, and the same on ten times as much.
 * @returns {import("./harness.js").Result[]} The larger one's time, and its cost over the smaller one's.
 */
export function tenfold(work, commands) {
  const [short, long] = commands.map((command) => processTime(command, 5));
  const [less, more] = commands.map(peakMemory);
  return [
    { work: `${work}: the larger`, ours: long * 1000, unit: "ms" },
    { work: `${work}: time`, ours: long / short, unit: "times" },
    { work: `${work}: memory`, ours: more / less, unit: "times" },
  ];
}
