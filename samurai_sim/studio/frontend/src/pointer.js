// Hands the mouse, the trackpad and the pen to a gesture.

import { Pan } from "./gestures.js";
import { listenToPinches } from "./pinch.js";

/** Pixels that a pressed pointer may wander and still be a click. */
const SLACK = 3;
/** The pixels in a wheel's pixel, line and page. */
const PIXELS_IN = [1, 33, 400];

export class Pointer {
  spaceHeld = false;
  /** @type {{gesture: import("./gestures.js").Gesture, start: PointerEvent, moved: boolean, box: DOMRect} | null} */
  #press = null;

  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    const { svg, camera } = studio;
    listenToPinches(camera, () => this.cancel());
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", () => this.cancel());
    svg.addEventListener("dblclick", (event) => studio.send({ do: "double_click", at: camera.pointOf(event) }));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // A notebook would open its menu, or take the focus for the cell.
    for (const type of ["contextmenu", "mousedown", "dblclick"]) svg.addEventListener(type, keepToOurselves);
  }

  get held() {
    return this.#press !== null;
  }

  cancel() {
    this.#press?.gesture.cancel();
    this.#press = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { studio } = this;
    if (this.#press) return;
    studio.svg.focus({ preventScroll: true }); // first, so that a half-typed field is sent before the press
    const panning = event.button !== 0 || this.spaceHeld || studio.link.health !== "well";
    const gesture = panning ? new Pan(studio.camera) : studio.tool === "picture" ? studio.tracing : studio.edit;
    studio.svg.setPointerCapture(event.pointerId);
    this.#press = { gesture, start: event, moved: false, box: studio.svg.getBoundingClientRect() };
    gesture.down(studio.camera.pointOf(event), event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { studio } = this;
    const [press, at] = [this.#press, studio.camera.pointOf(event, this.#press?.box)];
    if (!press) {
      // The next side of a half-drawn outline follows the pointer.
      if (studio.state.holding && studio.tool !== "select") studio.send({ do: "drag", at, free: event.altKey });
      return;
    }
    if (event.pointerId !== press.start.pointerId) return;
    if (!event.buttons) return this.#up(event); // released where the page could not hear it
    press.moved ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) >= SLACK;
    if (press.moved) press.gesture.move(at, event);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.start.pointerId !== event.pointerId) return;
    press.gesture.up(this.studio.camera.pointOf(event), event);
    this.#press = null;
  }

  /**
   * The wheel only ever zooms. In a notebook it scrolls the page until the table is clicked.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const { camera, host, root } = this.studio;
    const pinch = event.ctrlKey || event.metaKey;
    if (host.embedded && !pinch && !root.matches(":focus-within")) return;
    keepToOurselves(event);
    if (this.#press) return; // the table would slide under what is held
    const pixels = Math.max(-120, Math.min(120, event.deltaY * PIXELS_IN[event.deltaMode]));
    const rate = pinch && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    camera.zoom(Math.exp(-pixels * rate), camera.pointOf(event));
  }
}

/** @param {Event} event */
function keepToOurselves(event) {
  event.preventDefault();
  event.stopPropagation();
}
