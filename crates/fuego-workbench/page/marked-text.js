// A text box in which some words are marked. The marks are drawn on a copy of the text that lies behind it.

import { h } from "./dom.js";

/** @typedef {{start: number, end: number, isError: boolean}} Mark */

export class MarkedText extends HTMLElement {
  #box = h("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
  #behind = h("pre", { "aria-hidden": true });
  /** @type {(text: string) => void} */
  ontype = () => {};

  connectedCallback() {
    this.replaceChildren(this.#behind, this.#box);
    this.#box.onscroll = () => this.#behind.scrollTo(this.#box.scrollLeft, this.#box.scrollTop);
    this.#box.oninput = () => {
      this.marks = [];
      this.ontype(this.#box.value);
    };
  }

  /** @param {string} label */
  set label(label) { this.#box.ariaLabel = label; }

  get text() { return this.#box.value; }

  /** The caret stays about where it was. */
  set text(text) {
    const caret = this.#box.selectionStart;
    this.#box.value = text;
    this.#box.setSelectionRange(caret, caret);
  }

  /** @param {Mark[]} marks */
  set marks(marks) {
    const { text } = this, parts = [];
    let done = 0;
    for (const { start, end, isError } of marks.toSorted((a, b) => a.start - b.start)) {
      if (start < done) continue;
      parts.push(text.slice(done, start), h(isError ? "mark.error" : "mark", {}, text.slice(start, end)));
      done = end;
    }
    // The copy must be able to scroll as far as the box does.
    this.#behind.replaceChildren(...parts, marks.length ? `${text.slice(done)}\n\n\n` : "");
    this.#behind.scrollTo(this.#box.scrollLeft, this.#box.scrollTop);
  }
}

customElements.define("marked-text", MarkedText);
