// What the page tells the user in passing: a message or an error, and that Python is not answering.

import { find } from "./markup.js";

/** Milliseconds for which a message stays whatever happens, and that it gets for each character. */
const [LEAST, READING] = [2500, 60];

export class Notices {
  #since = 0;
  #end = 0;
  #action = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {HTMLElement} */
    this.toast = find(root, ".ss-toast");
    /** @type {HTMLElement} */
    this.banner = find(root, ".ss-health");
  }

  /**
   * @param {string} text
   * @param {string} [action] The one that it answers.
   */
  say(text, wrong = false, action = "") {
    this.#action = action;
    Object.assign(this.toast, { textContent: text, hidden: false }).classList.toggle("ss-wrong", wrong);
    this.#since = wrong ? performance.now() : 0;
    clearTimeout(this.#end);
    this.#end = setTimeout(() => this.moveOn(), LEAST + 500 + READING * text.length);
  }

  /**
   * Take the message away, unless it is an error that the very click which left its field would hide.
   * @param {string} [action] One that has just gone well. If it is the one that failed, the error is mended.
   */
  moveOn(action) {
    if (!this.#since || action === this.#action || performance.now() - this.#since > LEAST) this.toast.hidden = true;
  }

  /** @param {string} text Empty when all is well. */
  warn(text) {
    Object.assign(this.banner, { textContent: text, hidden: !text });
  }
}
