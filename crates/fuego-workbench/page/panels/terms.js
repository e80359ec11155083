// The terms of a battle: who sets up where, the clock, how it is won, and the prose for the sheet.

import { button, checkbox, h, labelled, select } from "../dom.js";
import { fieldsOf, numberField } from "../fields.js";
import { listed, namesIn, setting } from "../scenario.js";
import { EDGES, NO_NAMED_FEATURES, deployment, namedFeatures } from "./deployment.js";

/** @import { Scenario } from "../scenario.js" */

const USUAL_CLOCK = { after: "either", on: 5, step: 15, length: 240 };
const OBJECTIVES = [["hold", "Hold ground"], ["exit", "Leave by an edge"], ["destroy", "Destroy a unit"], ["capture", "Capture a piece"], ["contact", "Make contact"], ["reveal", "Reveal the enemy"]];

/** The sides, and in an ambush the roles. @param {Scenario} scenario */
const parties = (scenario) => [...scenario.sides, ...(scenario.keys?.ambush ? ["ambusher", "ambushed"] : [])];

/** The labels that the force lists give with `[#label]`. @param {Scenario} scenario */
function labels(scenario) {
  const lists = scenario.sides.map((side) => String(scenario.value(["side", side, "force"]) ?? "")).join("\n");
  return [...new Set([...lists.matchAll(/[[,]\s*#([^\s,\]]+)/g)].map((match) => match[1]))];
}

/** @param {Scenario} scenario */
function clock(scenario) {
  const fields = fieldsOf(scenario, "clock"), hasClock = scenario.keys?.clock !== undefined;
  const turn = (/** @type {boolean} */ isOn) => scenario.edit(isOn ? Object.entries(USUAL_CLOCK).map(([key, value]) => setting(["clock", key], value)) : [{ remove: ["clock"] }]);
  return h("fieldset", {}, h("legend", {}, "Clock"), checkbox("The game has a moving clock", hasClock, turn), hasClock && h("div.fields", {},
    fields.choice("Rolled after", "after", [["", "the usual side"], ["either", "either side"], ...parties(scenario)]),
    fields.number("Advances on a die of", "on"),
    fields.number("Minutes at a time", "step"),
    fields.number("Minutes in the game", "length"),
    fields.text("Starts at", "start", "such as 09:00")));
}

/** @param {Scenario} scenario @param {number} number From 1. */
function objective(scenario, number) {
  const base = ["victory", "objective", String(number)], fields = fieldsOf(scenario, ...base), type = fields.value("type"), zones = namesIn(scenario.keys?.zone);
  /** @param {Record<string, unknown>} values */
  const setAll = (values) => scenario.edit(Object.entries(values).map(([key, value]) => setting(fields.key(key), value)));
  const reward = select([["win", "the game"], ["points", "points"]], fields.value("result") ? "win" : "points", (kind) => setAll(kind === "win" ? { result: "win", points: undefined } : { points: 1, result: undefined }));
  const ground = select([["", "named features"], ...zones.map((zone) => [zone, `all in the zone ${zone}`])], fields.value("zone") ?? "", (zone) => setAll({ zone, features: undefined, including: undefined }));
  const particulars = type === "hold" ? [labelled("Ground", ground), fields.number("How many of them", "count", "all"), fields.number("For enemy initiatives", "initiatives", "at the end")] : [
    type !== "exit" && fields.choice("Label of the target", "target", [["", "any enemy"], ...labels(scenario)]),
    ["exit", "capture"].includes(type) && fields.choice("Edge to leave by", "edge", [["", "none"], ...EDGES]),
    !["contact", "reveal"].includes(type) && fields.number("How many stands", "count", "all"),
  ];
  return h("fieldset.objective", {}, h("legend", {}, `Objective ${number}: ${OBJECTIVES.find(([each]) => each === type)?.[1].toLowerCase() ?? type}`),
    h("div.fields", {}, fields.choice("For", "side", [["", "either side"], ...parties(scenario)]), labelled("It wins", reward), !fields.value("result") && fields.number("Points", "points"), particulars),
    type === "hold" && !fields.value("zone") && fields.several("Features to hold", "features", namedFeatures(scenario), NO_NAMED_FEATURES),
    type === "hold" ? fields.flag("A fighting stand must be in it", "occupy") : ["destroy", "contact", "reveal"].includes(type) && fields.flag("Points for each stand", "each"),
    button("Remove", () => scenario.edit([{ remove: base }]), { "aria-label": `Remove objective ${number}` }));
}

/** @param {Scenario} scenario @param {string} type */
function addObjective(scenario, type) {
  const [feature] = namedFeatures(scenario), side = scenario.sides[0];
  const usual = { hold: { ...(feature && { features: [feature] }), points: 2 }, exit: { side, edge: "north", points: 1 }, capture: { side, result: "win" } }[type] ?? { side, each: true, points: 1 };
  return scenario.edit([{ append: [["victory", "objective"], [{ type, ...usual }]] }]);
}

/** @param {Scenario} scenario */
function victory(scenario) {
  const fields = fieldsOf(scenario, "victory"), winners = parties(scenario).map((party) => [party, `a win for ${party}`]);
  const suddenDeath = (/** @type {number | undefined} */ points) => fields.set(points ? "sudden_death.points" : "sudden_death", points || undefined);
  return h("fieldset", {}, h("legend", {}, "Victory"), h("div.fields", {},
    labelled("When time is up", select([["most-points", "most points win"], ["draw", "a draw"], ...winners], fields.value("time_out") ?? "most-points", (result) => fields.set("time_out", result))),
    fields.number("Points for a kill by fire", "fire_kill", "0"),
    fields.number("For a kill in close combat", "close_combat_kill", "0"),
    numberField("Points that win at once", fields.value("sudden_death.points"), suddenDeath, "never")),
  listed(fields.value("objective")).map((_, index) => objective(scenario, index + 1)),
  labelled("Add an objective", select([["", "choose a kind"], ...OBJECTIVES], "", (type) => addObjective(scenario, type))));
}

/** @param {Scenario} scenario */
export function termsPanel(scenario) {
  const fields = fieldsOf(scenario), isBattle = scenario.keys?.kind === "battle", sides = [["", "diced"], ...scenario.sides];
  const prose = [["Setting", "setting"], ["History", "history"], ["Preparation", "preparation"], ["Special rules, in words only", "special_rules"], ["Credit", "credit"]];
  return [
    h("div.fields", {}, fields.text("Title", "name"), scenario.keys?.ambush ? fields.choice("Ambusher", "ambush.ambusher", sides) : fields.choice("First initiative", "first", sides)),
    isBattle && !scenario.keys?.ambush && scenario.sides.map((side, number) => deployment(scenario, side, number)),
    isBattle && [clock(scenario), victory(scenario)],
    h("details", {}, h("summary", {}, "Prose for the sheet"), prose.map(([label, key]) => fields.prose(label, `text.${key}`))),
    h("p.aside", {}, "Arrivals, reinforcements, the political game and the terms of single units are written under Text."),
  ];
}
