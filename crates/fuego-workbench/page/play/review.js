// A finished game: how the chance of winning moved, what was luck, and ways to go on from any moment.

import { get, post } from "../api.js";
import { button, h, labelled, linkTo, percent, scoreText, svg } from "../dom.js";
import { askPlayers } from "./invitation.js";
import { recordOn } from "./record.js";

/** @import { Estimate } from "../api.js" */
/** @typedef {{moment: number, event: number, before: number, after: number, luck: number}} Swing Its chances are the first side's. */

/** @param {number} change */
const points = (change) => `${change < 0 ? "−" : "+"}${Math.abs(Math.round(100 * change))}`;

export class Review {
  /** @type {{actions: Swing[], turning_points: number[], luck: number, choices: number[]} | null} */
  #found = null;
  /** @type {string[]} */
  #record = [];
  /** What came of playing out each moment. @type {Map<number, string>} */
  #playedOut = new Map();
  #isPlaying = false;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  async load() {
    const { table } = this, { scenario_id, side, players, view } = table.game;
    this.#found = await table.ask("review");
    table.refresh();
    if (!players.includes(null)) return;
    const [games, scores] = await Promise.all([get("games"), table.ask("simulate")]);
    this.#record = [...recordOn(scenario_id, games), `When standard plays both sides, the score of ${view.script.sides[side]} is ${scoreText(scores[side])}.`];
    table.refresh();
  }

  /** @param {number} chance The first side's. */
  #own(chance) { return this.table.game.side ? 1 - chance : chance; }

  /** The scene in which an action is taken. @param {Swing} action */
  #sceneOf({ event }) { return this.table.stage.scenes.findLastIndex(({ firstEvent }) => firstEvent <= event); }

  /** The next action after the scene that is shown. A pass has no scene of its own. */
  get #next() {
    const { scenes, now } = this.table.stage;
    return this.#found?.actions.find(({ event }) => event > scenes[now].firstEvent);
  }

  /** @param {number} scene */
  #go(scene) {
    this.#isPlaying = false;
    this.table.stage.skip();
    this.table.stage.show(scene);
    this.table.refresh();
  }

  async #play() {
    const { stage, signal } = this.table;
    this.#isPlaying = !this.#isPlaying;
    for (let scene = stage.now + 1 < stage.scenes.length ? stage.now + 1 : 0; this.#isPlaying && !signal.aborted; scene++) {
      stage.show(scene);
      this.#isPlaying = scene + 1 < stage.scenes.length;
      this.table.refresh();
      await new Promise((resolve) => setTimeout(resolve, +stage.pace || 200));
    }
    this.table.refresh();
  }

  /** @param {Swing[]} actions @param {number[]} turns */
  #graph(actions, turns) {
    const [width, height] = [360, 120], x = (/** @type {number} */ index) => index * width / actions.length, y = (/** @type {number} */ chance) => height * (1 - this.#own(chance));
    const line = `M0 ${y(actions[0].before)}${actions.map(({ after }, index) => `L${x(index + 1)} ${y(after)}`).join("")}`, now = this.#next ? actions.indexOf(this.#next) : actions.length;
    const onclick = (/** @type {any} */ { offsetX, currentTarget }) => this.#go(this.#sceneOf(actions[Math.max(0, Math.min(actions.length - 1, Math.floor(((offsetX / currentTarget.clientWidth) * (width + 42) - 34) / width * actions.length)))]));
    return svg("svg", { "class": `graph side-${this.table.game.side}`, viewBox: `-34 -10 ${width + 42} ${height + 20}`, role: "img", "aria-label": "The chance of winning as the game went on", onclick },
      [0, 0.5, 1].map((chance) => [svg("path", { "class": "rule", d: `M0 ${height * (1 - chance)}h${width}` }), svg("text", { x: -4, y: height * (1 - chance) + 4, "text-anchor": "end" }, percent(chance))]),
      svg("path", { "class": "area", d: `${line}V${height / 2}H0z` }), svg("path", { "class": "curve", d: line }), svg("path", { "class": "cursor", d: `M${x(now)} 0v${height}` }),
      turns.map((index, number) => [svg("circle", { cx: x(index + 1), cy: y(actions[index].after), r: 7 }), svg("text", { "class": "number", x: x(index + 1), y: y(actions[index].after) + 3.5 }, number + 1)]));
  }

  /** @param {Swing} action */
  #turningPoint(action) {
    const { stage, game } = this.table, sign = game.side ? -1 : 1, first = this.#sceneOf(action), end = this.#found?.actions.find(({ event }) => event > action.event)?.event ?? Infinity;
    const lines = stage.scenes.filter((scene, index) => index >= first && scene.firstEvent < end).flatMap((scene) => scene.lines.map(({ text }) => text.trim())).filter((text) => !text.startsWith("Plan for"));
    const told = [lines[0], ...lines.slice(1).filter((text) => /is lost|suppressed|Result|now held|^Clock|^Passes/.test(text)).slice(0, 2)].join(" ");
    return h("li", {}, button([h("b", {}, `${percent(this.#own(action.before))} to ${percent(this.#own(action.after))}, of which luck ${points(sign * action.luck)}`), h("span.aside", {}, told)], () => this.#go(first), { className: "offer" }));
  }

  /** @param {number} moment */
  async #playOut(moment) {
    const { table } = this, { side, view } = table.game;
    this.#playedOut.set(moment, "Playing…");
    table.refresh();
    const { games, score } = /** @type {{games: number, score: Estimate}} */ (await table.ask("play-out", { moment }));
    const own = side ? { value: 1 - score.value, low: 1 - score.high, high: 1 - score.low } : score;
    this.#playedOut.set(moment, `From here the score of ${view.script.sides[side]} is ${scoreText(own)} in ${games.toLocaleString("en")} games.`);
    table.refresh();
  }

  /** @param {number} moment */
  async #playOn(moment) {
    const { table } = this, players = await askPlayers("Play on from here, for practice", table.game.view.script.sides);
    if (players) location.hash = linkTo({ game: await post("game/play-on", { game: table.name, moment, players }), ...(table.from && { from: table.from }) });
  }

  panel() {
    const { stage, game: { side, view: { script } } } = this.table, found = this.#found, moment = this.#next?.moment, sign = side ? -1 : 1;
    const result = stage.scenes.at(-1)?.lines.find(({ text }) => text.startsWith("Result"))?.text;
    const slide = (/** @type {any} */ event) => this.#go(event.target.valueAsNumber);
    return [
      h("p.question", {}, result),
      this.#record.map((line) => h("p", {}, line)),
      h("section", { "aria-label": "Review", id: "review" },
        h("h3", {}, `The chance of winning for ${script.sides[side]}`),
        found ? found.actions.length > 0 && this.#graph(found.actions, found.turning_points) : h("p.aside", {}, "Going over the game…"),
        labelled("Place in the game", h("input", { type: "range", min: 0, max: stage.scenes.length - 1, value: stage.now, oninput: slide })),
        h("div.row", {}, button("Back", () => this.#go(stage.now - 1)), button(this.#isPlaying ? "Pause" : "Watch", () => this.#play()), button("Step", () => this.#go(stage.now + 1))),
        h("div.row", {}, button("Play on from here", () => this.#playOn(moment ?? 0), { disabled: moment === undefined }), button("Play it out 1,000 times", () => this.#playOut(moment ?? 0), { disabled: moment === undefined })),
        h("p", { role: "status" }, this.#playedOut.get(moment ?? -1)),
        found && found.actions.length > 0 && [
          h("p", {}, `It began at ${percent(this.#own(found.actions[0].before))}. Luck moved it by ${points(sign * found.luck)} points, `,
            `the choices of ${script.sides[side]} by ${points(sign * found.choices[side])}, and those of ${script.sides[1 - side]} by ${points(sign * found.choices[1 - side])}.`),
          h("p.aside", {}, "The chance is the program's own estimate, so its mistakes count as choices too."),
          h("h3", {}, "Turning points"), h("ol.turns", {}, found.turning_points.map((index) => this.#turningPoint(found.actions[index]))),
        ]),
    ];
  }
}
