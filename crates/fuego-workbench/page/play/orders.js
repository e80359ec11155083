// What a person can do now: picking stands, weighing their offers, and giving the order. The server says what is legal, and why not.

import { button, h, labelled, notify, select, show, svg, toggle } from "../dom.js";
import { bearing, distance } from "../map/shapes.js";
import { COMPASS } from "../viewer/board.js";

/** @import { Point } from "../map/view.js" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {{
 *   kind: string, text: string, notes: string[], is_legal: boolean, at: Point | null, is_dot: boolean, actors: number[],
 *   target: number | null, watchers: number[], facing: string | null,
 * }} Offer
 */

/** In inches: how near a click must be to a stand. */
const STAND_REACH = 0.8;
/** A list that is longer than this is folded away. */
const MOST_UNFOLDED = 6;

export class Orders {
  /** @type {number[]} */
  picked = [];
  /** @type {Offer[]} */
  offers = [];
  /** The offer that he is looking at, and one that waits only for its facing. @type {Offer | null} */
  #weighed = null;
  /** @type {Offer | null} */
  #turning = null;
  #dotKind = "";
  /** @type {{offer: Offer, reason: string} | null} */
  #hint = null;
  /** @type {number[]} */
  #lay = [];
  #asking = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const { element } = table.stage.view;
    let pressed = /** @type {PointerEvent | null} */ (null), isDrag = false;
    element.addEventListener("pointerdown", (event) => { [pressed, isDrag] = [event, false]; });
    element.addEventListener("pointermove", (event) => {
      const { view } = table.stage;
      if (!event.buttons || !pressed) return event.pointerType === "mouse" && this.#hover(view.pointOf(event));
      isDrag ||= view.isPinched || Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > 8;
      if (isDrag && !view.isPinched) view.pan(event.movementX, event.movementY);
    });
    element.addEventListener("click", (event) => isDrag || this.#click(table.stage.view.pointOf(event), event.shiftKey || event.ctrlKey));
    // A click on a friend picks it, so a move to its side needs another gesture.
    element.addEventListener("contextmenu", (event) => {
      const dot = this.#question && this.#dotNear(table.stage.view.pointOf(event));
      if (!dot) return;
      event.preventDefault();
      this.#take(dot);
    });
  }

  get #question() { return this.table.isBusy ? null : this.table.game.view.question; }

  get #dots() { return this.offers.filter(({ kind }) => kind === this.#dotKind); }

  /** A new decision starts with the stands that it is about, or else with those of the last action. @param {boolean} keepsPicked */
  begin(keepsPicked) {
    const { question, stands } = this.table.game.view, kept = this.picked.filter((stand) => keepsPicked && stands.some(({ number }) => number === stand));
    [this.#hint, this.#lay] = [null, question?.hand.map(() => question.factions[0][0]) ?? []];
    return this.pick(question?.picked.length ? question.picked : kept);
  }

  /** @param {number[]} picked */
  async pick(picked) {
    const asking = ++this.#asking;
    [this.picked, this.offers, this.#weighed, this.#turning] = [picked, [], null, null];
    const offers = /** @type {Offer[]} */ (this.table.game.view.question ? await this.table.ask("offers", { picked }) : []);
    if (asking !== this.#asking) return;
    [this.offers, this.#dotKind] = [offers, offers.find(({ is_dot }) => is_dot)?.kind ?? ""];
    this.table.refresh();
  }

  /** @param {Offer} offer @param {string} [facing] */
  #take(offer, facing) {
    if (!offer.is_legal) return notify(offer.notes[0]);
    if (!offer.facing || facing) return this.table.give({ take: { picked: this.picked, offer: this.offers.indexOf(offer), facing } });
    this.#turning = this.#weighed = offer;
    this.table.refresh();
  }

  /** @param {Offer | null} offer */
  #weigh(offer) {
    if (offer === this.#weighed || this.#turning) return;
    this.#weighed = offer;
    this.table.refresh();
  }

  /** While stands are being placed, one that is down is only ground that others can share. @param {Point} point */
  #standAt(point) {
    if (this.#dotKind === "Place") return undefined;
    const { places, view } = this.table.stage, at = view.drawn(point);
    return [...places].filter(([, place]) => distance(place, at) < STAND_REACH).sort((a, b) => distance(a[1], at) - distance(b[1], at))[0]?.[0];
  }

  /** An enemy stands for the likeliest attack on it, and the ground for the nearest dot. @param {Point} point */
  #offerAt(point) {
    const stand = this.#standAt(point), attacks = this.offers.filter(({ target }) => target === stand);
    if (attacks.length) return attacks.findLast(({ is_legal, kind }) => is_legal && kind === "Fire") ?? attacks.find(({ is_legal }) => is_legal) ?? attacks[0];
    return stand === undefined ? this.#dotNear(point) : null;
  }

  /** @param {Point} point */
  #dotNear(point) {
    const reach = Math.max(1.5, 14 * this.table.stage.view.pixel), gap = (/** @type {Offer} */ { at }) => distance(at ?? [], point);
    return this.#dots.filter((dot) => gap(dot) < reach).sort((a, b) => gap(a) - gap(b))[0] ?? null;
  }

  /** @param {Point} point */
  #hover(point) { if (this.#question) this.#weigh(this.#offerAt(point)); }

  /** A click on a picked stand takes in its group, and a second lets go. @param {number} stand @param {boolean} adds */
  #pickStand(stand, adds) {
    const { picked } = this, group = this.table.game.view.stands.find(({ number }) => number === stand)?.group ?? [];
    if (adds) return this.pick(picked.includes(stand) ? picked.filter((other) => other !== stand) : [...picked, stand]);
    return this.pick(String(picked) !== String([stand]) ? [stand] : group.length > 1 ? group : []);
  }

