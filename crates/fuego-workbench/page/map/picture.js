// A picture of a map, laid under the table to be traced over.

import { Refusal, address, post, request } from "../api.js";
import { button, h, labelled, show, svg, toggle } from "../dom.js";

/** @import { DrawingBoard } from "./drawing-board.js" */
/** @import { Frame, Shape } from "./shapes.js" */

const MOST_MEGABYTES = 20;

export class Picture {
  element = svg("g", { "class": "picture" });
  /** It makes the browser fetch a picture that has been replaced. */
  #edition = 0;

  /** @param {DrawingBoard} board @param {Frame & {opacity: number} | null} placing */
  constructor(board, placing) {
    this.board = board;
    this.placing = placing;
  }

  /** @returns {import("./items.js").Item[]} */
  get items() { return this.placing ? [{ id: "picture", kind: "picture", key: [], entry: {}, shape: this.placing, title: "the picture" }] : []; }

  /** With null, it is taken away. @param {Partial<Shape & {opacity: number}> | null} changes */
  async place(changes) {
    const { board } = this;
    this.placing = /** @type {any} */ (changes && { ...this.placing, ...changes });
    board.preview(null);
    board.useTool(changes && board.tool === "align" ? "align" : "select");
    await post("picture/placing", { name: board.scenario.name, placing: this.placing });
  }

  /** It starts as large as fits the table. @param {File} file */
  async #take(file) {
    const { board } = this, table = board.view.size;
    if (file.size > MOST_MEGABYTES << 20) throw new Refusal(`${file.name} is over the limit of ${MOST_MEGABYTES} MB for a picture. Save it smaller.`);
    const { width, height } = await createImageBitmap(file).catch(() => Promise.reject(new Refusal(`${file.name} cannot be read as a PNG, JPEG, WebP or GIF.`)));
    await request(address("picture", { name: board.scenario.name }), { method: "POST", body: file });
    const scale = Math.min(table[0] / width, table[1] / height);
    this.#edition++;
    await this.place({ at: table.map((side) => side / 2), size: [width * scale, height * scale], angle: 0, opacity: 0.6 });
    board.useTool("align");
  }

  draw() {
    const { placing, board: { view, scenario } } = this;
    if (!placing) return show(this.element);
    const { at, size: [width, height], angle, opacity } = placing, href = address("picture", { name: scenario.name, edition: String(this.#edition) });
    show(this.element, svg("image", { href, x: -width / 2, y: -height / 2, width, height, opacity, preserveAspectRatio: "none", transform: `translate(${view.drawn(at)}) rotate(${-angle})` }));
  }

  controls() {
    const { board, placing } = this, table = board.view.size, isAligning = board.tool === "align";
    const onchange = (/** @type {any} */ { target }) => target.files[0] && this.#take(target.files[0]).finally(() => { target.value = ""; });
    const fade = (/** @type {any} */ { target }) => this.place({ opacity: target.valueAsNumber });
    return [
      labelled("A picture of a map, to trace over", h("input", { type: "file", accept: "image/png,image/jpeg,image/webp,image/gif", onchange })),
      placing && [
        h("div.row", {}, toggle("Align", isAligning, () => board.useTool(isAligning ? "select" : "align")),
          button("Stretch to the table", () => this.place({ at: table.map((side) => side / 2), size: table, angle: 0 })), button("Take it away", () => this.place(null))),
        labelled("How strongly it shows", h("input", { type: "range", min: 0, max: 1, step: 0.05, value: placing.opacity, onchange: fade })),
      ],
    ];
  }
}
