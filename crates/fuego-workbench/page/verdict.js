// The verdict that is always in view. An edit takes its figure away at once, and starts another run.

import { ask, get, library } from "./api.js";
import { h, labelled, percent, select, show, svg } from "./dom.js";
import { recordOn } from "./play/record.js";

/** @import { Estimate } from "./api.js" */
/** @import { Answer } from "./panels/questions.js" */
/** @import { Scenario } from "./scenario.js" */

/** While he types, a run waits for a pause this long. */
const PAUSE_MILLISECONDS = 200;
const FAIR_BAND = [45, 55];
const SOUND_PLAYERS = library.players.filter(([, about]) => about.startsWith("Sound")).map(([name]) => name);
const WORDS = /** @type {Record<string, string>} */ ({ fair: "Fair", unbalanced: "Unbalanced", undecided: "On the edge of fair", drawish: "Even, but drawish" });

/** The first side's share is on the left. @param {Estimate | undefined} score */
function gauge(score) {
  const [low, high] = FAIR_BAND;
  return svg("svg", { "class": "gauge", viewBox: "0 0 100 14", preserveAspectRatio: "none", "aria-hidden": true },
    svg("rect", { "class": score ? "side-1" : "blank", y: 3, width: 100, height: 8 }),
    svg("rect", { "class": "side-0", y: 3, width: 100 * (score?.value ?? 0), height: 8 }),
    svg("rect", { "class": "doubt", x: 100 * (score?.low ?? 0), y: 3, width: score ? 100 * (score.high - score.low) : 0, height: 8 }),
    svg("rect", { "class": "band", x: low, y: 0.5, width: high - low, height: 13 }));
}

export class Verdict {
  element = h("section.verdict", { "aria-label": "Verdict" });
  players = "standard";
  /** That of the text as it is now. @type {Answer | null} */
  answer = null;
  /** @type {[string, Estimate][]} */
  #scores = [];
  #games = 0;
  #failure = "";
  /** @type {import("./play/record.js").SavedGame[]} */
  #played = [];
  #run = new AbortController();
  onanswer = () => {};

  /** @param {Scenario} scenario @param {AbortSignal} signal */
  constructor(scenario, signal) {
    this.scenario = scenario;
    scenario.on("text", () => this.#start(scenario.isBeingTyped ? PAUSE_MILLISECONDS : 0), signal);
    ["edit", "read"].forEach((type) => scenario.on(type, () => this.#show(), signal));
    signal.addEventListener("abort", () => this.#run.abort());
    this.#start(0);
    get("games").then((games) => {
      this.#played = games;
      this.#show();
    });
  }

  /** @param {number} delay */
  async #start(delay) {
    this.#run.abort();
    const { signal } = (this.#run = new AbortController());
    [this.answer, this.#scores, this.#games, this.#failure] = [null, [], 0, ""];
    this.#show();
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      this.answer = await ask({ ...this.scenario.current, question: "run", players: this.playersAsked }, ({ estimates }) => {
        if (estimates) [this.#scores, this.#games] = [estimates.scores, estimates.games];
        this.#show();
      }, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#failure = /** @type {Error} */ (error).message;
    }
    this.#show();
    this.onanswer();
  }

  get playersAsked() { return this.players === "standard" ? null : this.players; }

  #headline() {
    if (this.#failure) return "No verdict";
    if (this.answer) return WORDS[this.answer.verdict ?? ""];
    return this.#games ? "Still playing…" : "Playing…";
  }

  #show() {
    const { scenario, answer } = this, pairs = this.#scores.filter((_, index) => index % 2 === 0), isCurrent = !scenario.isWaiting;
    const figure = (/** @type {number} */ index) => this.#scores[index] && h(`span.side-${index % 2}`, {}, `${this.#scores[index][0]} `, h("b", {}, percent(this.#scores[index][1].value)));
    const margin = Math.max(...pairs.map(([, { low, high }]) => 50 * (high - low)));
    const basis = pairs.length ? `± ${Math.ceil(margin)} after ${this.#games.toLocaleString("en")} games. The box marks what is fair.` : "";
    const players = select(SOUND_PLAYERS, this.players, (name) => {
      this.players = name;
      this.#start(0);
    });
    const state = !isCurrent ? "waiting" : this.#failure ? "failed" : answer ? "final" : this.#games ? "interim" : "waiting";
    Object.assign(this.element.dataset, { state, verdict: answer?.verdict ?? "", checksum: answer?.checksum ?? "" });
    show(this.element,
      h("div.row", {}, h("h2.grow", { "aria-live": answer ? "polite" : "off" }, isCurrent ? this.#headline() : "Playing…"), scenario.keys?.kind === "battle" && labelled("Players", players)),
      h("div.figures", {}, (pairs.length ? pairs : [[]]).map(([, score], pair) => [h("div.scores", {}, figure(2 * pair), figure(2 * pair + 1)), gauge(score)])),
      h("p.aside.basis", {}, this.#failure ? (scenario.reading.loads ? this.#failure : "Mend the errors under the map, and it will be played.") : basis),
      answer?.warnings.slice(0, 2).map((warning) => h("p.aside.caution", {}, `Take care: ${warning}.`)),
      recordOn(scenario.stem, this.#played).map((line) => h("p.aside", {}, line)));
  }
}
