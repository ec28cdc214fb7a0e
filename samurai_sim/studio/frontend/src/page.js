// The shared page. Python has ruled on every shot already, so this only shows the one that is chosen.

import { Camera } from "./camera.js";
import { fill, find } from "./markup.js";
import { listenToPinches } from "./pinch.js";

/** @typedef {import("./markup.js").Markup} Markup */
/** @typedef {import("./camera.js").Bounds} Bounds */
/**
 * @typedef {object} View
 * @property {string} shooter
 * @property {string} order
 * @property {Record<string, Markup>} parts How it differs from the plain table. A "phone" has its own picture.
 * @property {Bounds} frame That of the phone's picture.
 * @property {Record<string, Markup>} stars The bases that fire at each target.
 * @property {string} priority
 */

/** Pixels that a pressed pointer may wander and still be a click. */
const SLACK = 3;
const STEP = 1.4;

const root = document.body;
/** @type {{frame: Bounds, pixel: number, plain: Record<string, Markup>, views: View[]}} */
const { frame, pixel, plain, views } = JSON.parse(find(root, "#ss-data").textContent);
const phone = matchMedia("screen and (max-width: 760px)");
/** @type {SVGSVGElement} */
const svg = find(root, ".ss-table");
/** @type {HTMLSelectElement[]} */
const [shooter, order] = ["shooter", "order"].map((name) => find(root, `select[name="${name}"]`));
const camera = new Camera(svg, () => drawTable());
/** Which of its pictures is on show.
 * @type {Markup | undefined} */
let drawn;

const chosen = () =>
  views.find((each) => each.shooter === shooter.value && (!each.order || each.order === order.value)) ?? views[0];

function show() {
  const view = chosen();
  for (const name of ["legend", "ruling"]) put(name, view.parts[name]);
  for (const card of root.querySelectorAll("[data-target]")) card.setAttribute("tabindex", "0");
  camera.margin = phone.matches ? 0 : 28;
  camera.lookAt(phone.matches ? view.frame : frame, phone.matches);
  drawTable();
  point(null);
}

/** @type {(name: string, markup: Markup) => void} */
function put(name, markup) {
  for (const each of [plain[name], markup]) fill(find(root, `[data-part="${name}"]`), [each]);
}

/** A phone's own picture has few and large labels. Zoomed in, those of the whole table can be read. */
function drawTable() {
  const { parts, frame: own } = chosen();
  const across = svg.viewBox.baseVal.width;
  const close = across < (own[2] - own[0]) / 1.2 && across < (svg.clientWidth * pixel) / 1.15;
  const picture = parts[phone.matches && !close ? "phone" : "picture"];
  if (picture !== drawn) put("picture", picture);
  drawn = picture;
}

/**
 * Star the bases that fire at a card's target or, with none, at the priority target.
 * @param {Element | null} card
 */
function point(card) {
  const { stars, priority } = chosen();
  const name = card?.getAttribute("data-target") ?? priority;
  fill(find(root, '[data-part="stars"]'), Object.hasOwn(stars, name) ? [stars[name]] : []);
  find(root, "[aria-current]")?.removeAttribute("aria-current");
  card?.setAttribute("aria-current", "true");
  card?.closest("details")?.setAttribute("open", "");
  card?.scrollIntoView({ block: "nearest" });
}

/**
 * A click on an enemy goes to its card. Any other formation, or that enemy again, becomes the shooter if it can.
 * @param {string} name
 */
function clicked(name) {
  const card = find(root, `[data-target="${CSS.escape(name)}"]`);
  if (card && !card.hasAttribute("aria-current")) return point(card);
  if (!views.some((each) => each.shooter === name)) return;
  shooter.value = name;
  show();
}

/** @param {Event} event */
function cardChosen(event) {
  const card = event.target instanceof Element && event.target.closest("[data-target]");
  if (card && !(event instanceof KeyboardEvent && event.key !== "Enter")) point(card);
}

function letGo() {
  svg.onpointermove = svg.onpointerup = null;
}

/**
 * A formation under the pointer or, for a finger, close by it. A label stands for its formation.
 * @param {PointerEvent} press
 */
function nameAt({ clientX, clientY, pointerType }) {
  const reach = pointerType === "touch" ? [0, -12, 12] : [0];
  const under = reach.flatMap((x) => reach.map((y) => document.elementFromPoint(clientX + x, clientY + y)));
  const found = under.map((each) => each?.closest("[data-sort=formation], [data-follows]")).find(Boolean);
  return found?.getAttribute("data-name") ?? found?.getAttribute("data-follows");
}

/** @param {PointerEvent} press */
function pressed(press) {
  const name = nameAt(press);
  const held = camera.pointOf(press);
  let moved = false;
  svg.setPointerCapture(press.pointerId);
  svg.onpointermove = (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= SLACK;
    if (moved && event.buttons && event.pointerId === press.pointerId) camera.bring(held, camera.pointOf(event));
  };
  svg.onpointerup = () => {
    letGo();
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
for (const type of ["click", "keydown"]) find(root, ".ss-side").addEventListener(type, cardChosen);
phone.addEventListener("change", show);
listenToPinches(camera, letGo);
svg.addEventListener("pointerdown", pressed);
svg.addEventListener("wheel", wheeled, { passive: false });
addEventListener("pageshow", show); // by then, a browser has put back the choices of an earlier visit

for (const name in plain) find(root, `[data-part="${name}"]`).replaceChildren();
find(root, ".ss-still").classList.remove("ss-still");
show();
