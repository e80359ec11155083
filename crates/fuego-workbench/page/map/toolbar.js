// The tools above the map, and the line below it that says how to use the one in hand.

import { button, h, toggle } from "../dom.js";
import { finish } from "./gestures.js";

/** @import { DrawingBoard, Tool } from "./drawing-board.js" */

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["select", "Select", "Select, move, turn and resize (V)"], ["pan", "Pan", "Move the view (H)"], ["zone", "Zone", "Draw a zone, to set up in or to hold (Z)"],
  ["line", "Line", "Draw a lettered line across the table (L)"], ["sight", "Sight", "Show what can be seen from a point (S)"],
];
const OVERLAYS = [["route", "Routes", "The commonest moves, with rings where movers are stopped"], ["fire", "Fire lanes", "Fire that suppressed or killed"], ["loss", "Losses", "Where stands are lost"]];

/** @param {import("./view.js").MapView} view */
export const zoomButtons = (view) => h("div.group", {},
  button("−", () => view.zoom(1 / 1.4), { "aria-label": "Zoom out" }), button("Fit", () => view.fit(), { "aria-label": "Fit the table" }), button("+", () => view.zoom(1.4), { "aria-label": "Zoom in" }));

/** @param {DrawingBoard} board */
export function toolbar(board) {
  const { overlays, view } = board, use = (/** @type {Tool} */ tool) => {
    board.useTool(tool);
    view.element.focus();
  };
  const snap = () => {
    board.snaps = !board.snaps;
    board.update();
  };
  return [
    h("div.group", {}, TOOLS.map(([tool, label, title]) => toggle(label, board.tool === tool, () => use(tool), { title }))),
    toggle("Snap", board.snaps, snap, { title: "Snap to half an inch. Holding Alt does not." }),
    h("div.group.grow", {}, OVERLAYS.map(([kind, label, title]) => toggle(label, overlays.shown.has(kind), () => overlays.turn(kind), { title }))),
    zoomButtons(view),
  ];
}

/** @param {DrawingBoard} board */
export function hint(board) {
  const { tool, stamp, points, scenario, overlays } = board, corners = "Click each corner, and the last one twice.";
  const stamping = { piece: "Click to put one down, or drag to give it a size.", outline: corners, path: "Drag for one stretch, or click each point and the last one twice." }[stamp.form];
  const selecting = board.selection.size ? "Drag it, or its handles. Arrows nudge, R turns, Ctrl+D copies and Delete removes." : "Pick a piece under Terrain to put it on the map. Click or drag round things to select them.";
  const words = {
    select: overlays.status || selecting, pan: "Drag to move the view.", stamp: `${stamp.label}: ${stamping}`, zone: `Drag a rectangle. For another shape: ${corners.toLowerCase()}`,
    line: "Drag from one edge of the table to another.", sight: "Click a point. What a stand there could see is lit.", align: "Drag the picture and its handles until it lies on the table.",
  }[tool];
  const keep = () => scenario.rewrite("generate", () => ({ seed: 0 }));
  return [
    h("span.grow", {}, words),
    points.length > 1 && button("Finish", () => finish(board)),
    !["select", "pan"].includes(tool) && button("Done", () => board.useTool("select"), { title: "Escape" }),
    tool === "select" && scenario.value(["table", "generator"]) && [h("span", {}, "The faint terrain is rolled by the generator."), button("Keep this table", keep, { title: "Draws it, so that it is the same in every game and can be edited" })],
  ];
}
