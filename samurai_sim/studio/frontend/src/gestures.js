// What a drag does. Python decides what a press takes hold of; the page only pans, and keeps up with the hand.

import { fill, find } from "./markup.js";

/** @typedef {import("./camera.js").Point} Point */
/**
 * @typedef {object} Gesture
 * @property {(at: Point, event: PointerEvent) => void} down
 * @property {(at: Point, event: PointerEvent) => void} move
 * @property {(at: Point, event: PointerEvent) => void} up
 * @property {() => void} cancel
 */

/** The tools that need every point of a drag, and not only the latest. */
const PENS = new Set(["freehand", "river"]);

/** @implements {Gesture} */
export class Pan {
  /** @type {Point} */
  #held = [0, 0];

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /** @param {Point} at */
  down(at) {
    this.#held = at;
  }

  /** @param {Point} at */
  move(at) {
    this.camera.bring(this.#held, at);
  }

  up() {}

  cancel() {}
}

/** @implements {Gesture} */
export class Edit {
  /** @type {{path: Point[], panning: boolean} | null} */
  #press = null;
  /** What slides with the pointer, where the pointer was for the picture on show, and where it is now.
   * @type {{names: string[], at: Point} | null} */
  #drawn = null;
  /** @type {Point | null} */
  #latest = null;
  /** @type {Element[]} */
  #shifted = [];

  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /**
   * @param {Point} at
   * @param {PointerEvent} event
   */
  async down(at, event) {
    const press = { path: [at], panning: false };
    this.#press = press;
    this.#latest = null;
    const reply = await this.studio.send({ do: "press", at, free: event.altKey, more: event.shiftKey });
    press.panning = reply !== null && !reply.state.holding;
  }

  /**
   * @param {Point} at
   * @param {PointerEvent} event
   */
  move(at, event) {
    const press = this.#press;
    if (!press) return;
    press.path.push(at);
    if (press.panning) return this.studio.camera.bring(press.path[0], at);
    this.#latest = at;
    this.studio.send({ do: "drag", at, free: event.altKey });
    if (PENS.has(this.studio.tool)) this.#ink(press.path);
    else this.#runAhead();
  }

  up() {
    const press = this.#press;
    if (!press) return;
    const dragged = press.path.length > 1;
    if (press.panning && dragged) this.cancel();
    else this.studio.send({ do: "release", stroke: dragged && PENS.has(this.studio.tool) ? press.path : null });
    this.#press = null;
    this.#ink([]);
  }

  cancel() {
    this.studio.send({ do: "cancel" });
    this.#press = null;
    this.#ink([]);
  }

  /**
   * Note which position of the pointer the picture now answers to.
   * @param {string[]} names What slides with the pointer.
   * @param {unknown} [at]
   */
  answered(names, at = this.#drawn?.at) {
    this.#drawn = names.length && at ? { names, at: /** @type {Point} */ (at) } : null;
    this.#runAhead();
  }

  /** Move what is dragged the rest of the way to the pointer, without waiting for the next ruling. */
  #runAhead() {
    const [drawn, latest] = [this.#drawn, this.#latest];
    for (const group of this.#shifted) group.removeAttribute("transform");
    this.#shifted = [];
    if (!drawn || !latest) return;
    const moving = drawn.names.map(CSS.escape).map((name) => `[data-name="${name}"], [data-follows="${name}"]`);
    // Never quite nothing: each time that a transform comes or goes, Chromium paints all the formations again.
    const shift = `translate(${latest[0] - drawn.at[0] || 1e-5} ${latest[1] - drawn.at[1]})`;
    this.#shifted = [...this.studio.svg.querySelectorAll(moving.join())];
    for (const group of this.#shifted) group.setAttribute("transform", shift);
  }

  /** @param {Point[]} path */
  #ink(path) {
    const points = path.map(([x, y]) => `${x},${-y}`).join(" ");
    fill(find(this.studio.svg, ".ss-ink"), points ? [["polyline", { points }]] : []);
  }
}
