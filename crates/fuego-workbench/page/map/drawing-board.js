// The map that is edited: what is selected, which tool is in hand, and what is drawn over the server's picture of the table.

import { h, show, svg } from "../dom.js";
import { listen } from "./gestures.js";
import { drawHandle, handlesOf, outlines } from "./handles.js";
import { itemsOf } from "./items.js";
import { Overlays } from "./overlays.js";
import { Picture } from "./picture.js";
import { minus } from "./shapes.js";
import { hint, toolbar } from "./toolbar.js";
import { MapView } from "./view.js";

/** @import { Keys, Scenario } from "../scenario.js" */
/** @import { Item } from "./items.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Point } from "./view.js" */
/** @typedef {"select" | "pan" | "stamp" | "zone" | "line" | "sight" | "align"} Tool */
/** @typedef {{label: string, entry: Keys, size: number[], form: string}} Stamp `form` is "piece", "outline" or "path". */

const GRID = 0.5;

/** It tells of a `change` in its tools or selection, and of `select` when he has picked something. */
export class DrawingBoard extends EventTarget {
  view = new MapView("The map. Pick things with the square brackets, move them with the arrows, and turn them with R.");
  /** @type {Tool} */
  tool = "select";
  /** @type {Stamp} */
  stamp = { label: "", entry: {}, size: [4, 4], form: "piece" };
  /** How areas are stamped: as a "rectangle", an "oval" or an "outline". */
  areaForm = "rectangle";
  snaps = true;
  /** @type {Set<string>} */
  selection = new Set();
  /** Those of the outline or line that is being drawn. @type {Point[]} */
  points = [];
  /** @type {Point | null} */
  cursor = null;
  #bar = h("div.toolbar", { role: "toolbar", "aria-label": "Tools" });
  #hint = h("div.hint");
  #over = svg("g", { "class": "over" });
  /** @type {{of?: unknown[], items: Item[]}} */
  #known = { items: [] };
  /** Where the selection is being dragged to, and the pieces of the drawing that go with it. @type {{shapes: Shape[], pieces: Element[]} | null} */
  #dragged = null;
  /** @type {Shape | null} */
  #sketch = null;

