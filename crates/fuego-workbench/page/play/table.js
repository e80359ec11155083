// The screen of a game. It has only what the server has sent for one side, and every order names the turn that it was given in.

import { isConflict, post } from "../api.js";
import { button, checkbox, dialog, fromServer, h, labelled, linkTo, select, show } from "../dom.js";
import { zoomButtons } from "../map/toolbar.js";
import { Orders } from "./orders.js";
import { Review } from "./review.js";
import { PACES, Stage } from "./stage.js";

/**
 * @typedef {{text: string, picked: number[], takes_stands: boolean, is_action: boolean, hand: number[], factions: [number, string, number][]}} Question
 * @typedef {{
 *   title: string, scenario_id: string, side: number, players: (string | null)[], turn: number, is_over: boolean, is_practice: boolean,
 *   reacts_unasked: boolean, can_take_back: boolean, briefing: string, map: string,
 *   view: {
 *     script: import("../viewer/scenes.js").Game, question: Question | null, waits_for: number | null, has_secrets: boolean,
 *     stands: {number: number, notes: string, group: number[]}[], status: string[],
 *   },
 * }} Shown
 */

export class Table {
  stage = new Stage();
  /** An order is on its way, or what came of it is still being shown. */
  isBusy = true;
  #header = h("header.bar");
  #caption = h("div.hint");
  #panel = h("div.panel");
  #curtain = h("div.curtain", { hidden: true });
  #isShowing = false;
  /** For each side, the scenes that it has been shown. */
  #seen = [Infinity, Infinity];
  #wasAction = false;
  #hasClosedIn = false;

