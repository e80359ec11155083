// Shows the screen that the address names, and says when the server has gone away.

import { Refusal, connection, get } from "./api.js";
import { button, download, h, notify, show } from "./dom.js";
import { openEditor } from "./editor.js";
import { openTable } from "./play/table.js";
import { openStart } from "./start.js";

/** @typedef {{element: HTMLElement, title: string, unsaved?: () => File | null}} Screen */

const HEARTBEAT_MILLISECONDS = 2000;
const [screen, offline] = ["screen", "offline"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

let leaving = new AbortController();
/** @type {Screen | null} */
let shown = null;

/** @param {unknown} error @returns {Screen} */
function failure(error) {
  const text = error instanceof Error ? error.message : String(error);
  const element = h("main.start", {}, h("h1", {}, "This cannot be opened"), h("p.prose", { role: "alert" }, text), h("a", { href: "#" }, "Back to the folder"));
  return { element, title: "Cannot be opened" };
}

async function navigate() {
  leaving.abort();
  const { signal } = (leaving = new AbortController()), place = new URLSearchParams(location.hash.slice(1));
  const [scenario, game] = [place.get("scenario"), place.get("game")];
  screen.inert = true;
  const opened = await (game ? openTable(game, place.get("from"), signal) : scenario ? openEditor(scenario, signal) : openStart()).catch(failure);
  if (signal.aborted) return;
  shown = opened;
  document.title = `${opened.title} · Fuego`;
  screen.replaceChildren(opened.element);
  screen.inert = connection.isLost;
}

// Nothing can be typed while it could not be kept.
connection.addEventListener("change", () => {
  const file = shown?.unsaved?.();
  offline.hidden = !connection.isLost;
  screen.inert = connection.isLost;
  show(offline, h("b", {}, "Fuego has stopped."), " Start it again with ", h("code", {}, "fuego open"), ", and use the address that it prints. Your work is kept in the folder. ",
    file && button("Download a copy of the text", () => download(file.name, file)));
});

addEventListener("unhandledrejection", (event) => {
  const isCancelled = event.reason?.name === "AbortError";
  if (!isCancelled && event.reason?.status !== 0) notify(event.reason?.message ?? String(event.reason));
  if (isCancelled || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", navigate);
setInterval(() => get("alive"), HEARTBEAT_MILLISECONDS);
navigate();
