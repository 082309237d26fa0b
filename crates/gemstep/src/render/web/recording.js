// A recorded run. Each quantity is a track: the frames at which it changed, and what it became.

/**
 * @typedef {number | string | boolean | null} Value
 * @typedef {[frames: number[], values: Value[]]} Track in the file, each frame is given as the gap from the last
 *
 * @typedef {object} Agent
 * @property {string} name
 * @property {number} blueprint
 * @property {number} first the first frame that has it
 * @property {number} end the first frame after that which does not
 * @property {Partial<Record<keyof Figure, Track>>} figure in the file, `x` and `y` are steps, in hundredths
 * @property {[name: string, track: Track][]} props
 *
 * @typedef {object} Series
 * @property {number | null} blueprint null for the global agent
 * @property {string | null} prop the prop whose mean this is, or null for the population
 * @property {Track} track
 *
 * @typedef {object} Recording
 * @property {number[]} ticks the tick of each frame
 * @property {Agent[]} agents
 * @property {[name: string, track: Track][]} global
 * @property {Series[]} series
 *
 * @typedef {typeof PLAIN_FIGURE} Figure how an agent is drawn
 */

/** What a figure is wherever it has no track, or its track says null. */
const PLAIN_FIGURE = {
  x: 0, y: 0, width: 0, height: 0, layer: 0, rotation: 0, opacity: 1,
  pose: -1, tint: "", flipX: false, flipY: false, glows: false, inert: false,
  label: "", labelSize: 0, labelColor: "", labelAcross: 0, labelDown: 0,
  meter: -1, meterColor: "", meterIsLarge: false,
};

/**
 * @param {string} packed JSON, deflated and then in base 64
 * @returns {Promise<Recording>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {Recording} */
  const recording = await new Response(inflated).json();
  for (const { track } of recording.series) accumulate(track[0], 1);
  for (const [, track] of recording.global) accumulate(track[0], 1);
  for (const { figure, props } of recording.agents) {
    for (const track of Object.values(figure)) accumulate(track[0], 1);
    for (const [, track] of props) accumulate(track[0], 1);
    for (const track of [figure.x, figure.y]) if (track) accumulate(track[1], 100);
  }
  return recording;
}

/**
 * Turns steps into their running total, in place.
 * @param {Value[]} steps
 * @param {number} divisor
 */
function accumulate(steps, divisor) {
  let total = 0;
  for (let at = 0; at < steps.length; at++) steps[at] = (total += Number(steps[at])) / divisor;
}

/**
 * The index of the last of some rising numbers that is at most `wanted`, or -1.
 * @param {number[]} rising
 * @param {number} wanted
 */
export function lastAtMost(rising, wanted) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= wanted) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * @param {Track} track
 * @param {number} frame
 */
export function valueAt([frames, values], frame) {
  return values[lastAtMost(frames, frame)] ?? null;
}

/**
 * @param {Agent} agent
 * @param {number} frame
 */
export function isAlive(agent, frame) {
  return agent.first <= frame && frame < agent.end;
}

/**
 * @param {Agent} agent
 * @param {number} frame
 * @returns {Figure}
 */
export function figureAt(agent, frame) {
  /** @type {Record<string, Value>} */
  const figure = { ...PLAIN_FIGURE };
  for (const [key, track] of Object.entries(agent.figure)) figure[key] = valueAt(track, frame) ?? figure[key];
  return /** @type {Figure} */ (figure);
}
