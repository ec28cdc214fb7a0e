// The frame of the studio, with a slot for each part that Python fills.

import { TOOL_KEYS } from "./keys.js";

/** @typedef {import("./markup.js").Tag} Tag */
/** @typedef {Record<string, string>} Words */

/** @type {(name: string, tag?: string) => Tag} */
const slot = (name, tag = "div") => [tag, { "data-part": name }];
/** @type {(name: string, ...children: (Tag | string)[]) => Tag} */
const box = (name, ...children) => ["div", { class: `ss-${name}` }, ...children];
/** @type {(name: string) => Tag} */
const icon = (name) => ["span", { class: "ss-icon", "data-icon": name, "aria-hidden": "true" }];

/**
 * @param {Words} words
 * @returns {Tag[]}
 */
export function shell(words) {
  const zoom = box("zoom", ...["zoom_out", "zoom_in", "fit"].map((act) => iconButton(words, act)));
  return [
    ["header", { class: "ss-bar" }, slot("bar"), iconButton(words, "panel", { "aria-expanded": "true" })],
    ["nav", { class: "ss-tools", "aria-label": words.tools }, ...tools(words)],
    box("stage", table(words), overTheTable(words)),
    ["aside", { class: "ss-side" }, ...side(words)],
    ["footer", { class: "ss-foot" }, slot("legend"), box("hint"), slot("readout"), zoom],
    slot("keys"),
    slot("desk"),
    slot("sheet"),
    [
      "aside",
      { class: "ss-handbook", "aria-label": words.help },
      iconButton(words, "close_help"),
      box("handbook-text"),
    ],
    ["div", { class: "ss-toast", role: "status", hidden: "" }],
  ];
}

/** @type {(words: Words, act: string, more?: object) => Tag} */
function iconButton(words, act, more) {
  return [
    "button",
    { type: "button", "data-act": act, "aria-label": words[act], title: words[act], ...more },
    icon(act),
  ];
}

/** @type {(words: Words) => Tag[]} */
function tools(words) {
  /** @type {(name: string) => Tag} */
  const tool = (name) => {
    const key = Object.keys(TOOL_KEYS).find((letter) => TOOL_KEYS[letter] === name);
    const title = words[`${name}_tip`] + (key ? ` (${key.toUpperCase()})` : "");
    return ["button", { type: "button", title, "data-act": "use", "data-with": name }, icon(name), words[name]];
  };
  return [
    ...["select", "formation"].map(tool),
    ["hr", {}],
    ...["circle", "rectangle", "polygon", "freehand", "river"].map(tool),
    ["hr", {}],
    ...["ruler", "picture"].map(tool),
  ];
}

/** @type {(words: Words) => Tag} */
function table(words) {
  return [
    "svg",
    { class: "ss-table", tabindex: "0", role: "application", "aria-label": words.table_view },
    slot("picture", "g"),
    ["g", { class: "ss-traced" }],
    slot("overlay", "g"),
    ["g", { class: "ss-ink" }],
  ];
}

/** @type {(words: Words) => Tag} */
function overTheTable(words) {
  /** @type {(name: string, min: string, max: string, value: string) => Tag} */
  const slider = (name, min, max, value) => [
    "label",
    {},
    words[name],
    ["input", { type: "range", name, min, max, value, step: "any" }],
  ];
  const tracing = box(
    "tracing",
    ["input", { type: "file", accept: "image/*", hidden: "", "aria-label": words.choose_picture }],
    ["button", { type: "button", "data-act": "choose_picture" }, words.choose_picture],
    slider("size", "-2", "2", "0"),
    slider("opacity", "0.1", "0.9", "0.45"),
    ["button", { type: "button", "data-act": "remove_picture" }, words.remove_picture],
  );
  return box("top", slot("pen"), tracing, slot("prompt"));
}

/** @type {(words: Words) => Tag[]} */
function side(words) {
  const names = ["ruling", "play", "cases", "table", "rules", "fairness", "history"];
  /** @type {(name: string) => Tag} */
  const tab = (name) => ["button", { type: "button", role: "tab", "data-act": "tab", "data-with": name }, words[name]];
  /** @type {(name: string) => Tag} */
  const panel = (name) => ["div", { "data-part": name, role: "tabpanel", "aria-label": words[name] }];
  const below = ["selection", "broken", "impact"].map((name) => slot(name));
  return [["div", { class: "ss-tabs", role: "tablist" }, ...names.map(tab)], ...names.map(panel), ...below];
}
