// The handles of what is selected, and what dragging each does to it.

import { svg } from "../dom.js";
import { anchorsOf, bearing, cornersOf, distance, frameAround, isClosed, mapped, midway, minus, nearest, plus, sidesOf, turning } from "./shapes.js";

/** @import { Frame, Shape } from "./shapes.js" */
/** @import { MapView, Point } from "./view.js" */
/** @typedef {{move: (point: Point) => Point} | {shape: Shape}} Change Either every point moves, or one shape is replaced. */
/** @typedef {{at: Point, kind: string, corner?: number, drag: (to: Point, step: number) => Change}} Handle `step` is the inches to snap to. */

const TURN_STEP = 5;
/** In pixels. */
const [RADIUS, STALK, MARGIN] = [6, 28, 14];

/** @param {Shape[]} shapes @returns {Frame} */
export const frameOf = (shapes) => (shapes.length === 1 && "at" in shapes[0] ? shapes[0] : frameAround(shapes.flatMap(cornersOf)));

/** A move by so much, or by as much as keeps it all on the table. @param {Shape[]} shapes @param {Point} by @param {number[] | null} table */
export function shifting(shapes, by, table) {
  const { at, size } = frameAround(shapes.flatMap(anchorsOf));
  const allowed = by.map((run, axis) => (table ? Math.max(Math.min(0, size[axis] / 2 - at[axis]), Math.min(Math.max(0, table[axis] - at[axis] - size[axis] / 2), run)) : run));
  return (/** @type {Point} */ point) => plus(point, allowed);
}

/** The opposite corner stays still. @param {Frame} frame @param {number} corner @param {number} margin @param {boolean} keepsShape @returns {Handle} */
function stretcher(frame, corner, margin, keepsShape) {
  const fixed = cornersOf(frame)[(corner + 2) % 4], [back, forth] = [turning(-frame.angle), turning(frame.angle)], signs = [[-1, -1], [1, -1], [1, 1], [-1, 1]][corner];
  const drag = (/** @type {Point} */ to, /** @type {number} */ step) => {
    const sizes = back(minus(to, fixed)).map((run, axis) => Math.max(0.5, nearest(run * signs[axis] - margin, step)));
    const factors = sizes.map((size, axis) => (frame.size[axis] > 0.01 ? size / frame.size[axis] : 1));
    return { move: (/** @type {Point} */ point) => plus(fixed, forth(back(minus(point, fixed)).map((run, axis) => run * factors[keepsShape ? 0 : axis]))) };
  };
  return { at: cornersOf({ ...frame, size: frame.size.map((side) => side + 2 * margin) })[corner], kind: "stretch", drag };
}

/** One for each corner, and one on each side that makes a new corner. @param {{points: Point[], isClosed: boolean}} shape @returns {Handle[]} */
function cornerHandles(shape) {
  /** @param {number} index @param {number} replaced @returns {Handle["drag"]} */
  const put = (index, replaced) => (to, step) => ({ shape: { ...shape, points: shape.points.toSpliced(index, replaced, to.map((at) => nearest(at, step))) } });
  return [...shape.points.map((at, corner) => ({ at, kind: "corner", corner, drag: put(corner, 1) })), ...sidesOf(shape).map(([from, to], side) => ({ at: midway(from, to), kind: "new-corner", drag: put(side + 1, 0) }))];
}

/** @param {Shape[]} shapes @param {number} pixel @param {boolean} keepsShape @returns {Handle[]} */
export function handlesOf(shapes, pixel, keepsShape) {
  if (!shapes.length) return [];
  const frame = frameOf(shapes), [only] = shapes, corners = shapes.length === 1 && "points" in only ? cornerHandles(only) : [], margin = corners.length ? MARGIN * pixel : 0;
  const knob = plus(frame.at, turning(frame.angle)([0, frame.size[1] / 2 + STALK * pixel]));
  /** @type {Handle} */
  const turner = { at: knob, kind: "turn", drag: (to, step) => ({ move: turning(nearest(bearing(frame.at, to) - 90, step < 0.1 ? 1 : TURN_STEP) - frame.angle, frame.at) }) };
  const isLine = shapes.length === 1 && !isClosed(only);
  return [...corners.filter(({ at, kind }) => kind === "corner" || cornersOf(only).every((corner) => distance(corner, at) > 2 * RADIUS * pixel)), turner,
    ...(isLine ? [] : [0, 1, 2, 3].map((corner) => stretcher(frame, corner, margin, keepsShape)))];
}

/** @param {Shape[]} shapes @param {Change} change */
export const changed = (shapes, change) => ("shape" in change ? [change.shape] : shapes.map((shape) => mapped(shape, change.move)));

/** All in one path, which is quick to draw however many they are. @param {MapView} view @param {Shape[]} shapes @param {string} className */
export function outlines(view, shapes, className) {
  const path = (/** @type {Shape} */ shape) => `M${cornersOf(shape).map((corner) => view.drawn(corner).map((at) => at.toFixed(2))).join("L")}${isClosed(shape) ? "z" : ""}`;
  return svg("path", { "class": className, d: shapes.map(path).join("") });
}

/** @param {MapView} view @param {Handle} handle @param {number} pixel */
export function drawHandle(view, { at, kind }, pixel) {
  const [cx, cy] = view.drawn(at), r = (kind === "new-corner" ? 0.6 : 1) * RADIUS * pixel;
  return svg("rect", { "class": `handle ${kind}`, x: cx - r, y: cy - r, width: 2 * r, height: 2 * r, rx: kind === "stretch" ? 0 : r });
}