  /** @param {Scenario} scenario @param {any} placing That of its picture, if it has one. @param {AbortSignal} signal */
  constructor(scenario, placing, signal) {
    super();
    this.scenario = scenario;
    this.element = h("div.board", {}, this.#bar, this.view.element, this.#hint);
    this.overlays = new Overlays(scenario, this.view, () => this.update(), signal);
    this.picture = new Picture(this, placing);
    this.view.onzoom = () => this.#draw();
    scenario.on("read", () => this.#read(), signal);
    listen(this);
    this.#read();
  }

  get items() {
    const { keys, catalogue } = this.scenario;
    if (this.#known.of?.[0] !== keys || this.#known.of[1] !== catalogue) this.#known = { of: [keys, catalogue], items: itemsOf(this.scenario) };
    return this.tool === "align" ? this.picture.items : this.#known.items;
  }

  get selected() { return this.items.filter(({ id }) => this.selection.has(id)); }

  get handles() { return this.isDrawing || this.tool === "pan" ? [] : handlesOf(this.selected.map(({ shape }) => shape), this.view.pixel, this.tool === "align"); }

  get isDrawing() { return ["stamp", "zone", "line", "sight"].includes(this.tool); }

  get isStamping() { return this.tool === "stamp" && this.stamp.form === "piece"; }

  /** A picture may hang over the edge of the table. */
  get limits() { return this.tool === "align" ? null : this.view.size; }

  /** The inches to snap to. @param {{altKey: boolean}} event */
  step({ altKey }) { return this.snaps && !altKey && this.tool !== "align" ? GRID : 0.05; }

  /** @param {Tool} tool @param {Stamp} [stamp] */
  useTool(tool, stamp = this.stamp) {
    const wasAligning = this.tool === "align";
    [this.tool, this.stamp, this.points, this.cursor] = [tool, stamp, [], null];
    if (tool === "align" || wasAligning || this.isDrawing) this.selection = new Set(tool === "align" ? ["picture"] : []);
    if (tool !== "sight") this.overlays.lookFrom(null);
    this.update();
  }

  /** @param {string[]} ids @param {boolean} [isDone] The panels must not move the map while a drag may follow. */
  select(ids, isDone = true) {
    this.selection = new Set(ids);
    this.update();
    if (ids.length && isDone) this.dispatchEvent(new Event("select"));
  }

  /** @param {Point[]} points */
  setPoints(points) {
    this.points = points;
    this.update();
  }

  /** @param {Point | null} cursor */
  point(cursor) {
    this.cursor = cursor;
    this.#draw();
  }

  /** @param {Shape | null} shape */
  sketch(shape) {
    this.#sketch = shape;
    this.#draw();
  }

  /** The selected pieces of the drawing, with their labels. */
  #pieces() {
    if (this.tool === "align") return [this.picture.element];
    const isSelected = (/** @type {Element} */ piece) => this.selection.has(`feature:${this.scenario.reading.entries[Number(piece.getAttribute("data-feature") ?? piece.getAttribute("data-label"))]}`);
    return [...this.view.element.querySelectorAll("[data-feature], [data-label]")].filter(isSelected);
  }

  /** Shows a drag before the text has it. @param {Shape[] | null} shapes @param {(point: Point) => Point} [move] */
  preview(shapes, move) {
    const pieces = this.#dragged?.pieces ?? this.#pieces(), { view } = this;
    const [origin, east, south] = [[0, 0], [1, 0], [0, 1]].map((point) => view.drawn(move?.(view.drawn(point)) ?? view.drawn(point)));
    const matrix = `matrix(${[minus(east, origin), minus(south, origin), origin].flat()})`;
    pieces.forEach((piece) => (shapes ? piece.setAttribute("transform", matrix) : piece.removeAttribute("transform")));
    [this.#dragged, this.#sketch] = [shapes && { shapes, pieces }, null];
    this.#draw();
  }

  #read() {
    const { view, scenario: { reading, isRead } } = this;
    if (isRead && this.#dragged) this.preview(null);
    if (reading.map && view.setMap(reading.map)) {
      view.map?.querySelector(".pieces")?.before(this.picture.element);
      view.map?.append(this.overlays.element, this.#over);
      // What a generator adds comes after what is drawn, and cannot be picked up.
      view.element.querySelectorAll("[data-feature]").forEach((piece) => piece.classList.toggle("rolled", Number(piece.getAttribute("data-feature")) >= reading.entries.length));
    }
    if (!view.map) show(view.element, h("p.aside", {}, reading.loads ? "This scenario has no table." : "The map is drawn once the text gives a table."));
    this.update();
  }

  #draw() {
    const { view, cursor, points, stamp } = this, { pixel } = view, shapes = this.#dragged?.shapes ?? this.selected.map(({ shape }) => shape);
    const sound = new Set(this.scenario.reading.entries), isFaulty = (/** @type {Item} */ { kind, key, entry }) => kind !== "feature" || !sound.has(+key[2]) && !entry.type?.startsWith?.("mine");
    const [unsound, marks] = [true, false].map((isFeature) => this.items.filter((item) => isFaulty(item) && (item.kind === "feature") === isFeature).map(({ shape }) => shape));
    const ghost = this.#sketch ?? (cursor && this.isStamping ? { at: cursor, size: stamp.size, angle: 0 } : points.length ? { points: cursor ? [...points, cursor] : points, isClosed: false } : null);
    const dots = [...points, ...(cursor && this.isDrawing && !this.#sketch ? [cursor] : [])].map((at) => ({ at, kind: "corner", drag: () => ({ shape: shapes[0] }) }));
    show(this.#over, outlines(view, marks, "mark"), outlines(view, this.scenario.isRead ? unsound : [], "unsound"), outlines(view, shapes, "selected"), outlines(view, ghost ? [ghost] : [], "ghost"),
      (this.#dragged ? [] : [...this.handles, ...dots]).map((handle) => drawHandle(view, handle, pixel)));
  }

  update() {
    Object.assign(this.element.dataset, { tool: this.tool, tracing: this.picture.placing !== null });
    show(this.#bar, this.view.map && toolbar(this));
    show(this.#hint, this.view.map && hint(this));
    this.picture.draw();
    this.#draw();
    this.dispatchEvent(new Event("change"));
  }
}
