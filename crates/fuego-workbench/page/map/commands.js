// What can be done to the selection, and how new things are added.

import { Refusal } from "../api.js";
import { mentionsRenamed } from "../fields.js";
import { listed, namesIn, setting } from "../scenario.js";
import { changed, frameOf, shifting } from "./handles.js";
import { keysOf, reshaped } from "./items.js";
import { mapped, turning } from "./shapes.js";

/** @import { Edit, Keys } from "../scenario.js" */
/** @import { DrawingBoard } from "./drawing-board.js" */
/** @import { Change } from "./handles.js" */
/** @import { Item } from "./items.js" */
/** @import { Shape } from "./shapes.js" */

const FEATURES = ["table", "feature"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** What was copied, which can be pasted into another scenario too. @type {Item[]} */
let clipboard = [];

/** @param {DrawingBoard} board @param {(shapes: Shape[]) => Change} change @param {string} [kind] Edits of one kind in a row are undone as one. */
export function reshape(board, change, kind) {
  const ids = new Set(board.selection);
  /** @returns {[Item[], Shape[]]} */
  const outcome = () => {
    const items = board.items.filter(({ id }) => ids.has(id)), shapes = items.map(({ shape }) => shape);
    return [items, items.length ? changed(shapes, change(shapes)) : []];
  };
  if (board.tool === "align") return board.picture.place(outcome()[1][0]);
  return board.scenario.edit(() => {
    const [items, shapes] = outcome();
    return items.flatMap((item, index) => reshaped(item, shapes[index], board.view.size));
  }, kind);
}

/** @param {DrawingBoard} board @param {number[]} by */
export const nudge = (board, by) => reshape(board, (shapes) => ({ move: shifting(shapes, by, board.limits) }), "nudge");

/** @param {DrawingBoard} board @param {number} degrees */
export const turn = (board, degrees) => reshape(board, (shapes) => ({ move: turning(degrees, frameOf(shapes).at) }), "turn");

/** @param {string[]} wanted In order of preference. @param {string[]} taken */
const freeName = (wanted, taken) => wanted.find((name) => !taken.some((other) => String(other).toLowerCase() === name.toLowerCase()));

/** Adds some things, and selects them. @param {DrawingBoard} board @param {{kind: Item["kind"], entry: Keys, shape: Shape}[]} things */
export async function add(board, things) {
  const { scenario } = board, ids = /** @type {string[]} */ ([]);
  await scenario.edit(() => {
    const drawn = listed(scenario.value(FEATURES)), taken = [...drawn.map((feature) => feature?.name), ...namesIn(scenario.keys?.zone), ...namesIn(scenario.keys?.line)];
    const features = /** @type {Keys[]} */ ([]), edits = /** @type {Edit[]} */ ([]);
    ids.length = 0;
    for (const { kind, entry, shape } of things) {
      const stem = kind === "feature" ? entry.name?.replace(/-\d+$/, "") : kind, keys = keysOf(kind, shape, board.view.size);
      const numbered = Array.from({ length: taken.length + 1 }, (_, index) => `${stem}-${index + 1}`);
      const name = stem && freeName(kind === "line" ? [...LETTERS, ...numbered] : kind === "zone" ? numbered : [entry.name, ...numbered.slice(1)], taken);
      taken.push(name);
      if (kind === "feature") features.push({ ...(name && { name }), type: entry.type, ...keys, ...entry, ...keys, ...(name && { name }) });
      else edits.push(...Object.entries(keys).map(([key, value]) => setting([kind, name, key], value)));
      ids.push(`${kind}:${kind === "feature" ? drawn.length + features.length : name}`);
    }
    return features.length ? [{ append: [FEATURES, features] }, ...edits] : edits;
  });
  board.select(ids);
}

/** @param {DrawingBoard} board */
export function remove(board) {
  const keys = board.selected.filter(({ kind }) => kind !== "picture").map(({ key }) => key);
  board.select([]);
  return board.scenario.edit(keys.reverse().map((key) => ({ remove: key })));
}

/** @param {DrawingBoard} board */
export function copy(board) {
  clipboard = board.selected.filter(({ kind }) => kind !== "picture");
}

/** Each paste lands a little farther on. @param {DrawingBoard} board */
export function paste(board) {
  if (!clipboard.length) return;
  const move = shifting(clipboard.map(({ shape }) => shape), [1, -1], board.view.size);
  clipboard = clipboard.map((item) => ({ ...item, shape: mapped(item.shape, move) }));
  return add(board, clipboard);
}

/** @param {DrawingBoard} board */
export function duplicate(board) {
  copy(board);
  return paste(board);
}

/** Whatever names it follows. @param {DrawingBoard} board @param {Item} item @param {string} name */
export async function rename(board, { kind, key, entry }, name) {
  const { scenario } = board, old = kind === "feature" ? entry.name : key[1];
  if (kind === "picture" || name === old) return;
  if (kind !== "feature" && !freeName([name], ["", ...namesIn(scenario.keys?.[kind])])) throw new Refusal(`Each ${kind} needs a name of its own.`);
  await scenario.edit(() => [...(old && name ? mentionsRenamed(scenario.keys, kind, old, name) : []), kind === "feature" ? setting([...key, "name"], name) : { rename: [key, name] }]);
  if (kind !== "feature") board.select([`${kind}:${name}`]);
}
