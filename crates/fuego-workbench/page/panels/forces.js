// Each side's force list, with what Fuego makes of it, and the side's other keys.

import { Refusal, library } from "../api.js";
import { button, fromServer, h } from "../dom.js";
import { fieldsOf, mentionsRenamed, numberField, textField } from "../fields.js";
import "../marked-text.js";
import { setting } from "../scenario.js";

/** @import { Problem, Scenario } from "../scenario.js" */

const AS_LISTED = ["", "as the list says"];
const ALLEGIANCES = ["regular-army", "communist", "socialist", "basque", "marxist", "republican-party", "anarchist"];
const ARMIES = ["republican", "nationalist", "spanish", "french", "riffi", "portuguese", "insurgent"];

/** Quotes and escapes move the words a little in the file, so the nearest place that has them is taken. @param {string} list @param {Problem} problem */
function markOf(list, { words = "", list: where, is_error }) {
  const start = words ? list.lastIndexOf(words, where?.start) : -1;
  return start < 0 ? [] : [{ start, end: start + words.length, isError: is_error }];
}

/** A side's `adjust`, such as `rifle +1, morale -1`. @param {any} edits @returns {string} */
const inWords = (edits) => Object.entries(edits).map(([key, value]) => (
  typeof value === "object" ? inWords(value) : typeof value === "number" ? `${key} ${value > 0 ? "+" : ""}${value}` : `${value ? "" : "not "}${key}`)).join(", ");

/** @param {Scenario} scenario @param {string} side @param {string} name */
function rename(scenario, side, name) {
  if (!name || scenario.sides.some((each) => each.toLowerCase() === name.toLowerCase())) throw new Refusal("Each side needs a name of its own.");
  return scenario.edit(() => [...mentionsRenamed(scenario.keys, "side", side, name), { rename: [["side", side], name] }, { rename: [["reinforcements", side], name] }]);
}

/** @param {Scenario} scenario @param {string} side @param {number} number */
function sideSection(scenario, side, number) {
  const fields = fieldsOf(scenario, "side", side), list = String(fields.value("force") ?? ""), reading = scenario.reading.forces[number];
  const problems = scenario.reading.problems.filter((problem) => problem.list?.side === side);
  const marks = scenario.isRead ? problems.flatMap((problem) => markOf(list, problem)) : [];
  const limit = (/** @type {number | undefined} */ stands) => scenario.edit([setting(fields.key(stands ? "casualty_limit.stands" : "casualty_limit"), stands || undefined)]);
  const ontype = (/** @type {string} */ text) => fields.set("force", text, `force of ${side}`);
  return h(`section.side.side-${number}`, { "aria-label": side },
    textField("Name of the side", side, (name) => rename(scenario, side, name.trim())),
    h("div.beside", {},
      h("div", {}, h("h3", {}, "Its list, as it is published"), h("marked-text", { label: `Force list of ${side}`, text: list, marks, ontype })),
      h("div.reading", {}, h("h3", {}, "As Fuego reads it"),
        problems.map((problem) => h(problem.is_error ? "p.error" : "p.caution", {}, problem.text)),
        reading ? h("div", {}, fromServer(reading)) : !problems.length && h("p.aside", {}, "It cannot be read until the errors under the map are mended."))),
    fields.value("adjust") !== undefined && h("div.row", {},
      h("p.grow.caution", {}, `The list is then adjusted: ${inWords(fields.value("adjust"))}.`),
      button("Take that off", () => scenario.edit([setting(fields.key("adjust"), undefined)]))),
    h("div.fields", {},
      fields.choice("Morale", "morale", [AS_LISTED, "green", "regular", "veteran"]),
      scenario.keys?.kind === "battle" ? [
        fields.choice("Command", "command", [AS_LISTED, "good", "ok", "poor"]),
        numberField("Loses with this many stands", fields.value("casualty_limit.stands"), limit, "no limit"),
      ] : fields.text("Cover", "cover", "open")),
    h("details", {}, h("summary", {}, "Army, politics and briefing"), h("div.fields", {},
      fields.choice("Company from the library", "library", [["", "none"], ...library.companies.map(([name]) => name)]),
      fields.choice("Army", "army", [["", "any"], ...ARMIES]),
      fields.choice("Allegiance", "allegiance", [AS_LISTED, ...ALLEGIANCES]),
      fields.number("Hand of Fate rolls", "hand_of_fate", "by the rules")),
    fields.several("Traits", "traits", ["reckless", "timid", "untrained", "foreign", "human-wave", "recon"]),
    fields.prose("Briefing, for the sheet", "briefing")));
}

/** @param {Scenario} scenario */
export const forcesPanel = (scenario) => scenario.sides.map((side, number) => sideSection(scenario, side, number));
