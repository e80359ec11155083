// The features, zones and lines of a scenario as things that can be picked up, and the edits that put them down again.

import { listed, namesIn } from "../scenario.js";
import { contains, cornersOf, distanceToEdge, frameAround, nearest } from "./shapes.js";

/** @import { Edit, Key, Keys, Scenario } from "../scenario.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Point } from "./view.js" */
/** @typedef {{id: string, kind: "feature" | "zone" | "line" | "picture", key: Key, entry: Keys, shape: Shape, title: string}} Item */

const LEAST_SIZE = 0.5;

/** @param {any} value */
const isPoint = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
/** @param {any} value */
const arePoints = (value) => Array.isArray(value) && value.length > 1 && value.every(isPoint);

/** @param {Keys} entry @param {Scenario} scenario @returns {Shape | null} */
function shapeOf({ type, path, polygon, area, at, size, sectors, angle }, { catalogue }) {
  if (arePoints(path) || arePoints(polygon)) return { points: path ?? polygon, isClosed: !path };
  if (arePoints(area)) return frameAround(area);
  const usual = catalogue.terrain.find(({ name }) => name === type)?.size ?? [catalogue.mine_size, catalogue.mine_size];
  const bySectors = isPoint(sectors) && [0, 1].map((axis) => sectors[axis] * (usual[axis] || catalogue.sector));
  return isPoint(at) ? { at, size: isPoint(size) ? size : bySectors || usual.map((side) => side || LEAST_SIZE), angle: Number(angle) || 0 } : null;
}

/** @param {Scenario} scenario @returns {Item[]} */
export function itemsOf(scenario) {
  /** @param {Item["kind"]} kind @param {Key} key @param {string} title */
  const item = (kind, key, title) => {
    const entry = scenario.value(key), shape = entry && !entry.remove ? shapeOf(entry, scenario) : null;
    return shape ? [{ id: `${kind}:${key.at(-1)}`, kind, key, entry, shape, title }] : [];
  };
  const features = listed(scenario.value(["table", "feature"])).flatMap((feature, index) =>
    item("feature", ["table", "feature", String(index + 1)], feature?.name ? `${feature.name} (${feature.type})` : `${feature?.type} ${index + 1}`));
  return [...features, .../** @type {const} */ (["zone", "line"]).flatMap((kind) => namesIn(scenario.keys?.[kind]).flatMap((name) => item(kind, [kind, name], `${kind} ${name}`)))];
}

/** A line or the edge of a zone comes before an area, and a small area before the large one under it. @param {Item[]} items @param {Point} point @param {number} reach */
export function itemAt(items, point, reach) {
  const isThin = (/** @type {Item} */ { kind, entry }) => kind === "zone" || entry.path;
  const area = (/** @type {Item} */ { shape }) => frameAround(cornersOf(shape)).size.reduce((a, b) => a * b);
  const near = items.filter((item) => isThin(item) && distanceToEdge(item.shape, point) <= reach);
  return near.find(({ kind }) => kind === "feature") ?? items.filter((item) => !isThin(item) && contains(item.shape, point)).sort((a, b) => area(a) - area(b))[0] ?? near[0];
}

/** @param {Point} point @param {number[]} table */
export const onTable = (point, table) => point.map((at, axis) => nearest(Math.max(0, Math.min(table[axis], at)), 0.01));

/** A lettered line runs from edge to edge. @param {Point} point @param {number[]} table */
function onEdge([x, y], [width, depth]) {
  return [[x, [0, y]], [width - x, [width, y]], [y, [x, 0]], [depth - y, [x, depth]]].sort((a, b) => Number(a[0]) - Number(b[0]))[0][1];
}

/** The keys that give a thing a shape. Those that it must not have are undefined. @param {Item["kind"]} kind @param {Shape} shape @param {number[]} table @returns {Keys} */
export function keysOf(kind, shape, table) {
  const points = cornersOf(shape).map((point) => onTable(point, table));
  if (kind === "line") return { path: points.map((point, index) => (index % (points.length - 1) ? point : onEdge(point, table))) };
  if (kind === "zone") return "points" in shape || nearest(shape.angle, 0.1) ? { polygon: points, area: undefined } : { area: [points[0], points[2]], polygon: undefined };
  if ("points" in shape) return { [shape.isClosed ? "polygon" : "path"]: points };
  return { at: onTable(shape.at, table), size: shape.size.map((side) => Math.max(LEAST_SIZE, nearest(side, 0.01))), angle: nearest(shape.angle, 0.1) || undefined };
}

/** Only what has changed is written, so that the rest stays as he wrote it. @param {Item} item @param {Shape} shape @param {number[]} table @returns {Edit[]} */
export function reshaped(item, shape, table) {
  const before = keysOf(item.kind, item.shape, table), isNew = (/** @type {[string, unknown]} */ [key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]);
  const changes = Object.entries(keysOf(item.kind, shape, table)).filter(isNew);
  return changes.map(([key, value]) => (value === undefined ? { remove: [...item.key, key] } : { set: [[...item.key, key], value] }));
}
