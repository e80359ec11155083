// Where a side sets up.

import { Refusal } from "../api.js";
import { h, labelled, select } from "../dom.js";
import { fieldsOf } from "../fields.js";
import { listed, namesIn, setting } from "../scenario.js";

/** @import { Scenario } from "../scenario.js" */

export const EDGES = ["north", "south", "east", "west"];
export const NO_NAMED_FEATURES = "Select a feature on the map and give it a name, and it will be listed here.";
const PLACES = [["edge", "near an edge"], ["zone", "in a zone"], ["between", "between two lines or edges"], ["features", "in named features"], ["enter", "off the table, and moves on"]];

/** @param {Scenario} scenario @returns {string[]} */
export const namedFeatures = (scenario) => listed(scenario.value(["table", "feature"])).map((feature) => feature?.name).filter((name) => typeof name === "string");

/** @param {Scenario} scenario @param {string} side @param {number} number */
export function deployment(scenario, side, number) {
  const fields = fieldsOf(scenario, "side", side, "deploy"), place = PLACES.find(([key]) => fields.value(key) !== undefined)?.[0] ?? "";
  const [zones, lines, features] = [namesIn(scenario.keys?.zone), namesIn(scenario.keys?.line), namedFeatures(scenario)];
  const edge = fields.value("edge") ?? fields.value("enter") ?? ["south", "north"][number % 2];

  /** @param {string} wanted */
  function moveTo(wanted) {
    const usual = /** @type {Record<string, any>} */ ({ edge, enter: edge, zone: zones[0], features: features[0] && [features[0]], between: lines[0] && [edge, lines[0]] })[wanted];
    const missing = { zone: "Draw a zone on the map first.", between: "Draw a lettered line on the map first." }[wanted] ?? NO_NAMED_FEATURES;
    const old = ["depth", ...PLACES.map(([key]) => key)].filter((key) => key !== wanted).map((key) => setting(fields.key(key), undefined));
    // Even an empty edit puts the form back as it was.
    if (!usual) return scenario.edit([]).then(() => Promise.reject(new Refusal(missing)));
    return scenario.edit([setting(fields.key(wanted), usual), ...old, setting(fields.key("depth"), wanted === "edge" ? 8 : undefined)]);
  }

  const particulars = {
    edge: () => [fields.choice("Edge", "edge", EDGES), fields.number("Depth in inches", "depth")],
    enter: () => fields.choice("Edge", "enter", EDGES),
    zone: () => fields.choice("Zone", "zone", zones),
    between: () => [fields.choice("Between", "between.1", [...lines, ...EDGES]), fields.choice("And", "between.2", [...lines, ...EDGES])],
  }[place];
  return h(`fieldset.side.side-${number}`, {}, h("legend", {}, `Set-up of ${side}`),
    h("div.fields", {}, labelled("It starts", select(PLACES, place, moveTo)), particulars?.()),
    place === "features" && fields.several("Features", "features", features, NO_NAMED_FEATURES),
    place !== "enter" && fields.flag("Hidden, wherever it is in a feature", "hidden"));
}
