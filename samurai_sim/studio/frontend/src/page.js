// The shared page. Python has ruled on every shot already, so this only shows the one that is chosen.

import { Camera } from "./camera.js";
import { fill, find } from "./markup.js";

/** @typedef {Record<string, import("./markup.js").Markup>} Parts */
/** @typedef {{shooter: string, order: string, parts: Parts}} View Its parts say how it differs from the plain table. */

/** Pixels that a pressed pointer may wander and still be a click. */
const SLACK = 3;
const STEP = 1.4;

const root = document.body;
/** @type {{size: import("./camera.js").Point, plain: Parts, views: View[]}} */
const { size, plain, views } = JSON.parse(find(root, "#ss-data").textContent);
/** @type {SVGSVGElement} */
const svg = find(root, ".ss-table");
/** @type {HTMLSelectElement[]} */
const [shooter, order] = ["shooter", "order"].map((name) => find(root, `select[name="${name}"]`));
const camera = new Camera(svg, () => {});

function show() {
  const view = views.find((each) => each.shooter === shooter.value && (!each.order || each.order === order.value));
  for (const name in plain) {
    const part = find(root, `[data-part="${name}"]`);
    fill(part, [plain[name]]);
    fill(part, [view?.parts[name] ?? null]);
  }
  point(null);
}

/** @param {Element | null} reason */
function point(reason) {
  find(root, "[aria-current]")?.removeAttribute("aria-current");
  reason?.setAttribute("aria-current", "true");
  reason?.scrollIntoView({ block: "nearest" });
}

/**
 * A click on an enemy goes to its reason. Any other formation, or that enemy again, becomes the shooter if it can.
 * @param {string} name
 */
function clicked(name) {
  const reason = find(root, `[data-target="${CSS.escape(name)}"]`);
  if (reason && !reason.hasAttribute("aria-current")) return point(reason);
  if (!views.some((each) => each.shooter === name)) return;
  shooter.value = name;
  show();
}

/** @param {PointerEvent} press */
function pressed(press) {
  const name = press.target instanceof Element && press.target.closest("[data-name]")?.getAttribute("data-name");
  const held = camera.pointOf(press);
  let moved = false;
  svg.setPointerCapture(press.pointerId);
  svg.onpointermove = (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= SLACK;
    if (moved && event.buttons && event.pointerId === press.pointerId) camera.bring(held, camera.pointOf(event));
  };
  svg.onpointerup = () => {
    svg.onpointermove = svg.onpointerup = null;
    if (name && !moved) clicked(name);
  };
}

/** @param {WheelEvent} event */
function wheeled(event) {
  event.preventDefault();
  const pixels = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 33 : 1)));
  camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.006 : 0.002)), camera.pointOf(event));
}

const buttons = { zoom_in: () => camera.zoom(STEP), zoom_out: () => camera.zoom(1 / STEP), fit: () => camera.fit() };
for (const [name, act] of Object.entries(buttons)) find(root, `[data-send="${name}"]`).addEventListener("click", act);
for (const chooser of [shooter, order]) chooser.addEventListener("change", show);
svg.addEventListener("pointerdown", pressed);
svg.addEventListener("wheel", wheeled, { passive: false });
addEventListener("pageshow", show); // by then, a browser has put back the choices of an earlier visit

for (const name in plain) find(root, `[data-part="${name}"]`).replaceChildren();
camera.lookAt(size);
show();
