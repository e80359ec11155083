// Keeps a scenario safe: in its file, as a draft in the folder until it is saved, and from being overwritten unasked.

import { connection, get, isConflict, post } from "./api.js";
import { button, dialog, h, labelled, linkTo, notify } from "./dom.js";
import { Scenario } from "./scenario.js";

/** @typedef {{id: number | null, text: string, stamp: string | null}} Draft `stamp` is that of the file which it is an edit of. */
/** @typedef {{text: string, stamp: string | null, is_built_in: boolean, draft: Draft | null, picture: any}} Opened */

const WATCH_MILLISECONDS = 1500;

/**
 * Asks for the name of a new file, until one is free, and writes it.
 * @param {string} title @param {string} suggestion @param {(stem: string) => string | Promise<string>} text @param {import("./dom.js").Child} [more]
 */
export async function saveAsNew(title, suggestion, text, more) {
  const input = h("input", { value: suggestion, required: true, autofocus: true }), trouble = h("p.error", { role: "alert" });
  while (await dialog(title, [labelled("Name of the file", input), more, trouble], ["Save"])) {
    const stem = input.value.trim().replace(/\.toml$/i, ""), name = `${stem}.toml`;
    try {
      await post("save", { name, text: await text(stem), stamp: null });
      return name;
    } catch (error) {
      trouble.textContent = `${/** @type {Error} */ (error).message}.`;
    }
  }
  return null;
}

export class Saving extends EventTarget {
  /** Something else has changed the file, and he has not yet said which to keep. */
  isInConflict = false;
  #trouble = "";
  #work = Promise.resolve();

  /** This tab's own unsaved work comes before any that another left in the folder. @param {string} name @param {AbortSignal} signal */
  static async open(name, signal) {
    const opened = /** @type {Opened} */ (await get("open", { name })), own = sessionStorage.getItem(name);
    const saving = new Saving(name, opened, own ? JSON.parse(own) : opened.draft), timer = setInterval(() => saving.#watch(), WATCH_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
    connection.addEventListener("change", () => connection.isLost || saving.#keepDraft(), { signal });
    await saving.scenario.read();
    return saving;
  }

  /** @param {string} name @param {Opened} opened @param {Draft | null} draft */
  constructor(name, opened, draft) {
    super();
    const isRestored = draft !== null && draft.text !== opened.text;
    this.opened = opened;
    this.scenario = new Scenario(name, opened.text);
    this.saved = { text: opened.text, stamp: isRestored ? draft.stamp : opened.stamp };
    this.draftId = draft?.id ?? null;
    this.isInConflict = this.saved.stamp !== opened.stamp;
    this.scenario.addEventListener("text", () => this.#keepDraft());
    if (isRestored) {
      [this.scenario.text, this.scenario.past] = [draft.text, [opened.text]];
      notify("Your unsaved work is back. Undo goes back to the saved file.");
    }
    if (draft) this.#keepDraft();
  }

  get isUnsaved() { return this.scenario.text !== this.saved.text; }

  /** Reads and writes of the file take turns. @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#work.then(work).finally(() => this.dispatchEvent(new Event("change")));
    this.#work = done.catch(() => {});
    return done;
  }

  #remember() {
    const { name, text } = this.scenario;
    sessionStorage.removeItem(name);
    if (this.isUnsaved) sessionStorage.setItem(name, JSON.stringify({ id: this.draftId, text, stamp: this.saved.stamp }));
  }

  #keepDraft() {
    const { name, text } = this.scenario;
    this.#inTurn(async () => {
      if (text !== this.scenario.text || !this.isUnsaved && this.draftId === null) return;
      try {
        this.draftId = await post("draft", { name, draft: this.isUnsaved ? { text, stamp: this.saved.stamp } : null, follows: this.draftId });
        this.#trouble = "";
      } catch (error) {
        this.#trouble = connection.isLost ? "" : `Unsaved work is kept only in this tab: ${/** @type {Error} */ (error).message}.`;
      }
      this.#remember();
    });
    this.#remember();
  }

  /** What is in the file now becomes the text. Undo brings back what he had. */
  async #takeFile() {
    const { text, stamp } = await get("open", { name: this.scenario.name });
    [this.saved, this.isInConflict] = [{ text, stamp }, false];
    this.scenario.setText(text);
    this.#keepDraft();
  }

  #watch() {
    return this.#inTurn(async () => {
      const stamp = await get("stamp", { name: this.scenario.name });
      this.isInConflict = stamp !== this.saved.stamp;
      if (!this.isInConflict || this.isUnsaved || !this.scenario.isSettled || stamp === null) return;
      await this.#takeFile();
      notify("The file was changed by another program or tab, and has been read again.");
    });
  }

  /** @param {string | null} stamp That of the file which is to be replaced. */
  async #write(stamp) {
    const { name, text } = this.scenario;
    [this.saved, this.isInConflict] = [{ text, ...await post("save", { name, text, stamp }) }, false];
    this.#keepDraft();
  }

  async saveAs() {
    const { scenario } = this;
    await scenario.settle();
    const name = await saveAsNew("Save as a new file", this.opened.is_built_in ? `my-${scenario.stem}` : `${scenario.stem}-2`, () => scenario.text);
    if (!name) return;
    this.saved = { ...this.saved, text: scenario.text };
    this.#keepDraft();
    await this.#work;
    location.hash = linkTo({ scenario: name });
  }

  async save() {
    await this.scenario.settle();
    if (this.opened.is_built_in) return this.saveAs();
    try {
      await this.#inTurn(() => this.#write(this.saved.stamp));
    } catch (error) {
      if (!isConflict(error)) throw error;
      await this.#resolve();
    }
  }

  async #resolve() {
    const { name } = this.scenario, stamp = await get("stamp", { name });
    const choices = stamp === null ? ["Save mine as a new file", "Write it again"] : ["Save mine as a new file", "Replace it with mine", "Take that version"];
    const choice = await dialog("The file has changed", h("p", {}, `Another program or tab has ${stamp === null ? "removed" : "changed"} ${name} since you opened it.`), choices);
    if (choice === choices[0]) await this.saveAs();
    else if (choice) await this.#inTurn(() => (choice === choices[1] ? this.#write(stamp) : this.#takeFile()));
  }

  /** What he must be told of the file, if anything. */
  warning() {
    if (!this.isInConflict) return this.#trouble;
    return [`${this.scenario.name} has been changed by another program or tab. `, button("Choose which to keep", () => this.#resolve())];
  }
}
