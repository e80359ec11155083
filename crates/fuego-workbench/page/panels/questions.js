// The questions: each with its progress, a way to cancel it, and edits that can be made with one click.

import { address, ask, library, post } from "../api.js";
import { button, checkbox, dialog, h, labelled, linkTo, notify, select } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Scenario } from "../scenario.js" */
/** @typedef {{words: string, figure: string, change: string}} Suggestion */
/** @typedef {{id: number, conclusion: string, details: string[], warnings: string[], verdict: string | null, tables: string[], suggestions: Suggestion[], checksum: string}} Answer */
/** @typedef {{text: string, run: AbortController, stage?: string, played?: number, expected?: number, answer?: Answer, failure?: string}} Inquiry */

/** The points either way to which a rough answer is given. */
const ROUGH = 0.03;

/** @param {Answer} answer */
function downloads({ id, tables }) {
  const file = (/** @type {string} */ name) => address(`results/${id}/${name}`);
  const link = (/** @type {string} */ name, /** @type {string} */ label) => h("a", { href: file(name), download: name, "aria-label": `Download ${name}` }, label);
  const report = () => dialog("Report", [h("div.row", {}, link("report.html", "Download")), h("iframe", { src: file("report.html"), title: "The report" })], [], "page");
  const listTables = () => dialog("Tables", h("ul.rules", {}, tables.map((name) => h("li.row", {}, h("span.grow", {}, name), link(`${name}.csv`, "CSV"), link(`${name}.parquet`, "Parquet")))), []);
  return h("div.row", {}, button("Report, with pictures", report), button("Tables", listTables));
}

export class Questions {
  /** @type {Map<string, Inquiry>} */
  #asked = new Map();
  /** @type {Set<string>} */
  #locks = new Set();
  #isRough = false;
  #worthOf = "forces";
  #change = "";
  #watched = 0;

  /** @param {Scenario} scenario @param {import("../verdict.js").Verdict} verdict @param {() => void} refresh @param {AbortSignal} signal */
  constructor(scenario, verdict, refresh, signal) {
    this.scenario = scenario;
    this.verdict = verdict;
    this.refresh = verdict.onanswer = refresh;
    signal.addEventListener("abort", () => this.#asked.forEach(({ run }) => run.abort()));
  }

  /** @param {string} question @param {object} particulars */
  async #ask(question, particulars) {
    await this.scenario.settle();
    const inquiry = /** @type {Inquiry} */ ({ text: this.scenario.text, run: new AbortController(), stage: "starting" });
    this.#asked.get(question)?.run.abort();
    this.#asked.set(question, inquiry);
    this.refresh();
    try {
      const body = { ...this.scenario.current, question, players: this.verdict.playersAsked, precision: this.#isRough ? ROUGH : null, ...particulars };
      inquiry.answer = await ask(body, (news) => {
        Object.assign(inquiry, news.stage && { played: 0 }, news);
        this.refresh();
      }, inquiry.run.signal);
    } catch (error) {
      inquiry.failure = inquiry.run.signal.aborted ? "It was cancelled." : /** @type {Error} */ (error).message;
    }
    this.refresh();
  }

  /** @param {Suggestion} suggestion */
  async #apply({ change }) {
    await this.scenario.rewrite("apply", () => ({ change }));
    notify("The edit is made. Undo takes it back.");
  }

