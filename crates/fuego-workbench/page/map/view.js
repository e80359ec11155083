// A map that can be zoomed and moved, by wheel, buttons or two fingers.

import { fromServer, h } from "../dom.js";

/** @typedef {number[]} Point Inches east and north. */

const ZOOMS = [1, 16];

export class MapView {
  /** The server's drawing, in which one unit is an inch and north is up. @type {SVGSVGElement | null} */
  map = null;
  size = [0, 0];
  /** Called when the size of an inch on the screen has changed. */
  onzoom = () => {};
  #markup = "";
  /** The view that shows the whole map, and the one that is shown. */
  #whole = [0, 0, 1, 1];
  #box = [0, 0, 1, 1];
  /** Where each finger is, in pixels. @type {Map<number, number[]>} */
  #fingers = new Map();

  /** @param {string} label */
  constructor(label) {
    this.element = h("div.viewport", { tabIndex: 0, role: "application", "aria-label": label });
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / (event.ctrlKey ? 100 : 500)), [event.clientX, event.clientY]);
    }, { passive: false });
    this.element.addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.#fingers.set(event.pointerId, [event.clientX, event.clientY]));
    this.element.addEventListener("pointermove", (event) => this.#pinch(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) this.element.addEventListener(type, (event) => this.#fingers.delete(event.pointerId));
    new ResizeObserver(() => this.onzoom()).observe(this.element);
  }

  get isPinched() { return this.#fingers.size > 1; }

  /** Says whether it is another drawing. The zoom is kept unless the table has changed size. @param {string} markup */
  setMap(markup) {
    if (markup === this.#markup) return false;
    const map = /** @type {SVGSVGElement} */ (fromServer(markup).firstElementChild), whole = (map.getAttribute("viewBox") ?? "").split(" ").map(Number);
    if (String(whole) !== String(this.#whole)) this.#box = this.#whole = whole;
    this.size = ["width", "height"].map((side) => Number(map.querySelector(".pieces")?.getAttribute(side)));
    [this.map, this.#markup] = [map, markup];
    this.element.replaceChildren(map);
    this.#setBox(this.#box);
    return true;
  }

  /** The middle of the view stays on the map. @param {number[]} box */
  #setBox([x, y, width, height]) {
    const [left, top, wide, high] = this.#whole, within = (/** @type {number} */ at, /** @type {number} */ from, /** @type {number} */ span) => Math.max(from, Math.min(from + span, at));
    this.#box = [within(x + width / 2, left, wide) - width / 2, within(y + height / 2, top, high) - height / 2, width, height];
    this.map?.setAttribute("viewBox", this.#box.join(" "));
  }

  /** The inches in one pixel of the screen. */
  get pixel() { return Math.max(this.#box[2] / (this.element.clientWidth || 1), this.#box[3] / (this.element.clientHeight || 1)); }

  /** @returns {Point} */
  get middle() { return this.drawn([this.#box[0] + this.#box[2] / 2, this.#box[1] + this.#box[3] / 2]); }

  /** A point of the table as the drawing has it, or the other way round. @param {Point} point */
  drawn([x, y]) { return [x, this.size[1] - y]; }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect(), [x, y] = this.middle, { pixel } = this;
    return [x + (clientX - left - width / 2) * pixel, y - (clientY - top - height / 2) * pixel];
  }

  /** @param {number} factor @param {number[]} [about] A point of the screen that stays still. */
  zoom(factor, about) {
    const [x, y, width, height] = this.#box, now = this.#whole[2] / width, shrink = now / Math.max(ZOOMS[0], Math.min(ZOOMS[1], now * factor));
    const [fixedX, fixedY] = this.drawn(about ? this.pointOf({ clientX: about[0], clientY: about[1] }) : this.middle);
    this.#setBox(now * factor <= ZOOMS[0] ? this.#whole : [fixedX + (x - fixedX) * shrink, fixedY + (y - fixedY) * shrink, width * shrink, height * shrink]);
    this.onzoom();
  }

  fit() { this.zoom(0); }

  /** Zooms in on some places of the drawing, if they take up only a small part of it. @param {number[][]} places */
  closeIn(places) {
    const [least, most] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...places.map((place) => place[axis]))));
    const share = Math.max(...[0, 1].map((axis) => (most[axis] - least[axis] + 14) / this.#whole[2 + axis]));
    if (!places.length || share > 0.8) return;
    const span = [2, 3].map((side) => share * this.#whole[side]);
    this.#setBox([...[0, 1].map((axis) => (least[axis] + most[axis] - span[axis]) / 2), ...span]);
    this.onzoom();
  }

  /** Moves the map by so many pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const [x, y, width, height] = this.#box, { pixel } = this;
    this.#setBox([x - right * pixel, y - down * pixel, width, height]);
  }

  /** @param {PointerEvent} event */
  #pinch({ pointerId, clientX, clientY }) {
    const before = this.#fingers.get(pointerId), other = [...this.#fingers].find(([id]) => id !== pointerId)?.[1];
    if (before) this.#fingers.set(pointerId, [clientX, clientY]);
    if (!before || !other) return;
    this.pan((clientX - before[0]) / 2, (clientY - before[1]) / 2);
    this.zoom(Math.hypot(clientX - other[0], clientY - other[1]) / (Math.hypot(before[0] - other[0], before[1] - other[1]) || 1), [(clientX + other[0]) / 2, (clientY + other[1]) / 2]);
  }
}
