// One view of the studio. It draws what Python sends, and tells Python what the user does.

import { Camera } from "./camera.js";
import { copy, download, listenToControls } from "./controls.js";
import { Edit } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { fill, find } from "./markup.js";
import { Notices } from "./notices.js";
import { Pointer } from "./pointer.js";
import { shell } from "./shell.js";
import { Tracing } from "./tracing.js";

/** @typedef {import("./link.js").Reply} Reply */
/** @typedef {import("./link.js").Request} Request */
/**
 * @typedef {object} Host The command's page, or a notebook.
 * @property {import("./link.js").Exchange} exchange
 * @property {Record<string, string>} words
 * @property {boolean} embedded
 * @property {(state: import("./link.js").State) => void} [shown]
 */

const POLL = { working: 120, resting: 1000, afterZoom: 80 };
/** The others edit the set-up. */
const TOOLS_IN_PLAY = ["select", "ruler"];

export class Studio {
  /** @type {import("./link.js").State} */
  state = {
    title: "",
    lang: "",
    table: [1, 1],
    extent: [0, 0, 1, 1],
    tool: "select",
    working: false,
    holding: false,
    sliding: [],
  };
  revision = -1;
  tool = "select";
  #nextPoll = 0;
  #heardOfChange = false;
  #closed = false;

  /**
   * @param {HTMLElement} parent
   * @param {Host} host
   */
  constructor(parent, host) {
    this.host = host;
    this.words = host.words;
    this.root = Object.assign(document.createElement("div"), { className: "ss-studio", tabIndex: -1 });
    this.root.classList.toggle("ss-embedded", host.embedded);
    fill(this.root, [...shell(host.words), ["div", { class: "ss-health", role: "alert", hidden: "" }]]);
    parent.append(this.root);
    /** @type {SVGSVGElement} */
    this.svg = find(this.root, ".ss-table");
    this.notices = new Notices(this.root);
    this.camera = new Camera(this.svg, () => this.#pollIn(POLL.afterZoom, true));
    this.link = new Link(host.exchange, {
      context: () => this.#context(),
      show: (reply, request) => this.#show(reply, request),
      showHealth: () => this.#showHealth(),
    });
    this.edit = new Edit(this);
    this.tracing = new Tracing(this);
    this.pointer = new Pointer(this);
    listenToKeys(this);
    listenToControls(this);
    this.#showTool();
    this.act("tab", "ruling");
    this.send({ do: "open" });
  }

  /** What has the focus, if it is in the studio. That may lie in a shadow tree, as it does in marimo. */
  get focused() {
    const { activeElement } = /** @type {Document | ShadowRoot} */ (this.root.getRootNode());
    return activeElement && this.root.contains(activeElement) ? activeElement : null;
  }

  /** @param {Request} request */
  send(request) {
    if (request.do !== "poll") this.root.ariaBusy = "true";
    return this.link.send(request);
  }

  /** @param {string} name */
  use(name) {
    if (!TOOLS_IN_PLAY.includes(name) && this.root.dataset.tab === "play") this.act("tab", "ruling");
    this.tool = name;
    this.#showTool();
    this.send({ do: "use", tool: name });
    this.svg.focus({ preventScroll: true });
    if (name === "picture" && this.tracing.empty) this.act("choose_picture");
  }

  /**
   * Do something that concerns this page alone.
   * @param {string} name
   * @param {string} [subject]
   */
  act(name, subject) {
    /** @type {Record<string, () => unknown>} */
    const acts = {
      use: () => this.use(subject ?? "select"),
      tab: () => {
        this.#choose("tab", "aria-selected", subject ?? "");
        if (subject === "play" && this.tool !== "select") this.use("select");
        this.#showTool();
        if (this.revision >= 0) this.refresh(); // some tabs are sent only while they are on show
      },
      panel: () => this.#fold(!this.root.classList.contains("ss-folded")),
      help: () => this.#help(!this.root.classList.contains("ss-helping")),
      close_help: () => this.#help(false),
      zoom_in: () => this.camera.zoom(1.4),
      zoom_out: () => this.camera.zoom(1 / 1.4),
      fit: () => this.camera.fit(),
      choose_picture: () => this.tracing.chooser.click(),
      remove_picture: () => this.tracing.remove(),
    };
    acts[name]();
  }

  /**
   * Close every menu but the one that holds `except`, and tell if there was any.
   * @param {EventTarget | null} [except]
   */
  closeMenus(except) {
    const open = [...this.root.querySelectorAll(".ss-menu[open]")];
    for (const menu of open) if (!(except instanceof Node && menu.contains(except))) menu.removeAttribute("open");
    return open.length > 0;
  }

  /** Ask what has changed, as another view or Python has done something. */
  refresh() {
    this.#heardOfChange = true;
    this.#pollIn(POLL.afterZoom, true);
  }

  close() {
    this.#closed = true;
    this.camera.watcher.disconnect();
    this.root.remove();
  }

  #context() {
    const { camera } = this;
    this.#heardOfChange = false;
    const seeing = camera.ready && this.revision >= 0 ? { frame: camera.frame, scale: camera.scale } : {};
    return { ...seeing, held: this.pointer.held, tab: this.root.dataset.tab };
  }

