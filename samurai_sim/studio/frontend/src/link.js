// The conversation with Python: one request in flight, the others waiting in order.

/** @typedef {{do: string, [key: string]: unknown}} Request */
/**
 * @typedef {object} Reply
 * @property {string} view
 * @property {number} id
 * @property {number} revision Grows whenever any view may have changed something.
 * @property {Record<string, import("./markup.js").Markup>} parts Those that have changed.
 * @property {State} state
 * @property {Record<string, string>} [words] The answer to "words".
 * @property {import("./markup.js").Tag} [guide] The answer to "guide".
 * @property {string} [error]
 * @property {string} [message]
 * @property {string} [clipboard]
 * @property {string} [focus] The selector of a field to type in next.
 * @property {string} [top] The name of a part to scroll to its top.
 * @property {{name: string, type: string, base64: string}} [download]
 */
/**
 * @typedef {object} State
 * @property {string} title
 * @property {string} lang
 * @property {[number, number]} table
 * @property {import("./camera.js").Bounds} extent The table, and whatever has strayed off it.
 * @property {boolean} working A layer is being worked out, so it is worth asking again soon.
 * @property {string} tool
 * @property {boolean} holding A press has taken hold of something, or an outline is half drawn.
 * @property {string[]} sliding The names of what slides with the pointer.
 * @property {string | null} [file] In a game, the scenario that is open.
 * @property {string} [sheet] The kind of page that takes the whole window, if any does.
 */
/** @typedef {(request: Request) => Promise<Reply>} Exchange */
/** @typedef {"well" | "busy" | "stopped"} Health */
/** @typedef {{request: Request, done: (reply: Reply | null) => void}} Waiting */

/** Milliseconds of silence before the user is told. A download takes a while to draw, and so does a game's list of changes. */
const PATIENCE = { usual: 2000, long: 15_000 };
const SLOW = /^download|^show_(changes|impact|map)|^fight_duel|_figure$/;
/** Requests of which only the latest matters. */
const FLEETING = new Set(["drag", "poll"]);

export class Link {
  view = Math.random().toString(36).slice(2);
  /** @type {Health} */
  health = "well";
  /** @type {Waiting[]} */
  #queue = [];
  #count = 0;
  #seen = 0;
  #flying = false;

  /**
   * @param {Exchange} exchange
   * @param {object} page
   * @param {() => object} page.context What every request tells of the view.
   * @param {(reply: Reply, request: Request) => void} page.show
   * @param {() => void} page.showHealth
   */
  constructor(exchange, page) {
    this.exchange = exchange;
    this.page = page;
  }

  get idle() {
    return !this.#flying;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply | null>} Null if it was overtaken, or got no answer.
   */
  send(request) {
    if (FLEETING.has(request.do) && this.#queue.at(-1)?.request.do === request.do) this.#queue.pop()?.done(null);
    return new Promise((done) => {
      this.#queue.push({ request: { ...this.page.context(), ...request }, done });
      this.#next();
    });
  }

  async #next() {
    const waiting = this.#flying ? undefined : this.#queue.shift();
    if (!waiting) return;
    this.#flying = true;
    const request = { ...waiting.request, view: this.view, id: ++this.#count, seen: this.#seen };
    const patience = SLOW.test(request.do) ? PATIENCE.long : PATIENCE.usual;
    const timer = setTimeout(() => this.health === "well" && this.#feel("busy"), patience);
    const reply = await this.exchange(request).catch(() => null);
    clearTimeout(timer);
    // After a lost reply, Python is told that nothing was seen, and sends the whole state.
    this.#seen = reply ? request.id : 0;
    this.#flying = false;
    this.#feel(reply ? "well" : "stopped");
    this.#next(); // Python works on the next while this one is drawn
    if (reply) this.page.show(reply, request);
    waiting.done(reply);
  }

  /** @param {Health} health */
  #feel(health) {
    if (health === this.health) return;
    this.health = health;
    this.page.showHealth();
  }
}
