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

/** @param {import("./link.js").State} state */
function shown({ title, lang }) {
  if (document.title !== title) document.title = title;
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
}

addEventListener("hashchange", () => location.reload()); // a new token, pasted over an old one

try {
  const { words = {} } = await exchange({ do: "words" });
  new Studio(document.body, { exchange, words, embedded: false, shown }).svg.focus();
} catch (refusal) {
  document.body.textContent = refusal instanceof Error ? refusal.message : "";
}
