// What is laid over the map: where the games go, and what can be seen from a point. An edit takes both away until they are worked out again.

import { ask, post } from "../api.js";
import { fromServer, svg } from "../dom.js";

/** @import { Scenario } from "../scenario.js" */
/** @import { MapView, Point } from "./view.js" */

const PAUSE_MILLISECONDS = 400;

export class Overlays {
  #tracks = svg("g", { "class": "tracks" });
  #sight = svg("g", { "class": "sight" });
  element = svg("g", {}, this.#sight, this.#tracks);
  /** The kinds of track. @type {Set<string>} */
  shown = new Set();
  /** The drawing of each kind, for the text as it is. @type {Record<string, string> | null} */
  #layers = null;
  /** @type {Point | null} */
  #eye = null;
  #survey = new AbortController();
  #look = new AbortController();

  /** @param {Scenario} scenario @param {MapView} view @param {() => void} update @param {AbortSignal} signal */
  constructor(scenario, view, update, signal) {
    this.scenario = scenario;
    this.view = view;
    this.update = update;
    signal.addEventListener("abort", () => this.#survey.abort());
    scenario.on("text", () => {
      this.#layers = null;
      this.#show();
      this.lookFrom(this.#eye);
    }, signal);
  }

  get status() {
    if (!this.shown.size) return "";
    if (!this.#layers) return this.scenario.reading.loads ? "Watching games…" : "The overlays need a scenario with no errors.";
    return this.#tracks.querySelector("path, circle") ? "Each side's marks have its colour, and the commoner are larger. A black ring is where movers are stopped." : "Nothing of the kind happened in the games that were watched.";
  }

  /** @param {string} kind */
  turn(kind) {
    if (!this.shown.delete(kind)) this.shown.add(kind);
    return this.#show();
  }

  async #show() {
    this.#survey.abort();
    const { signal } = (this.#survey = new AbortController()), layers = this.#layers, kinds = [...this.shown].flatMap((kind) => (kind === "route" ? [kind, "stall"] : [kind]));
    if (!layers && !kinds.length && !this.#tracks.hasChildNodes()) return this.update();
    this.#tracks.replaceChildren(...fromServer(`<svg>${kinds.map((kind) => layers?.[kind] ?? "").join("")}</svg>`).firstElementChild?.children ?? []);
    this.update();
    if (layers || !kinds.length) return;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    this.#layers = await ask({ ...this.scenario.current, question: "survey" }, () => {}, signal).catch(() => null);
    if (this.#layers) this.#show();
  }

  /** @param {Point | null} from */
  async lookFrom(from) {
    this.#look.abort();
    const { signal } = (this.#look = new AbortController()), { view } = this;
    this.#eye = from;
    this.#sight.replaceChildren();
    if (!from) return;
    const sight = /** @type {{from: Point, seen: Point[], sectors: Point[][], spacing: number}} */ (await post("sight", { ...this.scenario.current, from }, signal));
    const [[cx, cy], [width, height]] = [view.drawn(sight.from), view.size], lit = sight.seen.map((point) => `M${view.drawn(point)}h0`).join("");
    this.#sight.replaceChildren(
      svg("mask", { id: "unseen" }, svg("rect", { width, height, fill: "#fff" }), svg("path", { d: lit, stroke: "#000", "stroke-width": 1.75 * sight.spacing, "stroke-linecap": "round" }),
        sight.sectors.map((corners) => svg("polygon", { points: corners.map((corner) => view.drawn(corner)).join(" "), fill: "#000" }))),
      svg("rect", { width, height, fill: "#1b2438", opacity: 0.55, mask: "url(#unseen)" }),
      svg("circle", { "class": "handle", cx, cy, r: 7 * view.pixel }));
  }
}
