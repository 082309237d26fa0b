// A recorded run. Each quantity is a track: the frames at which it changed, and what it became.

/**
 * @template T
 * @typedef {[frames: number[], values: (T | null)[]]} Track in the file, each frame is given as the gap from the last
 */

/**
 * @typedef {import("./figures.js").Figure} Figure
 * @typedef {[name: string, track: Track<number | string | boolean>][]} Props
 *
 * @typedef {object} Agent
 * @property {number} id its index in the recording; not in the file
 * @property {string} name
 * @property {number} blueprint
 * @property {number} first the first frame that has it
 * @property {number} end the first frame after that which does not
 * @property {Record<string, Track<unknown>>} figure by the keys of a `Figure`; in the file, `x` and `y` are steps, in hundredths
 * @property {Props} props
 *
 * @typedef {object} Recording
 * @property {number[]} ticks the tick of each frame
 * @property {Agent[]} agents
 * @property {Props} global
 * @property {Track<number>[]} series
 * @property {Track<{ tick: number, texts: string[] }>} messages
 */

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
  recording.agents.forEach((agent, id) => (agent.id = id));
  for (const track of [recording.messages, ...recording.series]) accumulate(track[0], 1);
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
 * @param {unknown[]} steps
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
 * @template T
 * @param {Track<T>} track
 * @param {number} frame
 */
export function valueAt([frames, values], frame) {
  return values[lastAtMost(frames, frame)] ?? undefined;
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
  /** @type {Record<string, unknown>} */
  const figure = { id: agent.id, blueprint: agent.blueprint };
  for (const key in agent.figure) figure[key] = valueAt(agent.figure[key], frame);
  return /** @type {Figure} */ (figure);
}
