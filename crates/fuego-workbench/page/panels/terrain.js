// The pieces that can be put on the table, and the table itself.

import { button, fromServer, h, labelled, select, toggle } from "../dom.js";
import { fieldsOf } from "../fields.js";
import { inspector } from "./inspector.js";

/** @import { DrawingBoard, Stamp } from "../map/drawing-board.js" */
/** @import { Terrain } from "../scenario.js" */

export const GENERATORS = [["fuego-cruzado", "Spanish country"], ["town", "A town"], ["africa", "African bush"]];
const FORMS = [["rectangle", "Rectangles"], ["oval", "Ovals"], ["outline", "Draw outlines"]];
/** In inches, for a terrain that has no size of its own. */
const SIZES = /** @type {Record<string, number[]>} */ ({ building: [3, 3], works: [3, 2], contour: [16, 10], other: [6, 4] });
const BLOCKS = /** @type {const} */ ([["terrace", [3, 1]], ["block", [2, 2]]]);

let generator = GENERATORS[0][0];

/** @param {DrawingBoard} board @param {Terrain} terrain @returns {Stamp[]} */
function stampsOf({ areaForm, scenario }, { name, is_area, is_structure, look, size }) {
  const label = name.replaceAll("-", " "), entry = { type: name }, isNatural = is_area && !is_structure && look !== "works";
  if (!is_area || is_structure && size[0] > 0) return [{ label, entry, size, form: "path" }];
  const form = areaForm === "outline" ? "outline" : "piece", { sector } = scenario.catalogue;
  const blocks = name === "building" ? BLOCKS.map(([kind, sectors]) => ({ label: kind, entry: { ...entry, sectors }, size: sectors.map((count) => count * sector), form: "piece" })) : [];
  return [{ label, entry: isNatural && areaForm === "oval" ? { ...entry, shape: "oval" } : entry, size: size[0] > 0 ? size : SIZES[look] ?? SIZES.other, form }, ...blocks];
}

/** @param {DrawingBoard} board */
function palette(board) {
  const { catalogue, sides } = board.scenario, inHand = board.tool === "stamp" && board.stamp.label;
  const mines = { label: "minefield", entry: { type: "minefield", owner: sides[1] }, size: [catalogue.mine_size, catalogue.mine_size], form: "piece" };
  /** @param {Stamp} stamp @param {string} swatch */
  const piece = (stamp, swatch) => button([swatch ? fromServer(swatch) : h("span.mines"), stamp.label], () => {
    board.useTool(stamp.label === inHand ? "select" : "stamp", stamp);
    board.view.element.focus();
  }, { "aria-pressed": stamp.label === inHand, id: `piece-${stamp.label}` });
  /** @param {(terrain: Terrain) => boolean} isWanted */
  const pieces = (isWanted) => catalogue.terrain.filter(isWanted).flatMap((terrain) => stampsOf(board, terrain).map((stamp) => piece(stamp, terrain.swatch)));
  const isBuilt = (/** @type {Terrain} */ { look }) => ["building", "works"].includes(look);
  const setForm = (/** @type {string} */ form) => {
    board.areaForm = form;
    const again = catalogue.terrain.flatMap((terrain) => stampsOf(board, terrain)).find(({ label }) => label === inHand);
    board.useTool(board.tool, again);
  };
  return [
    h("div.group", { role: "group", "aria-label": "The shape of areas" }, FORMS.map(([form, label]) => toggle(label, board.areaForm === form, () => setForm(form)))),
    h("h3", {}, "Buildings and works"), h("div.palette", {}, pieces(isBuilt), piece(mines, "")),
    h("h3", {}, "Areas"), h("div.palette", {}, pieces((terrain) => terrain.is_area && !isBuilt(terrain))),
    h("h3", {}, "Walls, roads and water"), h("div.palette", {}, pieces((terrain) => !terrain.is_area)),
  ];
}

/** @param {DrawingBoard} board */
export function terrainPanel(board) {
  const { scenario } = board, fields = fieldsOf(scenario, "table");
  if (scenario.keys?.kind !== "battle") return h("p", {}, "Only a battle has a table.");
  const fill = () => scenario.rewrite("generate", () => ({ generator, seed: Date.now() }));
  const rolled = (/** @type {string} */ kind) => scenario.edit([...["feature_count", "seed"].map((key) => ({ remove: ["table", key] })), kind ? { set: [["table", "generator"], kind] } : { remove: ["table", "generator"] }]);
  const isInspecting = board.tool === "select" && board.selected.length > 0;
  return [
    h("div", {}, isInspecting && inspector(board)),
    h("div", {}, palette(board)),
    h("h3", {}, "The table"),
    h("div.fields", {}, fields.number("Inches west to east", "size.1"), fields.number("Inches south to north", "size.2")),
    h("div.row", {}, labelled("Fill the empty ground with", select(GENERATORS, generator, (kind) => { generator = kind; })), button("Generate", fill)),
    labelled("Or roll fresh terrain for each game", select([["", "no"], ...GENERATORS], fields.value("generator") ?? "", rolled)),
    board.picture.controls(),
    labelled("Select by name", select([["", "nothing"], ...board.items.map(({ id, title }) => [id, title])], board.selected[0]?.id ?? "", (id) => {
      board.useTool("select");
      board.select(id ? [id] : []);
    })),
  ];
}
