// Turns the markup that Python sends into elements. Text only ever becomes text nodes, so it cannot become HTML.

/** @typedef {Record<string, string>} Attributes */
/** @typedef {[string, Attributes, ...any[]]} Tag A tag, its attributes, then its children. */
/** @typedef {Tag | string | null} Markup Null stands for "as it was". */

const SVG = "http://www.w3.org/2000/svg";

/** What the markup last gave each element. Any other attribute is the page's own, and is left alone.
 * @type {WeakMap<Element, Attributes>} */
const given = new WeakMap();

/**
 * Make an element's children match the markup. Elements are kept where they can be, and so is the focus.
 * One that has a `data-key` follows that key through a list, and is never used for another.
 * @param {Element} parent
 * @param {Markup[]} children
 */
export function fill(parent, children) {
  const olds = [...parent.childNodes];
  const nodes = children.map((markup, index) => {
    if (markup === null) return olds[index];
    const key = typeof markup === "string" ? undefined : markup[1]["data-key"];
    const old = key ? olds.find((each) => keyOf(each) === key) : keyOf(olds[index]) ? undefined : olds[index];
    return typeof markup === "string" ? text(old, markup) : element(old, markup, parent);
  });
  const kept = new Set(nodes);
  for (const old of olds) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode | undefined} node */
function keyOf(node) {
  return node instanceof Element ? given.get(node)?.["data-key"] : undefined;
}

/**
 * Put back in a field the value that Python last gave it.
 * @param {Element} field
 */
export function restore(field) {
  const attributes = given.get(field) ?? {};
  if (!isField(field)) return;
  if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = "checked" in attributes;
  else if ("value" in attributes && field.value !== attributes.value) field.value = attributes.value;
}

/**
 * @param {unknown} node
 * @returns {node is HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
export function isField(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;
}

/**
 * The one element that a selector is known to find.
 * @param {Element} root
 * @param {string} selector
 * @returns {any}
 */
export function find(root, selector) {
  return root.querySelector(selector);
}

/**
 * @param {ChildNode | undefined} old
 * @param {string} words
 */
function text(old, words) {
  if (!(old instanceof Text)) return new Text(words);
  if (old.data !== words) old.data = words;
  return old;
}

/**
 * @param {ChildNode | undefined} old
 * @param {Tag} markup
 * @param {Element} parent
 */
function element(old, [tag, attributes, ...children], parent) {
  const node = old instanceof Element && old.localName === tag ? old : create(tag, parent);
  const before = given.get(node) ?? {};
  const typing = isField(node) && node.matches("input:focus, textarea:focus") && node.value !== before.value;
  for (const name in before) if (!(name in attributes)) node.removeAttribute(name);
  for (const name in attributes) if (attributes[name] !== before[name]) node.setAttribute(name, attributes[name]);
  given.set(node, attributes);
  fill(node, children);
  if (!typing) restore(node);
  return node;
}

/**
 * @param {string} tag
 * @param {Element} parent
 */
function create(tag, parent) {
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}