  /**
   * @param {Reply} reply
   * @param {Request} request
   */
  #show(reply, request) {
    const { focused } = this;
    for (const [name, markup] of Object.entries(reply.parts)) fill(find(this.root, `[data-part=${name}]`), [markup]);
    // The button that was pressed may be gone, and the keys must not fall to the notebook.
    const fallback = reply.state.sheet ? this.root : this.svg;
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) fallback.focus({ preventScroll: true });
    const anotherTable = reply.state.file !== this.state.file || `${reply.state.table}` !== `${this.state.table}`;
    this.#goTo(reply.state);
    this.state = reply.state;
    this.revision = reply.revision;
    if (this.root.lang !== reply.state.lang) this.root.lang = reply.state.lang; // setting it restyles everything
    this.edit.answered(reply.state.sliding, request.at);
    if (this.link.idle && this.tool !== reply.state.tool) {
      this.tool = reply.state.tool;
      this.#showTool();
    }
    if (!this.pointer.held) this.camera.lookAt(reply.state.extent, anotherTable);
    if (this.#lookedAway(request) || this.#heardOfChange) this.refresh();
    else this.#pollIn(reply.state.working ? POLL.working : POLL.resting, reply.state.working);
    this.host.shown?.(reply.state);
    if (reply.parts.prompt) this.notices.moveOn(); // it may say the opposite
    this.#tell(reply, request);
  }

  /**
   * The page changes from one table of a game to another, and to the sheets that cover a table.
   * @param {import("./link.js").State} state
   */
  #goTo({ file, sheet = "" }) {
    if (file !== this.state.file) this.tracing.remove();
    else if (sheet === (this.state.sheet ?? "")) return;
    this.root.classList.toggle("ss-covered", Boolean(sheet));
    const covering = find(this.root, `[data-part=${sheet.startsWith("desk") ? "desk" : "sheet"}]`);
    Object.assign(covering, { scrollTop: 0, tabIndex: -1 });
    (sheet ? covering : this.svg).focus({ preventScroll: true });
  }

  /** @param {Request} request */
  #lookedAway(request) {
    return this.camera.ready && `${request.frame}` !== `${this.camera.frame}`;
  }

  /**
   * @param {Reply} reply
   * @param {Request} request
   */
  #tell({ error, message, download: file, clipboard, focus, top }, request) {
    if (error || message) this.notices.say(error ?? message ?? "", Boolean(error), request.do);
    else if (request.do !== "poll") this.notices.moveOn(request.do);
    if (file) download(file);
    if (clipboard) copy(clipboard).catch(() => this.notices.say(this.words.clipboard_refused, true));
    if (top) find(this.root, `[data-part=${top}]`).scrollTop = 0;
    if (!focus) return;
    const field = find(this.root, focus);
    for (let fold = field?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    field?.focus();
    field?.select?.();
  }

  /**
   * @param {number} delay
   * @param {boolean} needed If not, it only looks for a changed file or a stopped Python.
   */
  #pollIn(delay, needed) {
    clearTimeout(this.#nextPoll);
    this.root.ariaBusy = `${needed || !this.link.idle}`;
    if (this.#closed) return;
    this.#nextPoll = setTimeout(() => {
      // A notebook's kernel is left in peace while the user is elsewhere in the page.
      const watched = !document.hidden && (!this.host.embedded || this.root.matches(":hover, :focus-within"));
      if (this.link.idle && (needed || watched)) this.send({ do: "poll" });
      else this.#pollIn(delay, needed);
    }, delay);
  }

  #showHealth() {
    const { health } = this.link;
    this.notices.warn(this.words[`${health}_${this.host.embedded ? "kernel" : "server"}`] ?? "");
    this.root.dataset.health = health;
    if (health === "stopped") this.edit.answered([]);
    this.#pollIn(POLL.resting, false);
  }

  #showTool() {
    this.#choose("use", "aria-pressed", this.tool);
    const playing = this.root.dataset.tab === "play" && this.tool === "select";
    find(this.root, ".ss-hint").textContent = this.words[`${playing ? "play" : this.tool}_hint`];
  }

  /**
   * Mark one button of a set, and tell the style sheet which.
   * @param {string} act
   * @param {string} mark
   * @param {string} chosen
   */
  #choose(act, mark, chosen) {
    this.root.dataset[act] = chosen;
    for (const button of this.root.querySelectorAll(`[data-act=${act}][data-with]`)) {
      button.setAttribute(mark, `${button.getAttribute("data-with") === chosen}`);
    }
  }

  /**
   * The guide stays beside whatever page the user goes on to, and keeps its place.
   * @param {boolean} shown
   */
  async #help(shown) {
    this.root.classList.toggle("ss-helping", shown);
    const text = find(this.root, ".ss-handbook-text");
    const guide = shown && !text.hasChildNodes() && (await this.send({ do: "guide" }))?.guide;
    if (guide) fill(text, [guide]);
  }

  /** @param {boolean} folded */
  #fold(folded) {
    this.root.classList.toggle("ss-folded", folded);
    find(this.root, "[data-act=panel]").setAttribute("aria-expanded", `${!folded}`);
  }
}