  /** By touch there is no hovering, so the first tap weighs an offer and the second takes it. @param {Point} point @param {boolean} adds */
  async #click(point, adds) {
    const stand = this.#standAt(point), offer = this.#offerAt(point), turning = this.#turning;
    if (!this.#question) return;
    if (turning) return this.#take(turning, COMPASS[Math.round(bearing(turning.at ?? point, point) / 22.5 + 16) % 16]);
    if (stand !== undefined && this.table.game.view.stands.some(({ number }) => number === stand)) return this.#pickStand(stand, adds);
    if (offer) return offer === this.#weighed ? this.#take(offer) : this.#weigh(offer);
    const rule = await this.table.ask("bar", { picked: this.picked, at: point });
    notify(rule ? `${rule}.` : this.picked.length || this.#dots.length ? "Pick one of the dots, or a choice from the list." : "Pick one of your stands first.");
  }

  async hint() {
    this.#hint = await this.table.ask("hint");
    await this.pick(this.#hint?.offer.actors ?? []);
  }

  draw() {
    const { view, places, over } = this.table.stage, weighed = this.#weighed ?? this.#hint?.offer, r = Math.max(0.22, 4 * view.pixel);
    if (!this.#question) return show(over);
    const ring = (/** @type {number[] | undefined} */ at, /** @type {string} */ name, radius = 1.05) => at && svg("circle", { "class": name, cx: at[0], cy: at[1], r: radius });
    const dots = (/** @type {boolean} */ isWatched) => this.#dots.filter(({ watchers }) => watchers.length > 0 === isWatched).map(({ at }) => `M${view.drawn(at ?? [])}h0`).join("");
    const aim = weighed?.at ? view.drawn(weighed.at) : undefined, line = (/** @type {number[]} */ stands) => stands.map((stand) => (aim && places.has(stand) ? `M${places.get(stand)}L${aim}` : "")).join("");
    const targets = new Set(this.offers.filter(({ is_legal }) => is_legal).map(({ target }) => target));
    show(over,
      svg("path", { "class": "dots", d: dots(false), "stroke-width": 2 * r }), svg("path", { "class": "dots watched", d: dots(true), "stroke-width": 2 * r }),
      svg("path", { "class": "intent", d: line(weighed?.actors ?? []) }), svg("path", { "class": "watching", d: line(weighed?.watchers ?? []) }),
      this.picked.map((stand) => ring(places.get(stand), "picked")), [...targets].map((stand) => ring(places.get(stand ?? -1), "aimed")), ring(aim, "weighed", this.#turning ? 3 : 0.7));
  }

  /** @param {Offer} offer */
  #offerButton(offer) {
    const weigh = () => this.#weigh(offer);
    return button([h("b", {}, offer.text), offer.notes.map((note) => h("span.aside", {}, note))], () => this.#take(offer), { className: "offer", "aria-disabled": !offer.is_legal, "data-kind": offer.kind, onpointerenter: weigh, onfocus: weigh });
  }

  #dotList() {
    const kinds = [...new Set(this.offers.filter(({ is_dot }) => is_dot).map(({ kind }) => kind))], dots = this.#dots, weighed = this.#weighed;
    const showKind = (/** @type {string} */ kind) => {
      [this.#dotKind, this.#weighed] = [kind, null];
      this.table.refresh();
    };
    const options = [["-1", "on the map, or from this list"], ...dots.map(({ text, watchers }, index) => [String(index), text.replace(/^.* (to|at) /, "") + (watchers.length ? ", seen" : "")])];
    return kinds.length > 0 && h("div", {}, kinds.length > 1 && h("div.group", {}, kinds.map((kind) => toggle(kind, kind === this.#dotKind, () => showKind(kind)))),
      h("div.row", {}, labelled(`${this.#dotKind}: pick a dot`, select(options, String(weighed ? dots.indexOf(weighed) : -1), (index) => this.#weigh(dots[+index] ?? null))),
        button("Go", () => weighed && this.#take(weighed), { disabled: !weighed?.is_dot })));
  }

  #lists() {
    const listed = this.offers.filter(({ is_dot, kind }) => !is_dot && kind !== "Pass"), legal = listed.filter(({ is_legal }) => is_legal), illegal = listed.filter(({ is_legal }) => !is_legal);
    const fold = (/** @type {string} */ title, /** @type {Offer[]} */ offers) => h("details", { id: `offers-${title}` }, h("summary", {}, `${title} (${offers.length})`), offers.map((offer) => this.#offerButton(offer)));
    const ofKind = (/** @type {string} */ kind) => {
      const offers = legal.filter((offer) => offer.kind === kind);
      return offers.length > (kind === "Recon" ? 1 : kind.startsWith("Recon") ? 0 : MOST_UNFOLDED) && kind !== "Other" ? fold(kind, offers) : offers.map((offer) => this.#offerButton(offer));
    };
    return [[...new Set(legal.map(({ kind }) => kind))].sort((a, b) => +a.startsWith("Recon") - +b.startsWith("Recon")).map(ofKind), illegal.length > 0 && fold("Not allowed, and why", illegal)];
  }

  /** What the offer under the pointer would do, for the line under the map. */
  caption() {
    const offer = this.#question && this.#weighed;
    if (this.#turning && offer) return "Click on the map the way that it is to face.";
    return offer ? [h("b", {}, `${offer.text}. `), offer.notes.join(" ")] : this.#question && this.#dotKind === "Move" ? "A known enemy could fire on a move to a red dot, and only a hidden one on a green. Right-click to join a friend."
      : this.#question?.is_action && !this.picked.length ? "Click a stand to pick it, and again to pick those that are with it." : "";
  }

  panel() {
    const question = this.#question, { stands, script } = this.table.game.view, turning = this.#turning, hint = this.#hint, pass = this.offers.find(({ kind }) => kind === "Pass");
    if (!question) return [];
    if (turning) {
      return [h("p", {}, h("b", {}, `${turning.text}. Which way does it face?`)),
        h("div.ways", {}, COMPASS.map((way) => button(way, () => this.#take(turning, way), { className: way === turning.facing ? "primary" : "" }))), button("Back", () => this.pick(this.picked))];
    }
    const factions = question.factions.map(([number, name, leaning]) => [String(number), `${name} (leans ${leaning < 0 ? `${-leaning} away` : `${leaning} your way`})`]);
    const card = (/** @type {number} */ worth, /** @type {number} */ index) => labelled(`Card ${index + 1}, worth ${worth}`, select(factions, String(this.#lay[index]), (faction) => { this.#lay[index] = +faction; }));
    const chip = (/** @type {typeof stands[0]} */ { number, notes }) => button([script.stands[number].name, notes && !question.picked.length && h("span.aside", {}, ` ${notes}`)], () => this.#pickStand(number, !question.picked.length), { "aria-pressed": this.picked.includes(number) });
    const choosable = question.picked.length ? stands.filter(({ notes }) => notes.includes("off the table")) : stands;
    return [
      h("div.row", {}, h("p.grow.question", {}, question.text), pass && button(pass.text, () => this.#take(pass), { "data-kind": "Pass" })),
      h("div", {}, hint && h("div.advice", { role: "status" }, h("p", {}, h("b", {}, `${hint.offer.text}. `), hint.reason, " ", hint.offer.notes.join(" ")), button("Do that", () => this.table.give({ "hand-over": "decision" })))),
      question.hand.length > 0 ? [question.hand.map(card), button("Lay the cards", () => this.table.give({ lay: this.#lay }), { className: "primary" })]
        : h("div.stands", { role: "group", "aria-label": "Your stands" }, question.takes_stands && choosable.map(chip)),
      h("div.offers", {}, this.#dotList(), this.#lists()),
    ];
  }
}
