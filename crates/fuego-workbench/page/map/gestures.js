// What the pointer and the keys do on the map.

import { add, copy, duplicate, nudge, paste, remove, reshape, turn } from "./commands.js";
import { changed, shifting } from "./handles.js";
import { itemAt, onTable } from "./items.js";
import { anchorsOf, contains, cornersOf, distance, frameAround, minus, nearest, plus } from "./shapes.js";

/** @import { DrawingBoard } from "./drawing-board.js" */
/** @import { Change } from "./handles.js" */
/** @import { Point } from "./view.js" */
/** @typedef {{drag?: (to: Point, event: PointerEvent) => void, drop?: () => unknown, click?: () => unknown}} Gesture */

/** In pixels: how far a press may stray and still be a click, and how near it must be to a thing. */
const SLOP = 4, REACH = { mouse: 8, touch: 18 };
const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] });
const TOOL_KEYS = /** @type {Record<string, import("./drawing-board.js").Tool>} */ ({ v: "select", h: "pan", z: "zone", l: "line", s: "sight" });

/** @param {DrawingBoard} board @param {Point} point @param {{altKey: boolean}} event */
const snapped = (board, point, event) => onTable(point.map((at) => nearest(at, board.step(event))), board.view.size);

/** @param {DrawingBoard} board @param {(to: Point, step: number) => Change} changeAt @returns {Gesture} */
function reshaping(board, changeAt) {
  const shapes = board.selected.map(({ shape }) => shape);
  let change = /** @type {Change} */ ({ move: (point) => point });
  return {
    drag: (to, event) => {
      change = changeAt(to, board.step(event));
      board.preview(changed(shapes, change), "move" in change ? change.move : undefined);
    },
    drop: () => reshape(board, () => change),
  };
}

/** @param {DrawingBoard} board @param {Point} from @param {PointerEvent} event @returns {Gesture} */
function selecting(board, from, event) {
  const reach = REACH[event.pointerType === "touch" ? "touch" : "mouse"] * board.view.pixel, adds = event.shiftKey || event.ctrlKey || event.metaKey, before = [...board.selection];
  const handle = board.handles.filter(({ at }) => distance(at, from) <= reach).sort((a, b) => distance(a.at, from) - distance(b.at, from))[0];
  if (handle) return reshaping(board, handle.drag);
  const hit = itemAt(board.items, from, reach), isHeld = !adds && board.selected.some(({ kind, shape }) => kind !== "zone" && contains(shape, from));
  if (!hit && !isHeld) {
    let box = frameAround([from]);
    const caught = () => board.items.filter(({ shape }) => anchorsOf(shape).every((point) => contains(box, point))).map(({ id }) => id);
    const drag = (/** @type {Point} */ to) => board.sketch(box = frameAround([from, to]));
    return board.tool === "align" ? {} : { drag, drop: () => board.select([...(adds ? before : []), ...caught()]), click: () => adds || board.select([]) };
  }
  if (!isHeld && !board.selection.has(hit.id)) board.select([...(adds ? before : []), hit.id], false);
  const shapes = board.selected.map(({ shape }) => shape), [anchor] = anchorsOf(shapes[0]);
  const moving = reshaping(board, (to, step) => ({ move: shifting(shapes, minus(plus(anchor, minus(to, from)).map((at) => nearest(at, step)), anchor), board.limits) }));
  return { ...moving, click: () => hit && board.select(adds ? [...board.selection].filter((id) => id !== hit.id || !before.includes(id)) : [hit.id]) };
}

/** Ends the outline or the line that is being drawn. @param {DrawingBoard} board */
export function finish(board) {
  const { points, tool, stamp } = board, isClosed = tool === "zone" || tool === "stamp" && stamp.form === "outline";
  if (points.length < (isClosed ? 3 : 2)) return;
  board.setPoints([]);
  if (tool !== "stamp") board.useTool("select");
  return add(board, [{ kind: tool === "stamp" ? "feature" : tool === "zone" ? "zone" : "line", entry: tool === "stamp" ? stamp.entry : {}, shape: { points, isClosed } }]);
}

/** A click of the pointer, or Enter at the cursor. @param {DrawingBoard} board @param {Point} at */
function put(board, at) {
  const { tool, stamp, points } = board, near = REACH.mouse * board.view.pixel;
  if (tool === "sight") return board.overlays.lookFrom(at);
  if (board.isStamping) return add(board, [{ kind: "feature", entry: stamp.entry, shape: { at, size: stamp.size, angle: 0 } }]);
  // A second click on the last point ends it, and so does one on the first.
  if (points.length && [points[0], points[points.length - 1]].some((end) => distance(end, at) < Math.max(near, 0.1))) return finish(board);
  board.setPoints([...points, at]);
}

