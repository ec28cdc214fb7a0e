// A picture of the user's own to trace over. It stays in this page: Python never sees it, and it is not saved.

import { fill, find } from "./markup.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./gestures.js").Gesture} Gesture */

/** @implements {Gesture} */
export class Tracing {
  #url = "";
  /** @type {Point} */
  #offset = [0, 0];
  /** @type {Point} */
  #grip = [0, 0];

  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.bar = find(studio.root, ".ss-tracing");
    this.bar.addEventListener("input", () => this.#draw());
    /** @type {HTMLInputElement} */
    this.chooser = find(this.bar, "[type=file]");
    this.chooser.addEventListener("change", () => this.#open());
  }

  get empty() {
    return !this.#url;
  }

  remove() {
    URL.revokeObjectURL(this.#url);
    this.#url = "";
    this.#draw();
  }

  /** @param {Point} at */
  down(at) {
    this.#grip = [at[0] - this.#offset[0], at[1] - this.#offset[1]];
  }

  /** @param {Point} at */
  move(at) {
    this.#offset = [at[0] - this.#grip[0], at[1] - this.#grip[1]];
    this.#draw();
  }

  up() {}

  cancel() {}

  async #open() {
    const file = this.chooser.files?.[0];
    if (!file) return;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    this.chooser.value = "";
    try {
      await image.decode();
    } catch {
      URL.revokeObjectURL(image.src);
      return this.studio.notices.say(this.studio.words.not_a_picture, true);
    }
    this.remove();
    this.#url = image.src;
    this.#offset = [0, 0];
    this.#draw();
  }

  #draw() {
    const [size, opacity] = ["size", "opacity"].map((name) => Number(find(this.bar, `[name=${name}]`).value));
    const [across, up] = this.studio.state.table;
    const [width, height] = [across * 2 ** size, up * 2 ** size];
    const [x, y] = [this.#offset[0] + (across - width) / 2, -this.#offset[1] - (up + height) / 2];
    const box = { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, opacity: `${opacity}` };
    fill(find(this.studio.svg, ".ss-traced"), this.empty ? [] : [["image", { href: this.#url, ...box }]]);
    this.studio.root.classList.toggle("ss-has-picture", !this.empty);
  }
}
