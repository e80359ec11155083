// Controls that each show one key of the scenario, and edit it.

import { Refusal } from "./api.js";
import { checkbox, h, labelled, notify, select } from "./dom.js";
import { listed, setting } from "./scenario.js";

/** @import { Edit, Key, Keys, Scenario } from "./scenario.js" */

/** A decimal comma is as good as a point. @param {string} text */
export function numberFrom(text) {
  const typed = text.trim().replace(/^(-?\d+),(\d{1,2})$/, "$1.$2").replace(/["″]$/, "");
  if (typed && !Number.isFinite(Number(typed))) throw new Refusal(`“${text}” is not a number.`);
  return typed ? Number(typed) : undefined;
}

/** @param {string} label @param {unknown} value @param {(text: string) => unknown} change @param {import("./dom.js").Properties} [more] */
export function textField(label, value, change, more) {
  const shown = typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
  const onchange = async (/** @type {any} */ { target }) => {
    try {
      await change(target.value);
    } catch (error) {
      target.value = shown;
      notify(/** @type {Error} */ (error).message);
    }
  };
  return labelled(label, h("input", { type: "text", value: shown, onchange, autocomplete: "off", ...more }));
}

/** @param {string} label @param {unknown} value @param {(number: number | undefined) => unknown} change @param {string} [placeholder] */
export const numberField = (label, value, change, placeholder = "") => textField(label, value, (text) => change(numberFrom(text)), { inputMode: "decimal", placeholder });

/** The fields for the keys under one. A key that is left empty is taken out of the text. @param {Scenario} scenario @param {Key} base */
export function fieldsOf(scenario, ...base) {
  const key = (/** @type {string} */ name) => [...base, ...name.split(".")];
  const value = (/** @type {string} */ name) => scenario.value(key(name));
  /** @param {string} name @param {unknown} to @param {string} [kind] */
  const set = (name, to, kind) => scenario.edit([setting(key(name), to)], kind);
  return {
    key,
    value,
    set,
    /** @param {string} label @param {string} name */
    text: (label, name, placeholder = "") => textField(label, value(name), (text) => set(name, text.trim()), { placeholder }),
    /** @param {string} label @param {string} name */
    number: (label, name, placeholder = "") => numberField(label, value(name), (number) => set(name, number), placeholder),
    /** @param {string} label @param {string} name @param {(string | string[])[]} options */
    choice: (label, name, options) => labelled(label, select(options, String(value(name) ?? ""), (option) => set(name, option))),
    /** @param {string} label @param {string} name */
    flag: (label, name) => checkbox(label, Boolean(value(name)), (isOn) => set(name, isOn || undefined)),
    /** @param {string} label @param {string} name */
    prose: (label, name) => labelled(label, h("textarea", { rows: 2, value: value(name) ?? "", oninput: (/** @type {any} */ event) => set(name, event.target.value, name) })),
    /** @param {string} label @param {string} name @param {string[]} options @param {string} [ifNone] */
    several: (label, name, options, ifNone = "") => {
      const change = (/** @type {string} */ option, /** @type {boolean} */ isOn) => scenario.edit(() => {
        const now = listed(value(name)).filter((each) => each !== option).concat(isOn ? [option] : []);
        return [setting(key(name), now.length ? now : undefined)];
      });
      const boxes = [...new Set([...options, ...listed(value(name))])].map((option) => checkbox(option, listed(value(name)).includes(option), (isOn) => change(option, isOn)));
      return h("fieldset.several", {}, h("legend", {}, label), boxes.length ? boxes : h("p.aside", {}, ifNone));
    },
  };
}

/** Where the names of each kind of thing are written. A `*` is every entry or item. */
const MENTIONS = {
  side: ["first", "ambush.ambusher", "clock.after", "victory.time_out", "victory.objective.*.side", "table.feature.*.owner", "politics.site.*.owner", "rules.modifier.*.when.*.side"],
  feature: ["victory.objective.*.features.*", "victory.objective.*.including.*", "DEPLOY.features.*", "DEPLOY.occupy.*.feature", "politics.site.*.feature"],
  zone: ["victory.objective.*.zone", "DEPLOY.zone"],
  line: ["DEPLOY.between.*", "DEPLOY.unseen_from"],
};

/** The edits that make all that names a thing follow its new name. @param {Keys | null} keys @param {keyof typeof MENTIONS} kind @param {string} from @param {string} to */
export function mentionsRenamed(keys, kind, from, to) {
  /** @param {any} value @param {string[]} pattern @param {Key} key @returns {Edit[]} */
  const within = (value, [step, ...rest], key) => {
    // B1: a sector is named for its building.
    const sector = typeof value === "string" && value.toLowerCase().startsWith(from.toLowerCase()) ? value.slice(from.length) : "none";
    if (step === undefined) return /^(\.\d+)?$/.test(sector) ? [{ set: [key, to + sector] }] : [];
    const entries = value && typeof value === "object" ? Object.entries(value) : [];
    return entries.filter(([name]) => step === "*" || name === step).flatMap(([name, inner]) => within(inner, rest, [...key, Array.isArray(value) ? String(+name + 1) : name]));
  };
  const patterns = new Set(MENTIONS[kind].flatMap((pattern) => ["side.*.deploy", "side.*.unit.*.deploy"].map((deploy) => pattern.replace("DEPLOY", deploy))));
  return [...patterns].flatMap((pattern) => within(keys, pattern.split("."), []));
}
