// The scenario's own text.

import { h } from "../dom.js";
import "../marked-text.js";

/** @param {import("../scenario.js").Scenario} scenario */
export function textPanel(scenario) {
  const placed = scenario.isRead ? scenario.reading.problems.filter((problem) => problem.start !== undefined) : [];
  const marks = placed.map(({ start = 0, words = "", is_error }) => ({ start, end: start + Math.max(1, words.length), isError: is_error }));
  return h("marked-text.whole", { label: "The scenario's text", text: scenario.text, marks, ontype: (/** @type {string} */ text) => scenario.setText(text, "text") });
}
