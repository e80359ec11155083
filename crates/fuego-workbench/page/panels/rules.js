// The ruleset, and the scenario's own house rules.

import { library } from "../api.js";
import { button, checkbox, h, labelled } from "../dom.js";
import { fieldsOf, numberField, textField } from "../fields.js";
import { listed, setting } from "../scenario.js";

/** @import { Scenario, Setting } from "../scenario.js" */

const MOST_FOUND = 25;
let sought = "";

/** @param {Scenario} scenario @param {Setting} rule */
function settingRow(scenario, { key, value, rule, basis, about }) {
  const steps = ["rules", ...key.split(".")], set = (/** @type {unknown} */ to) => scenario.edit([setting(steps, to)]);
  const control = typeof value === "boolean" ? checkbox(key, value, set) : typeof value === "number" ? numberField(key, value, set)
    : textField(key, value, (text) => set(typeof value === "string" || !text.trim() ? text.trim() : JSON.parse(text)));
  const isOwn = scenario.value(steps) !== undefined;
  return h("li", { id: `rule-${key}` }, h("div.row", {}, control, isOwn && button("Reset", () => set(undefined), { "aria-label": `Reset ${key}` })), h("p.aside", {}, `${about} (${rule}, ${basis.replace("-", " ")})`));
}

/** @param {Scenario} scenario @param {() => void} refresh */
export function rulesPanel(scenario, refresh) {
  const settings = scenario.catalogue.settings.filter(({ key }) => !key.startsWith("modifier.")), words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const own = settings.filter(({ key }) => scenario.value(["rules", ...key.split(".")]) !== undefined);
  const found = words.length ? settings.filter((each) => !own.includes(each) && words.every((word) => `${each.key} ${each.rule} ${each.about}`.toLowerCase().includes(word))) : [];
  const modifiers = listed(scenario.value(["rules", "modifier"])).map((modifier, index) => h("li", {}, h("div.row", {}, h("span.grow", {}, `The modifier “${modifier?.name}”`),
    button("Remove", () => scenario.edit([{ remove: ["rules", "modifier", String(index + 1)] }]), { "aria-label": `Remove ${modifier?.name}` }))));
  const search = (/** @type {any} */ event) => {
    sought = event.target.value;
    refresh();
  };
  const houseRule = (/** @type {string[]} */ [name, about]) => h("li", {}, h("div.row", {}, h("span.grow", {}, h("b", {}, name), " ", about),
    button("Add", () => scenario.rewrite("apply", () => ({ change: name })), { "aria-label": `Add ${name}` })));
  return [
    fieldsOf(scenario).choice("Ruleset", "ruleset", library.rulesets.map(([name]) => name)),
    h("h3", {}, "This scenario's house rules"),
    h("ul.rules", {}, own.map((each) => settingRow(scenario, each)), modifiers, !own.length && !modifiers.length && h("li.aside", {}, "It has none.")),
    labelled("Find a rule to change", h("input", { type: "search", value: sought, oninput: search, placeholder: "such as rally, smoke or hand of fate" })),
    h("ul.rules", {}, found.slice(0, MOST_FOUND).map((each) => settingRow(scenario, each)),
      found.length > MOST_FOUND ? h("li.aside", {}, `${found.length - MOST_FOUND} more match. Add a word.`) : words.length > 0 && !found.length && h("li.aside", {}, "No other rule matches.")),
    h("h3", {}, "Ready-made house rules"),
    h("ul.rules", {}, library.house_rules.map(houseRule)),
  ];
}
