// Which part of the table an SVG shows. The table's y runs up, so the SVG's y is its negative.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Bounds Left, bottom, right and top. */

const CLOSEST = 4000;

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  /** Pixels to a UD. */
  scale = 1;
  /** Pixels that are left round what it is fitted to. */
  margin = 28;
  /** @type {Bounds} */
  #whole = [0, 0, 1, 1];
  /** @type {Point} */
  #size = [0, 0];
  #fitted = true;

  /**
   * @param {SVGSVGElement} svg
   * @param {() => void} moved
   */
  constructor(svg, moved) {
    this.svg = svg;
    this.moved = moved;
    this.watcher = new ResizeObserver(() => this.#measure());
    this.watcher.observe(svg);
  }

  /** Left, bottom, right and top. */
  get frame() {
    const [x, y] = this.centre;
    const [across, up] = this.#size.map((pixels) => pixels / 2 / this.scale);
    return [x - across, y - up, x + across, y + up];
  }

  get ready() {
    return this.#size[0] > 0;
  }

  /**
   * Say what there is to see. If the user has zoomed or panned, their view stays, unless it is to be `afresh`.
   * @param {Bounds} whole
   */
  lookAt(whole, afresh = false) {
    const same = `${whole}` === `${this.#whole}`;
    this.#whole = whole;
    if (afresh || (this.#fitted && !same)) this.fit();
  }

  fit() {
    const [left, bottom, right, top] = this.#whole;
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    this.scale = this.#fittingScale;
    this.#apply(true);
  }

  /**
   * @param {number} factor
   * @param {Point} about The point of the table that stays still.
   */
  zoom(factor, about = this.centre) {
    const least = this.#fittingScale / 4;
    const scale = Math.max(least, Math.min(Math.max(CLOSEST, least * 8), this.scale * factor));
    const kept = this.scale / scale;
    this.centre = [about[0] + (this.centre[0] - about[0]) * kept, about[1] + (this.centre[1] - about[1]) * kept];
    this.scale = scale;
    this.#apply(false);
  }

  /**
   * Slide the view so that one point of the table takes the place of another.
   * @param {Point} point
   * @param {Point} place
   */
  bring(point, place) {
    this.centre = [this.centre[0] + point[0] - place[0], this.centre[1] + point[1] - place[1]];
    this.#apply(false);
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @param {DOMRect} box Where the SVG is in the window. Asking that makes the browser lay the page out first.
   * @returns {Point}
   */
  pointOf({ clientX, clientY }, box = this.svg.getBoundingClientRect()) {
    const [left, bottom, right, top] = this.frame;
    return [
      left + ((clientX - box.left) / box.width) * (right - left),
      top - ((clientY - box.top) / box.height) * (top - bottom),
    ];
  }

  get #fittingScale() {
    const [across, up] = this.#size.map((pixels) => Math.max(pixels - 2 * this.margin, 28));
    const [left, bottom, right, top] = this.#whole;
    return Math.min(across / (right - left), up / (top - bottom));
  }

  #measure() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width || !height) return; // hidden, as in a notebook's other tab
    this.#size = [width, height];
    if (this.#fitted) this.fit();
    else this.#apply(false);
  }

  /** @param {boolean} fitted */
  #apply(fitted) {
    this.#fitted = fitted;
    if (!this.ready) return;
    const [left, bottom, right, top] = this.frame;
    this.svg.setAttribute("viewBox", `${left} ${-top} ${right - left} ${top - bottom}`);
    this.moved();
  }
}
