// Worlds that are made for the benchmarks, as flat grids.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, scratch } from "../harness.js";

/** @typedef {Record<string, string>} Grid */

/**
 * @param {string} path
 * @returns {string} The path of a file in the Boilerplate corpus.
 */
export function shared(path) {
  return join(corpus, "boilerplate", path);
}

/**
 * @param {string} file
 * @returns {Grid} The world on the file's first line.
 */
export function load(file) {
  const grid = JSON.parse(readFileSync(file, "utf8").split("\n")[0]);
  delete grid.tw;
  delete grid.th;
  return grid;
}

/**
 * @param {string} name
 * @param {Grid | string} content
 * @returns {string} The path of a scratch file with that content.
 */
export function save(name, content) {
  const file = join(scratch, name);
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return file;
}

/**
 * Copies of a world, in rows of ten and well apart.
 * @param {Grid} grid
 * @param {number} count
 * @returns {Grid}
 */
export function copies(grid, count) {
  const cells = Object.entries(grid).map(([key, cell]) => [...key.split(",").map(Number), cell]);
  const [width, height] = [0, 1].map((axis) => {
    const used = cells.map((cell) => cell[axis]);
    return Math.max(...used) - Math.min(...used) + 3;
  });
  const all = {};
  for (let copy = 0; copy < count; copy++) {
    const [dx, dy] = [(copy % 10) * width, Math.floor(copy / 10) * height];
    for (const [x, y, cell] of cells) all[`${x + dx},${y + dy}`] = cell;
  }
  return all;
}

/**
 * A square room with an engine in its wall.
 * @param {number} side
 * @param {number} shuttles How many loose shuttles stand in it, spread evenly.
 * @returns {Grid}
 */
export function room(side, shuttles) {
  const grid = { "-1,0": "positive" };
  for (let cell = 0; cell < side * side; cell++) grid[`${cell % side},${Math.floor(cell / side)}`] = "nothing";
  const perRow = Math.ceil(Math.sqrt(shuttles));
  const gap = Math.floor(side / perRow);
  for (let id = 0; id < shuttles; id++) grid[`${(id % perRow) * gap},${Math.floor(id / perRow) * gap}`] = "shuttle";
  return grid;
}

/**
 * A square of cells at random, in which shuttles roam and meet.
 * @param {number} side
 * @param {string} mix Characters of a drawing, each as often as it should come up.
 * @param {number} seed
 * @returns {string} A drawing.
 */
export function rubble(side, mix, seed) {
  const next = generator(seed);
  const row = () => Array.from({ length: side }, () => mix[Math.floor((next() / 2 ** 32) * mix.length)]).join("");
  return Array.from({ length: side }, row).join("\n");
}

/**
 * @param {number} seed
 * @returns {() => number} Gives 32 bits at a time.
 */
function generator(seed) {
  let random = seed;
  return () => (random = (Math.imul(random, 1664525) + 1013904223) >>> 0);
}

/**
 * @param {number[]} shuttles
 * @param {number} count
 * @returns {Int32Array} So many of those shuttles at random, to be flipped in turn.
 */
export function randomFlips(shuttles, count) {
  const next = generator(1);
  return Int32Array.from({ length: count }, () => shuttles[Math.floor((next() / 2 ** 32) * shuttles.length)]);
}
