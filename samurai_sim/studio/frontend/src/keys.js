// The keyboard.

import { isField, restore } from "./markup.js";

/** @typedef {import("./studio.js").Studio} Studio */

/** @type {Record<string, string>} */
export const TOOL_KEYS = {
  v: "select",
  f: "formation",
  c: "circle",
  b: "rectangle",
  p: "polygon",
  l: "freehand",
  w: "river",
  m: "ruler",
};
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

/** @param {Studio} studio */
export function listenToKeys(studio) {
  studio.root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.shiftKey && studio.host.embedded) return; // runs the cell
    event.stopPropagation(); // a notebook would cut the cell on X, and undo itself on Ctrl+Z
    const key = meant(event);
    const action = event.ctrlKey || event.metaKey ? command(studio, key, event) : plain(studio, key, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Alt suspends snapping. Firefox would take its release for a call to the menu bar.
  studio.svg.addEventListener("keyup", (event) => event.key === "Alt" && event.preventDefault());
  // Notebook 7 takes keys before they get here, unless what has the focus says not to.
  studio.root.addEventListener("focusin", ({ target }) => {
    if (studio.host.embedded && target instanceof Element) target.setAttribute("data-lm-suppress-shortcuts", "true");
  });
  for (const type of ["keyup", "focusout"]) {
    studio.root.addEventListener(type, () => {
      studio.pointer.spaceHeld = false;
    });
  }
}

/**
 * A Latin letter is read as typed. Another script's goes by its place, as does the 0 that needs Shift on AZERTY.
 * @param {KeyboardEvent} event
 */
function meant({ key = "", code = "" }) {
  if (code === "Digit0") return "0";
  const otherScript = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (otherScript && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/**
 * @param {Studio} studio
 * @param {string} key
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function command(studio, key, { target, shiftKey, altKey }) {
  if (altKey) return; // AltGr, which types [ and # in French
  const typing =
    isField(target) && target.matches("textarea, [type=text]") && target.value !== target.getAttribute("value");
  const { sheet } = studio.state;
  const name = { s: "save", y: "redo", z: shiftKey ? "redo" : "undo" }[key];
  if (name === "save" || (name && !typing && (!sheet || sheet.startsWith("desk")))) {
    return () => {
      if (typing) (sheet ? studio.root : studio.svg).focus({ preventScroll: true }); // which sends what was typed
      studio.send({ do: name });
    };
  }
  if (sheet || typing) return;
  if (key === "d") return () => studio.send({ do: "duplicate" });
  if (isField(target)) return;
  if (key === "a") return () => studio.send({ do: "select_everything" });
  const reading = target !== studio.svg && !getSelection()?.isCollapsed; // it is words that are to be copied
  if ((key === "c" || key === "x") && !reading) return () => studio.send({ do: "copy_things", cut: key === "x" });
}

/**
 * @param {Studio} studio
 * @param {string} key
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function plain(studio, key, { target, shiftKey, altKey }) {
  if (studio.state.sheet && key !== "escape") return;
  if (key === "escape") return () => backOut(studio, target);
  if (isField(target) || altKey || studio.pointer.held) return;
  if (key === "enter" && target === studio.svg) return () => studio.send({ do: "finish" });
  if (key in TOOL_KEYS) return () => studio.use(TOOL_KEYS[key]);
  if (key in ARROWS) return () => studio.send({ do: "nudge", way: ARROWS[key], fine: shiftKey });
  if (key === " " && target === studio.svg) return () => Object.assign(studio.pointer, { spaceHeld: true });
  return {
    r: () => studio.send({ do: "turn", way: shiftKey ? -1 : 1 }),
    n: () => studio.send({ do: "select_next", way: shiftKey ? -1 : 1 }),
    s: () => studio.send({ do: "choose_shooter" }),
    delete: () => studio.send({ do: "delete" }),
    backspace: () => studio.send({ do: "delete" }),
    "+": () => studio.act("zoom_in"),
    "=": () => studio.act("zoom_in"),
    "-": () => studio.act("zoom_out"),
    0: () => studio.act("fit"),
  }[key];
}

/**
 * Escape undoes one level at a time: typing, a menu, a drag, a tool, and then a question or the selection.
 * @param {Studio} studio
 * @param {EventTarget | null} target
 */
function backOut(studio, target) {
  const inField = isField(target) && !target.closest(".ss-question");
  if (inField) restore(target);
  const closed = studio.closeMenus();
  (studio.state.sheet ? studio.root : studio.svg).focus({ preventScroll: true });
  if (inField || closed) return;
  if (studio.pointer.held) studio.pointer.cancel();
  else if (studio.tool !== "select" && !studio.state.sheet) studio.use("select");
  else studio.send({ do: "dismiss" });
}
