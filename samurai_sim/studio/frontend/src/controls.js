// Python's buttons, fields and forms each carry the request that they send, in `data-send`.

import { isField, restore } from "./markup.js";

/** Milliseconds. */
const PAUSE = 1000;

/** @param {import("./studio.js").Studio} studio */
export function listenToControls(studio) {
  const { root } = studio;

  /** @type {(control: HTMLElement, more?: object) => ReturnType<typeof studio.send>} */
  const send = (control, more) => studio.send({ ...JSON.parse(control.dataset.send ?? ""), ...more });

  root.addEventListener("pointerdown", ({ target }) => studio.closeMenus(target), { capture: true });

  root.addEventListener("click", (event) => {
    const { target, detail } = event;
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const { act, once } = button.dataset;
    // A double-click must not delete, download or answer twice.
    if (once !== undefined && detail > 1) return event.preventDefault();
    if (act) studio.act(act, button.dataset.with);
    if (!button.dataset.send) return;
    if (studio.closeMenus()) studio.svg.focus({ preventScroll: true }); // its button is now out of sight
    if (button.dataset.meanwhile) studio.notices.say(button.dataset.meanwhile);
    send(button);
  });

  // A click on a printed diagram says where it fell, in the picture's own pixels.
  root.addEventListener("click", ({ target, clientX, clientY }) => {
    const picture = target instanceof Element && target.closest("[data-clicks]");
    if (!picture) return;
    const { left, top } = picture.getBoundingClientRect();
    studio.send({ ...JSON.parse(picture.getAttribute("data-clicks") ?? ""), at: [clientX - left, clientY - top] });
  });

  // It goes to the document when what has the focus is not a field.
  document.addEventListener("paste", (event) => {
    const { focused } = studio;
    if (!focused || isField(focused) || studio.state.sheet) return;
    event.preventDefault();
    studio.send({ do: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
  });

  /** What each field was for when the typing began. Another view's edit may since have given it another job.
   * @type {WeakMap<HTMLElement, string | undefined>} */
  const begun = new WeakMap();
  let pause = 0;
  /** @type {HTMLTextAreaElement | undefined} */
  let written;
  const sendNote = () => written?.dispatchEvent(new Event("change", { bubbles: true }));
  root.addEventListener("input", ({ target }) => {
    if (isField(target) && !begun.has(target)) begun.set(target, target.dataset.send);
    if (!(target instanceof HTMLTextAreaElement)) return;
    // Notes take long to write, so they are sent as they grow, and not only when they are left.
    written = target;
    pause ||= setTimeout(sendNote, PAUSE);
  });
  addEventListener("beforeunload", () => {
    if (pause) sendNote();
  });

  // The keys that walk through a closed list change it at each step, and must stay with it.
  let walking = false;
  root.addEventListener("keydown", () => {
    walking = true;
    setTimeout(() => {
      walking = false;
    });
  });

  root.addEventListener("change", async ({ target }) => {
    if (!isField(target) || !target.dataset.send) return;
    if ("adds" in target.dataset && !target.value) return;
    clearTimeout(pause);
    pause = 0;
    const typed = target.value;
    const value = target instanceof HTMLInputElement && target.type === "checkbox" ? target.checked : typed;
    const request = JSON.parse(begun.get(target) ?? target.dataset.send);
    begun.delete(target);
    // Once something is picked from a list, the arrows are meant for the table again.
    if (target instanceof HTMLSelectElement && !walking && !studio.state.sheet)
      studio.svg.focus({ preventScroll: true });
    const reply = await studio.send({ ...request, value });
    const mending = Boolean(reply?.error) && target.matches("textarea:focus, [type=text]:focus");
    target.ariaInvalid = mending ? "true" : null;
    if (!mending && target.value === typed) restore(target);
  });

  root.addEventListener("focusout", ({ target }) => {
    if (!isField(target)) return;
    begun.delete(target);
    if (!target.hasAttribute("aria-invalid")) return;
    target.removeAttribute("aria-invalid");
    restore(target);
  });

  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.dataset.meanwhile) studio.notices.say(form.dataset.meanwhile);
    if (form.closest(".ss-menu") && studio.closeMenus()) studio.svg.focus({ preventScroll: true });
    const reply = await send(form, Object.fromEntries(new FormData(form, event.submitter)));
    if (reply && !reply.error && !("keeps" in form.dataset)) form.reset();
  });
}

/** @param {NonNullable<import("./link.js").Reply["download"]>} file */
export function download({ name, type, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  await navigator.clipboard.writeText(text);
}