  /** @param {string} name @param {string | null} from The scenario that he came from. @param {Shown} game @param {AbortSignal} signal */
  constructor(name, from, game, signal) {
    this.name = name;
    this.from = from;
    this.game = game;
    this.signal = signal;
    this.orders = new Orders(this);
    this.review = new Review(this);
    const { stage } = this, board = h("div.board", {}, h("div.toolbar", {}, stage.status, zoomButtons(stage.view)), stage.view.element, this.#caption);
    this.element = h("div.editor.game", {}, this.#header, this.#curtain, h("main", {}, board), h("aside", {}, this.#panel, stage.dice, stage.commentary));
    stage.view.onzoom = () => this.orders.draw();
  }

  /** If another tab has played on, this one catches up. @param {string} route @param {object} [particulars] */
  async ask(route, particulars) {
    try {
      return await post(`game/${route}`, { game: this.name, side: this.game.side, turn: this.game.turn, ...particulars }, this.signal);
    } catch (error) {
      if (isConflict(error)) this.present(await post("game/view", { game: this.name }), true);
      throw error;
    }
  }

  /** @param {unknown} order */
  async give(order) {
    if (this.isBusy) return;
    const before = this.game;
    this.isBusy = true;
    this.refresh();
    try {
      await this.present(await this.ask("order", { order }), false);
    } finally {
      if (this.game === before) this.isBusy = false;
      this.refresh();
    }
  }

  /** Two people at one screen look away for each other. @param {number} side */
  #handScreenTo(side) {
    const name = this.game.view.script.sides[side];
    return new Promise((resolve) => {
      const ready = button(`I am playing ${name}`, () => {
        this.#curtain.hidden = true;
        resolve(null);
      }, { className: "primary" });
      show(this.#curtain, h("h2", {}, `Hand the screen to the player of ${name}`), ready);
      this.#curtain.hidden = false;
      this.#curtain.querySelector("button")?.focus();
    });
  }

  /** @param {Shown} game @param {boolean} isArrival The page has just come to this game, and cannot tell who is looking. @returns {Promise<void>} */
  async present(game, isArrival) {
    const { stage, signal } = this, { side, view, is_over } = (this.game = game), isWatched = !game.players.includes(null);
    this.isBusy = true;
    if (isArrival && view.has_secrets && !is_over && game.players.every((player) => player === null)) await this.#handScreenTo(side);
    stage.load(game.map, view.script, is_over ? null : side);
    this.#isShowing = true;
    this.refresh();
    await stage.run(this.#seen[side], signal);
    // A scene that has an action is over, unless a reaction to it is being asked for.
    [this.#isShowing, this.#seen[side]] = [false, stage.scenes.length - (view.question?.is_action ? 0 : 1)];
    if (view.waits_for !== null) {
      if (view.has_secrets) await this.#handScreenTo(view.waits_for);
      return this.present(await this.ask("view", { side: view.waits_for }), false);
    }
    if (isWatched) stage.show(0);
    // An ambush is fought in one corner of the table.
    else if (!this.#hasClosedIn && view.question?.is_action && view.script.events.some(({ event }) => event === "ambush")) {
      stage.view.closeIn([...stage.places.values()]);
      this.#hasClosedIn = true;
    }
    await this.orders.begin(this.#wasAction && view.question?.is_action === true);
    [this.isBusy, this.#wasAction] = [false, view.question?.is_action === true];
    this.refresh();
    if (is_over) this.review.load();
  }

  #bar() {
    const { game, isBusy: disabled, from } = this, { sides } = game.view.script, opponent = game.players[1 - game.side];
    const who = game.players[game.side] ? `${game.players[0]} plays both sides` : `${this.name} · you are ${sides[game.side]}${opponent ? `, against ${opponent}` : ""}`;
    return [
      h("a.home", { href: "#" }, "Fuego"),
      h("h1.grow", {}, game.title, h("span.aside", {}, who, game.is_practice && h("span.badge", {}, "practice"))),
      button("Briefing", () => dialog("Briefing", h("div", {}, fromServer(game.briefing)), [])),
      !game.is_over && [
        button("Hint", () => this.orders.hint(), { disabled }),
        button("Take back", () => this.give("take-back"), { disabled: disabled || !game.can_take_back, title: "The game then counts as practice" }),
      ],
      from && h("a", { href: linkTo({ scenario: from }) }, "Back to the scenario"),
    ];
  }

  #habits() {
    const { game, stage, isBusy: disabled } = this, isSetUp = !stage.scenes.at(-1)?.state.initiative;
    const handOver = (/** @type {string} */ label, /** @type {string} */ span, title = "") => button(label, () => this.give({ "hand-over": span }), { disabled, title });
    const setReactions = (/** @type {boolean} */ isOn) => (disabled ? this.refresh() : this.give({ "react-unasked": game.reacts_unasked = isOn }));
    const setPace = (/** @type {string} */ pace) => localStorage.setItem("pace", stage.pace = pace);
    return h("div.habits", { id: "habits" },
      !game.is_over && [
        h("p.aside", {}, game.view.status.join(" ")),
        h("div.row", { role: "group", "aria-label": "Hand over to the program" }, h("span.aside", {}, "Let the program play"),
          handOver("This decision", "decision"), handOver(isSetUp ? "The set-up" : "This initiative", "initiative"), handOver("The rest", "game", "The game then counts as practice")),
      ],
      h("div.row", {}, labelled("Pace", select(PACES, stage.pace, setPace)), !game.is_over && checkbox("My reactive fire is automatic", game.reacts_unasked, setReactions)));
  }

  refresh() {
    const { game, orders, isBusy } = this, waiting = h("div.row", {}, h("p.grow.question", {}, this.#isShowing ? "Watch the table." : "Playing…"), this.#isShowing && button("Skip", () => this.stage.skip()));
    Object.assign(this.element.dataset, { busy: isBusy, turn: game.turn, over: game.is_over });
    show(this.#header, this.#bar());
    show(this.#caption, h("span.grow", { "aria-live": "polite" }, orders.caption()));
    show(this.#panel, h("div.decision", {}, isBusy ? waiting : game.is_over ? this.review.panel() : orders.panel()), this.#habits());
    orders.draw();
    // The button that he pressed may have gone, and the keyboard should go on from the new question.
    if (!isBusy && document.activeElement === document.body) /** @type {HTMLElement | null} */ (this.#panel.querySelector(".stands button, .offers :is(select, button)"))?.focus({ preventScroll: true });
  }
}

/** @param {string} name @param {string | null} from @param {AbortSignal} signal @returns {Promise<import("../main.js").Screen>} */
export async function openTable(name, from, signal) {
  const game = await post("game/view", { game: name }), table = new Table(name, from, game, signal);
  table.present(game, true);
  return { element: table.element, title: game.title };
}