/** A drag gives a piece or a zone its size, or draws one stretch of a line. @param {DrawingBoard} board @param {Point} from @returns {Gesture} */
function drawing(board, from) {
  const { tool, stamp, isStamping } = board, isBox = isStamping || tool === "zone" && !board.points.length;
  let to = from;
  const drop = () => {
    if (!isBox) {
      const isWhole = !board.points.length && (tool === "line" || stamp.form === "path");
      board.setPoints([...board.points, ...(board.points.length ? [] : [from]), to]);
      return isWhole && distance(from, to) > 0.1 && finish(board);
    }
    const shape = frameAround([from, to]);
    if (Math.min(...shape.size) < 0.5) return put(board, from);
    if (tool === "zone") board.useTool("select");
    return add(board, [{ kind: isStamping ? "feature" : "zone", entry: isStamping ? stamp.entry : {}, shape }]);
  };
  const drag = (/** @type {Point} */ point, /** @type {PointerEvent} */ event) => {
    to = snapped(board, point, event);
    board.sketch(isBox ? frameAround([from, to]) : { points: [...board.points, from, to], isClosed: false });
  };
  return tool === "sight" ? { drop: () => put(board, from), click: () => put(board, from) } : { drag, drop, click: () => put(board, from) };
}

/** @param {DrawingBoard} board @param {PointerEvent} start @returns {Gesture} */
function panning({ view }, start) {
  let last = start;
  return { drag: (_, event) => {
    view.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  } };
}

/** @param {DrawingBoard} board @param {MouseEvent} event */
function removeCorner(board, event) {
  const at = board.view.pointOf(event), shape = board.selected[0]?.shape;
  const corner = board.handles.find((handle) => distance(handle.at, at) <= REACH.mouse * board.view.pixel)?.corner;
  if (corner === undefined || !("points" in shape) || shape.points.length <= (shape.isClosed ? 3 : 2)) return;
  return reshape(board, () => ({ shape: { ...shape, points: cornersOf(shape).toSpliced(corner, 1) } }));
}

/** @param {DrawingBoard} board @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function commandOf(board, event) {
  const { key, shiftKey, altKey } = event, { view, items } = board, letter = key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return { a: () => board.select(items.map(({ id }) => id)), c: () => copy(board), v: () => paste(board), d: () => duplicate(board) }[letter];
  const by = ARROWS[key]?.map((run) => run * (altKey ? 0.1 : shiftKey ? 3 : 0.5)), cursor = board.cursor ?? snapped(board, view.middle, event);
  if (by && board.isDrawing) return () => board.point(onTable(plus(cursor, by), view.size));
  if (by) return () => (board.selection.size ? nudge(board, by) : view.pan(-60 * by[0], 60 * by[1]));
  const next = (/** @type {number} */ step) => () => board.select([items.at((items.findIndex(({ id }) => board.selection.has(id)) + step) % items.length)?.id ?? ""]);
  const erase = () => (board.points.length ? board.setPoints(board.points.slice(0, -1)) : remove(board));
  return TOOL_KEYS[letter] ? () => board.useTool(TOOL_KEYS[letter]) : {
    "enter": () => board.isDrawing && put(board, cursor),
    "escape": () => (board.points.length ? board.setPoints([]) : board.tool === "select" ? board.select([]) : board.useTool("select")),
    "delete": erase, "backspace": erase, "]": next(1), "[": next(board.selection.size ? -1 : 0), "r": () => turn(board, shiftKey ? -5 : 5),
    "+": () => view.zoom(1.4), "=": () => view.zoom(1.4), "-": () => view.zoom(1 / 1.4), "0": () => view.fit(),
  }[letter];
}

/** @param {DrawingBoard} board */
export function listen(board) {
  const { view } = board, { element } = view;
  let press = /** @type {{event: PointerEvent, gesture: Gesture, isDrag: boolean} | null} */ (null);
  const abandon = () => {
    press = null;
    board.preview(null);
  };
  element.onpointerdown = (event) => {
    if (view.isPinched) return abandon();
    if (event.button > 1 || !view.map) return;
    const at = view.pointOf(event), isPan = event.button === 1 || board.tool === "pan" || !board.scenario.keys;
    press = { event, isDrag: false, gesture: isPan ? panning(board, event) : board.isDrawing ? drawing(board, board.tool === "sight" ? at : snapped(board, at, event)) : selecting(board, at, event) };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!press) return board.isDrawing && !view.isPinched && board.point(snapped(board, view.pointOf(event), event));
    press.isDrag ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > SLOP * (event.pointerType === "touch" ? 2 : 1);
    if (press.isDrag) press.gesture.drag?.(view.pointOf(event), event);
  };
  element.onpointerup = () => {
    const ended = press;
    press = null;
    board.sketch(null);
    return ended && (ended.isDrag ? ended.gesture.drop : ended.gesture.click)?.();
  };
  element.onpointercancel = abandon;
  element.onpointerleave = () => board.isDrawing && board.point(null);
  element.ondblclick = (event) => board.isDrawing || removeCorner(board, event);
  element.onkeydown = (event) => {
    const command = press && event.key === "Escape" ? abandon : commandOf(board, event);
    if (command) event.preventDefault();
    command?.();
  };
}
