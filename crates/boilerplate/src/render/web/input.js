// What pointers and keys do to a world: move the cursor, press buttons and hold shuttles.

import { ARROWS } from "../../../../page/src/web/dom.js";
import { Gestures } from "./gestures.js";

/**
 * @typedef {import("./camera.js").Point} Point
 *
 * @typedef {object} Actions what the user asks of whatever runs the world, which answers with a new frame
 * @property {(button: number, down: boolean) => void} press
 * @property {(shuttle: number, state: number) => void} hold put a shuttle in a state, and keep it there through any steps
 * @property {() => void} release
 *
 * @typedef {object} Stroke a use of a tool, from one cell to the next
 * @property {(place: Point) => void} move
 * @property {(isCancelled: boolean) => void} end a second finger or Escape cancels it
 *
 * @typedef {(place: Point, event: PointerEvent | KeyboardEvent) => Stroke | undefined} Tool
 *   Starts a stroke where a pointer lands or Enter is pressed. Without one, the pointer pans.
 */

/** How many cells an arrow key goes with Shift. */
const LONG_STRIDE = 10;

export class WorldInput {
  /** @type {Point | undefined} the cell that is pointed at */
  cursor;
  /** Whether the cursor is only where a mouse left the canvas. */
  isCursorStale = false;
  /** @type {{ shuttle: number, state: number, grip: Point } | undefined} the grip is the cell held, as the file has it */
  held;
  /** @type {Tool | undefined} takes the place of pressing buttons and holding shuttles */
  tool;
  /** @type {Stroke | undefined} the one that Enter began */
  #keyStroke;
  #gestures;
  #camera;
  #scene;
  #actions;
  #changed;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {() => import("./scene.js").Scene} scene gives the one on show
   * @param {Actions} actions
   * @param {() => void} changed the cursor or the view has moved
   */
  constructor(canvas, camera, scene, actions, changed) {
    this.#camera = camera;
    this.#scene = scene;
    this.#actions = actions;
    this.#changed = changed;
    this.#gestures = new Gestures(canvas, camera, {
      hover: (pixel) => {
        if (!this.#keyStroke) this.#point(camera.cellUnder(pixel));
      },
      press: (pixel, event) => {
        this.#endKeyStroke(false);
        const place = this.#point(camera.cellUnder(pixel));
        if (this.tool) return this.#follow(this.tool(place, event));
        // A finger covers several cells, and mostly means to read or pan.
        return event.pointerType === "touch" ? undefined : this.#follow(this.#take(place), true);
      },
      longPress: (pixel) => (this.tool ? undefined : this.#follow(this.#take(camera.cellUnder(pixel)))),
      click: (pixel) => this.#toggleButton(this.#point(camera.cellUnder(pixel))),
      viewChanged: changed,
    });
    canvas.addEventListener("pointerleave", (event) => (this.isCursorStale = event.pointerType === "mouse" && !this.#keyStroke));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("blur", () => this.#endKeyStroke(false));
  }

  /** Lets go of any shuttle, and cancels any stroke. */
  cancel() {
    this.#gestures.cancel();
    this.#endKeyStroke(true);
  }

  /** @param {Point} place */
  #point(place) {
    this.cursor = place;
    this.isCursorStale = false;
    this.#changed();
    return place;
  }

  /**
   * Feeds a pointer's drag to a stroke.
   * @param {Stroke | undefined} stroke
   * @param {boolean} [nudges] whether a click that has not moved the held shuttle moves it by one cell
   * @returns {import("./gestures.js").Drag | undefined}
   */
  #follow(stroke, nudges = false) {
    if (!stroke) return undefined;
    const first = this.held?.state;
    let hasMoved = false;
    return {
      move: (pixel) => {
        stroke.move(this.#point(this.#camera.cellUnder(pixel)));
        hasMoved ||= this.held?.state !== first;
      },
      end: (how) => {
        if (nudges && how === "click" && !hasMoved) [...ARROWS.values()].some((way) => this.#slide(way));
        stroke.end(how === "cancel");
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = ARROWS.get(event.key);
    if (!(way || event.key === "Enter" || event.key === "Escape") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cursor = this.cursor ?? this.#camera.middleCell;
    if (way) {
      const cells = event.shiftKey ? LONG_STRIDE : 1;
      const wanted = { x: cursor.x + way.x * cells, y: cursor.y + way.y * cells };
      this.#keyStroke?.move(wanted);
      const reached = this.#gripPlace() ?? wanted;
      this.#camera.reveal(reached);
      this.#point(reached);
    } else if (event.key === "Escape") {
      this.cancel();
    } else if (!event.repeat) {
      this.#enter(this.#point(cursor), event);
    }
  }

  /**
   * @param {Point} place
   * @param {KeyboardEvent} event
   */
  #enter(place, event) {
    if (this.#keyStroke) return this.#endKeyStroke(false);
    this.#gestures.cancel();
    this.#keyStroke = this.tool ? this.tool(place, event) : this.#take(place);
    if (!this.#keyStroke) this.#toggleButton(place);
  }

  /** @param {boolean} isCancelled */
  #endKeyStroke(isCancelled) {
    const stroke = this.#keyStroke;
    this.#keyStroke = undefined;
    stroke?.end(isCancelled);
  }

  /** @param {Point} place */
  #toggleButton(place) {
    const button = this.#scene().buttonAt(place);
    if (button !== undefined && !this.tool) this.#actions.press(button, !this.#scene().frame.pressed[button]);
  }

  /**
   * Takes hold of the shuttle at a place, if there is one.
   * @param {Point} place
   * @returns {Stroke | undefined}
   */
  #take(place) {
    const scene = this.#scene();
    const shuttle = scene.shuttleAt(place);
    if (shuttle === undefined) return undefined;
    const state = scene.frame.states[shuttle];
    const { dx, dy } = scene.data.shuttles[shuttle];
    this.held = { shuttle, state, grip: { x: place.x - dx[state], y: place.y - dy[state] } };
    this.#actions.hold(shuttle, state);
    this.#changed();
    return {
      move: (to) => this.#slideToward(to),
      end: () => {
        this.held = undefined;
        this.#actions.release();
        this.#changed();
      },
    };
  }

  /** Where the cell that is held is now. */
  #gripPlace() {
    if (!this.held) return undefined;
    const { shuttle, state, grip } = this.held;
    const { dx, dy } = this.#scene().data.shuttles[shuttle];
    return { x: grip.x + dx[state], y: grip.y + dy[state] };
  }

  /**
   * Brings the held shuttle as near to a place as it can slide.
   * @param {Point} place
   */
  #slideToward(place) {
    for (let at = this.#gripPlace(); at; at = this.#gripPlace()) {
      const [x, y] = [Math.sign(place.x - at.x), Math.sign(place.y - at.y)];
      if (!((x !== 0 && this.#slide({ x, y: 0 })) || (y !== 0 && this.#slide({ x: 0, y })))) return;
    }
  }

  /**
   * @param {Point} way
   * @returns {boolean} whether the held shuttle could go one cell that way
   */
  #slide(way) {
    const state = this.held && this.#scene().stateToward(this.held.shuttle, this.held.state, way);
    if (!this.held || state === undefined) return false;
    this.held.state = state;
    this.#actions.hold(this.held.shuttle, state);
    return true;
  }
}
