// The name and the keys of what is selected.

import { button, checkbox, h, labelled, select } from "../dom.js";
import { fieldsOf, numberField, textField } from "../fields.js";
import { duplicate, remove, rename, reshape, turn } from "../map/commands.js";
import { setting } from "../scenario.js";
import { EDGES } from "./deployment.js";

/** @import { DrawingBoard } from "../map/drawing-board.js" */
/** @import { Item } from "../map/items.js" */

const WALLS = ["closed", "slit", "door", "slit-door", "open"];

/** @param {DrawingBoard} board @param {Item} item */
function featureFields(board, { key, entry, shape }) {
  const { scenario } = board, { terrain: all } = scenario.catalogue, fields = fieldsOf(scenario, ...key), terrain = all.find(({ name }) => name === entry.type);
  const frame = "at" in shape ? shape : null, sectors = entry.sectors ?? [1, 1];
  const resize = (/** @type {number} */ axis) => (/** @type {number | undefined} */ inches) => frame && reshape(board, () => ({ shape: { ...frame, size: frame.size.with(axis, inches ?? frame.size[axis]) } }));
  const cut = (/** @type {number} */ axis) => (/** @type {number | undefined} */ count) => {
    const counts = sectors.with(axis, count ?? 1);
    return scenario.edit([setting(fields.key("size"), frame?.size), setting(fields.key("sectors"), String(counts) === "1,1" ? undefined : counts)]);
  };
  const hide = (/** @type {string} */ owner) => scenario.edit([setting(fields.key("owner"), owner), setting(fields.key("hidden"), owner ? true : undefined)]);
  const wall = (/** @type {string} */ edge) => labelled(`Its ${edge} side`, select(WALLS, entry.sides[edge] ?? "closed", (kind) => fields.set(`sides.${edge}`, kind)));
  return [
    h("div.fields", {},
      terrain && fields.choice("Type", "type", all.filter(({ is_area }) => is_area === terrain.is_area).map(({ name }) => name)),
      frame && [numberField("Width", frame.size[0], resize(0)), numberField("Depth", frame.size[1], resize(1)), fields.number("Turned by degrees", "angle", "0")],
      frame && terrain?.look === "building" && [numberField("Sectors across", sectors[0], cut(0)), numberField("Sectors deep", sectors[1], cut(1)), fields.number("Storeys", "storeys", "1")],
      terrain ? terrain.can_be_hidden && labelled("Hidden by", select([["", "nobody"], ...scenario.sides], entry.hidden ? entry.owner : "", hide)) : fields.choice("Laid by", "owner", scenario.sides),
      entry.sides && EDGES.map(wall)),
    frame && terrain?.is_area && !terrain.is_structure && checkbox("Oval", entry.shape === "oval", (isOn) => fields.set("shape", isOn ? "oval" : undefined)),
    frame && terrain?.has_sides && checkbox("It has slits and a door", Boolean(entry.sides), (isOn) => fields.set("sides", isOn ? { south: "slit", north: "door" } : undefined)),
  ];
}

/** @param {DrawingBoard} board */
export function inspector(board) {
  const { selected } = board, [item] = selected, isOne = selected.length === 1;
  const uses = { zone: "Under Terms, a side can set up in it, or be told to hold what it contains.", line: "Under Terms, a side can set up between it and an edge." }[String(item.kind)];
  return h("section.inspector", { "aria-label": "Selection", id: isOne ? item.id : "several" },
    isOne ? textField(`Name of this ${item.entry.type ?? item.kind}`, item.kind === "feature" ? item.entry.name : item.key[1], (name) => rename(board, item, name.trim()), { placeholder: "none" })
      : h("h3", {}, `${selected.length} things are selected`),
    isOne && (uses ? h("p.aside", {}, uses) : featureFields(board, item)),
    h("div.row", {}, button("↺", () => turn(board, 15), { "aria-label": "Turn anticlockwise" }), button("↻", () => turn(board, -15), { "aria-label": "Turn clockwise" }),
      button("Copy", () => duplicate(board)), button("Delete", () => remove(board))));
}
