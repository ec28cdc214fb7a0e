// The studio in a notebook, through anywidget. Every view of a widget hears every reply, and keeps its own.

import { Studio } from "./studio.js";

/** @typedef {import("./link.js").Reply} Reply */
/**
 * @typedef {object} Model
 * @property {(name: "words") => Record<string, string>} get
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 */

/** A dead kernel says nothing, so a long silence has to stand for it. */
const SILENCE = 30_000;

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  /** @type {{id: unknown, resolve: (reply: Reply) => void} | undefined} */
  let awaited;

  /** @type {import("./link.js").Exchange} */
  const exchange = (request) =>
    new Promise((resolve, reject) => {
      awaited = { id: request.id, resolve };
      setTimeout(reject, SILENCE);
      model.send(request);
    });

  /** @param {Reply} message */
  function hear(message) {
    if (message.view !== studio.link.view) {
      if (message.revision !== studio.revision) studio.refresh();
    } else if (message.id === awaited?.id) awaited.resolve(message);
  }

  model.on("msg:custom", hear);
  const studio = new Studio(el, { exchange, words: model.get("words"), embedded: true });
  return () => {
    model.off("msg:custom", hear);
    model.send({ do: "leave", view: studio.link.view });
    studio.close();
  };
}

export default { render };
