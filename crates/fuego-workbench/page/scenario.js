// The scenario that is being edited. Its text is the one truth: the map and the forms edit that, and undo is a stack of its versions.

import { post } from "./api.js";

/** @typedef {Record<string, any>} Keys The text as data, in the usual spelling. */
/** @typedef {string[]} Key The items of a list count from 1. */
/** @typedef {{set: [Key, unknown]} | {remove: Key} | {append: [Key, unknown[]]} | {rename: [Key, string]}} Edit */
/** @typedef {{text: string, is_error: boolean, line?: number, start?: number, words?: string, list?: {side: string, start: number}}} Problem */
/** @typedef {{keys: Keys | null, loads: boolean, problems: Problem[], map: string | null, entries: number[], forces: (string | null)[]}} Reading */
/** @typedef {{name: string, is_area: boolean, look: string, size: number[], is_structure: boolean, has_sides: boolean, can_be_hidden: boolean, swatch: string}} Terrain */
/** @typedef {{key: string, value: unknown, rule: string, basis: string, about: string}} Setting */
/** @typedef {{terrain: Terrain[], settings: Setting[], mine_size: number, sector: number}} Catalogue */

const MOST_VERSIONS = 500;
/** Edits of one kind that come closer together than this are undone as one. */
const RUN_MILLISECONDS = 1200;

/** @param {Keys | null} keys @param {Key} key @returns {any} */
export function valueAt(keys, key) {
  return key.reduce((/** @type {any} */ holder, step) => (Array.isArray(holder) ? holder[+step - 1] : holder?.[step]), keys);
}

/** An empty value takes the key out. @param {Key} key @param {unknown} value @returns {Edit} */
export const setting = (key, value) => (value === undefined || value === "" ? { remove: key } : { set: [key, value] });

/** @param {unknown} value @returns {any[]} */
export const listed = (value) => (Array.isArray(value) ? value : []);

/** @param {unknown} table */
export const namesIn = (table) => (table && typeof table === "object" ? Object.keys(table) : []);

/** It tells of `text` as soon as that changes, and of `read` when there is anything new to show. */
export class Scenario extends EventTarget {
  /** @type {Keys | null} */
  keys = null;
  /** @type {Reading} */
  reading = { keys: null, loads: false, problems: [], map: null, entries: [], forces: [] };
  /** @type {Catalogue} */
  catalogue = { terrain: [], settings: [], mine_size: 4, sector: 3 };
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  isBeingTyped = false;
  /** The texts that the keys and the reading are of. @type {{keys?: string, reading?: string, rules?: string}} */
  #of = {};
  #run = { kind: "", until: 0 };
  #queue = Promise.resolve();
  #waiting = 0;
  #isReading = false;

  /** @param {string} name @param {string} text */
  constructor(name, text) {
    super();
    this.name = name;
    this.text = text;
  }

  /** What the server needs to know of it. */
  get current() { return { name: this.name, text: this.text }; }

  get sides() { return namesIn(this.keys?.side); }

  get stem() { return this.name.replace(/\.toml$/i, ""); }

  /** No edit is on its way, so the keys are those of the text. */
  get isSettled() { return this.#waiting === 0 && this.#of.keys === this.text; }

  get isWaiting() { return this.#waiting > 0; }

  get isRead() { return this.#waiting === 0 && this.#of.reading === this.text; }

  /** @param {Key} key */
  value(key) { return valueAt(this.keys, key); }

  /** @param {string} type @param {() => void} listener @param {AbortSignal} signal */
  on(type, listener, signal) { this.addEventListener(type, listener, { signal }); }

  /** @param {string} text */
  #become(text) {
    this.text = text;
    this.dispatchEvent(new Event("text"));
    this.read();
  }

  /** @param {string} text @param {string} [kind] What is being typed in or nudged, if anything. */
  setText(text, kind = "") {
    if (text === this.text) return;
    if (!kind || kind !== this.#run.kind || performance.now() > this.#run.until) this.past = [...this.past.slice(1 - MOST_VERSIONS), this.text];
    [this.future, this.#run, this.isBeingTyped] = [[], { kind, until: performance.now() + RUN_MILLISECONDS }, kind !== ""];
    this.#become(text);
  }

  /** Edits are made one after another. @param {() => void | Promise<void>} work */
  #enqueue(work) {
    this.#waiting++;
    this.dispatchEvent(new Event("edit"));
    const done = this.#queue.then(work).finally(() => {
      this.#waiting--;
      this.dispatchEvent(new Event("read"));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Waits for the edits that are on their way. */
  settle() { return this.#queue; }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  #step(from, to) {
    return this.#enqueue(() => {
      const text = this[from].pop();
      if (text === undefined) return;
      this[to].push(this.text);
      [this.#run.kind, this.isBeingTyped] = ["", false];
      this.#become(text);
    });
  }

  undo() { return this.#step("past", "future"); }

  redo() { return this.#step("future", "past"); }

  /** Has the server rewrite the text. If he types meanwhile, it is asked again. @param {string} route @param {() => object} body @param {string} [kind] */
  rewrite(route, body, kind) {
    return this.#enqueue(async () => {
      for (;;) {
        const before = this.text, isKnown = this.#of.keys === before;
        const { text, keys } = await (isKnown ? post(route, { ...this.current, ...body() }) : post("edit", { text: before, edits: [] }));
        if (this.text !== before) continue;
        [this.keys, this.#of.keys] = [keys, text];
        if (isKnown) return this.setText(text, kind);
      }
    });
  }

  /** @param {Edit[] | (() => Edit[])} edits A function is called when the edits before it have been made. @param {string} [kind] */
  edit(edits, kind) { return this.rewrite("edit", () => ({ edits: Array.isArray(edits) ? edits : edits() }), kind); }

  /** One reading is asked for at a time, and always of the latest text. */
  async read() {
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.#of.reading !== this.text) {
        const asked = this.current, reading = /** @type {Reading} */ (await post("read", asked));
        const rules = JSON.stringify([reading.keys?.ruleset, reading.keys?.rules]);
        if (reading.keys && rules !== this.#of.rules) [this.catalogue, this.#of.rules] = [await post("catalogue", asked), rules];
        if (asked.text !== this.text) continue;
        [this.reading, this.keys, this.#of.reading, this.#of.keys] = [reading, reading.keys, asked.text, asked.text];
        this.dispatchEvent(new Event("read"));
      }
    } finally {
      this.#isReading = false;
    }
  }
}