  /** @param {Answer} answer @param {boolean} isStale @param {string} verb */
  #answer(answer, isStale, verb) {
    const { conclusion, suggestions, warnings, details } = answer, lines = conclusion.split("\n");
    // The indented lines of a conclusion say again what its suggestions do.
    const lastLead = lines.findLastIndex((line) => !line.startsWith(" ")), isRepeat = (/** @type {number} */ index) => suggestions.length > 0 && lines[index].startsWith(" ") && (lastLead === 0 || index < lastLead);
    const [lead, ...rest] = lines.filter((_, index) => verb === "Keep" || !isRepeat(index));
    return h(isStale ? "div.answer.stale" : "div.answer", {},
      h("p.caution", { hidden: !isStale }, "This answer is for an earlier version of the scenario. Ask again."),
      h("p", {}, h("b", {}, lead)),
      h("ol.suggestions", {}, suggestions.map((each) => h("li", {}, h("div.row", {}, h("span.grow", { title: each.change }, each.words, " ", h("span.aside", {}, each.figure)), button(verb, () => this.#apply(each), { disabled: isStale }))))),
      rest.map((line) => h("p", {}, line.trim())),
      warnings.map((warning) => h("p.caution", {}, `Take care: ${warning}.`)),
      h("details", {}, h("summary", {}, "The figures"), h("pre", {}, details.join("\n\n"))),
      downloads(answer));
  }

  /** @param {string} question @param {string[]} words Its title, what it does, and what its suggestions' buttons say. @param {Child} [form] @param {() => object} [particulars] */
  #card(question, [title, about, verb = ""], form, particulars = () => ({})) {
    const inquiry = this.#asked.get(question), isRunning = inquiry && !inquiry.answer && !inquiry.failure;
    const start = button("Ask", () => this.#ask(question, particulars()), { "aria-label": `Ask: ${title}`, disabled: !this.scenario.reading.loads });
    return h("section.question", { "aria-label": title },
      h("div.row", {}, h("div.grow", {}, h("h3", {}, title), h("p.aside", {}, about)), isRunning ? button("Cancel", () => inquiry.run.abort(), { "aria-label": `Cancel: ${title}` }) : start),
      h("div", {}, form),
      isRunning && labelled(`${inquiry.stage}: ${(inquiry.played ?? 0).toLocaleString("en")} games`, h("progress", { max: inquiry.expected || 1, value: inquiry.played ?? 0 })),
      inquiry?.failure && h("p.error.prose", { role: "alert" }, inquiry.failure),
      inquiry?.answer && this.#answer(inquiry.answer, inquiry.text !== this.scenario.text, verb));
  }

  /** Each is what he would call it, and the keys that it locks. */
  #lockable() {
    const { sides, keys } = this.scenario, isBattle = keys?.kind === "battle";
    const locks = [["Both forces", ...sides.flatMap((side) => ["force", "morale", ...(isBattle ? ["command"] : [])].map((key) => `side.${side}.${key}`))]];
    if (!isBattle) return locks;
    return [...locks, ["The map", "table"], ...(keys.ambush ? [] : [["The set-up", ...sides.map((side) => `side.${side}.deploy`)]]), ...["clock", "victory"].filter((key) => keys[key]).map((key) => [`The ${key}`, key])];
  }

  async #watch() {
    const { scenario, verdict: { players } } = this;
    await scenario.settle();
    const game = await post("game/start", { ...scenario.current, players: [players, players], seed: 0, game: this.#watched });
    location.hash = linkTo({ game, from: scenario.name });
  }

  panel() {
    const lock = (/** @type {string[]} */ [label]) => checkbox(label, this.#locks.has(label), (isOn) => (isOn ? this.#locks.add(label) : this.#locks.delete(label)));
    const locked = () => ({ lock: this.#lockable().filter(([label]) => this.#locks.has(label)).flatMap(([, ...keys]) => keys) });
    const changes = [...this.scenario.sides.flatMap((side) => ["morale=veteran", "morale=green", "adjust.stands.rifle=1"].map((change) => `side.${side}.${change}`)), ...library.house_rules.map(([name]) => name)];
    const change = h("input", { type: "text", list: "changes", value: this.#change, placeholder: changes[0], oninput: (/** @type {any} */ event) => { this.#change = event.target.value; } });
    const number = h("input", { type: "number", min: 0, value: this.#watched, oninput: (/** @type {any} */ event) => { this.#watched = Math.max(0, Math.floor(+event.target.value)); } });
    return [
      checkbox("Rough answers, which come several times sooner", this.#isRough, (isOn) => { this.#isRough = isOn; }),
      this.#card("explain", ["Why", "Finds what tilts the game, by taking each cause away.", "Take away"]),
      this.#card("audit", ["How sure", "Tries other players, and other readings of the rules that we assume."]),
      this.#card("balance", ["Make it fair", "Looks for small edits that even the game.", "Apply"], h("fieldset.several", {}, h("legend", {}, "Leave alone"), this.#lockable().map(lock)), locked),
      this.#card("worth", ["Worth", "Measures what each thing does for its side."],
        labelled("Of", select([["forces", "stands, morale and traits"], ["terrain", "the features of the map"]], this.#worthOf, (of) => { this.#worthOf = of; })), () => ({ terrain: this.#worthOf === "terrain" })),
      this.#card("compare", ["Compare", "Plays the same games with and without a change.", "Keep"],
        [labelled("A house rule, or KEY=VALUE", change), h("datalist", { id: "changes" }, changes.map((value) => h("option", { value })))], () => ({ with: [this.#change.trim() || changes[0]] })),
      h("section.question", { "aria-label": "The verdict's games" }, h("h3", {}, "The verdict's games"),
        this.scenario.keys?.kind === "battle" && h("div.row", {}, labelled("Number of the game", number), button("Watch a game", () => this.#watch(), { disabled: !this.scenario.reading.loads })),
        this.verdict.answer ? downloads(this.verdict.answer) : h("p.aside", {}, "Its report will be here when the verdict is final.")),
    ];
  }
}
