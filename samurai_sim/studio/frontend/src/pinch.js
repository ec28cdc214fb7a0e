// Two fingers on the table pan and zoom it.

/**
 * @param {import("./camera.js").Camera} camera
 * @param {() => void} begun Gives up whatever the first finger had begun.
 */
export function listenToPinches(camera, begun) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let pinching = false;

  function span() {
    const [first, second] = fingers.values();
    const middle = { clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 };
    return { middle, apart: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) || 1 };
  }

  /** @param {PointerEvent} event */
  function hear(event) {
    if (event.pointerType !== "touch") return;
    if (event.type === "pointerdown" && event.isPrimary) fingers.clear(); // in case a finger's release was lost
    const before = event.type === "pointermove" && fingers.size === 2 && span();
    if (event.type === "pointerup" || event.type === "pointercancel") fingers.delete(event.pointerId);
    else if (event.type === "pointerdown" || fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    if (before) {
      const [held, { middle, apart }] = [camera.pointOf(before.middle), span()];
      camera.zoom(apart / before.apart, held);
      camera.bring(held, camera.pointOf(middle));
    }
    if (fingers.size > 1 && !pinching) begun();
    if (pinching || fingers.size > 1) event.stopImmediatePropagation();
    pinching = fingers.size > (pinching ? 0 : 1);
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    camera.svg.addEventListener(type, hear, { capture: true });
  }
}
