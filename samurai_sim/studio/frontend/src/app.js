// The page that `samurai-sim studio` serves.

import { Studio } from "./studio.js";

const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";

/** @type {import("./link.js").Exchange} */
async function exchange(request) {
  const headers = { "Content-Type": "application/json", "X-Studio-Token": token };
  const response = await fetch("api", { method: "POST", headers, body: JSON.stringify(request) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let returning = false;

/** @param {Studio} studio */
async function returnToTable(studio) {
  returning = true;
  const reply = await studio.send({ do: "go", name: history.state?.file ?? null });
  history.replaceState({ file: reply?.state.file ?? null }, "");
  returning = false;
}

/** @param {import("./link.js").State} state */
function shown({ title, lang, file }) {
  // In a game, the browser's Back button and a reload find the table that was open.
  if (!returning && file !== undefined && file !== (history.state?.file ?? null)) history.pushState({ file }, "");
  if (document.title !== title) document.title = title;
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
}

addEventListener("hashchange", () => location.reload()); // a new token, pasted over an old one

try {
  const { words = {} } = await exchange({ do: "words" });
  const studio = new Studio(document.body, { exchange, words, embedded: false, shown });
  studio.svg.focus();
  if (history.state?.file) returnToTable(studio);
  addEventListener("popstate", () => studio.state.file === undefined || returnToTable(studio));
} catch (refusal) {
  document.body.textContent = refusal instanceof Error ? refusal.message : "";
}
