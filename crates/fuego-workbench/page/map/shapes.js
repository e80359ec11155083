// The geometry of what is drawn. A shape is a rectangle that may be turned, or some points.

/** @import { Point } from "./view.js" */
/** @typedef {{at: Point, size: number[], angle: number}} Frame */
/** @typedef {Frame | {points: Point[], isClosed: boolean}} Shape */

/** @param {Point} a @param {Point} b */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @param {Point} a @param {Point} b */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(...minus(a, b));
/** @param {Point} a @param {Point} b */
export const midway = (a, b) => plus(a, b).map((sum) => sum / 2);
/** The degrees anticlockwise from east. @param {Point} from @param {Point} to */
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]) * 180 / Math.PI;
/** @param {number} value @param {number} step */
export const nearest = (value, step) => Number((Math.round(value / step) * step).toFixed(2)) + 0;

/** @param {number} degrees @param {Point} [about] */
export function turning(degrees, about = [0, 0]) {
  const [cos, sin] = [Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180)];
  return (/** @type {Point} */ point) => {
    const [x, y] = minus(point, about);
    return plus(about, [x * cos - y * sin, x * sin + y * cos]);
  };
}

/** Those of a frame start in its own south-west, and go anticlockwise. @param {Shape} shape @returns {Point[]} */
export function cornersOf(shape) {
  if ("points" in shape) return shape.points;
  const turn = turning(shape.angle);
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => plus(shape.at, turn([x * shape.size[0] / 2, y * shape.size[1] / 2])));
}

/** The points that are written in the file, and so must be on the table. @param {Shape} shape */
export const anchorsOf = (shape) => ("points" in shape ? shape.points : [shape.at]);

/** @param {Point[]} points @returns {Frame} */
export function frameAround(points) {
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis])));
  return { at: midway(low, high), size: minus(high, low), angle: 0 };
}

/** A shape after a move, a turn or a stretch. A rectangle stays one. @param {Shape} shape @param {(point: Point) => Point} move @returns {Shape} */
export function mapped(shape, move) {
  if ("points" in shape) return { ...shape, points: shape.points.map(move) };
  const [southWest, southEast, northEast] = cornersOf(shape).map(move), turn = bearing(southWest, southEast) - shape.angle;
  const angle = shape.angle + turn - 360 * Math.round(turn / 360);
  return { at: move(shape.at), size: [distance(southWest, southEast), distance(southEast, northEast)], angle: Math.abs(angle) > 180.01 ? angle - 360 * Math.sign(angle) : angle };
}

/** @param {Shape} shape */
export const isClosed = (shape) => !("points" in shape) || shape.isClosed;

/** @param {Shape} shape @returns {Point[][]} */
export function sidesOf(shape) {
  const corners = cornersOf(shape), sides = corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
  return isClosed(shape) ? sides : sides.slice(0, -1);
}

/** @param {Shape} shape @param {Point} point */
export function distanceToEdge(shape, point) {
  return Math.min(...sidesOf(shape).map(([from, to]) => {
    const [along, toward] = [minus(to, from), minus(point, from)];
    const share = Math.max(0, Math.min(1, (along[0] * toward[0] + along[1] * toward[1]) / (along[0] ** 2 + along[1] ** 2 || 1)));
    return distance(point, plus(from, along.map((run) => run * share)));
  }));
}

/** @param {Shape} shape @param {Point} point */
export function contains(shape, [x, y]) {
  const crosses = (/** @type {Point[]} */ [a, b]) => a[1] > y !== b[1] > y && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]);
  return isClosed(shape) && sidesOf(shape).filter(crosses).length % 2 === 1;
}
