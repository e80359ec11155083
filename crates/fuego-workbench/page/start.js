// The start screen: the folder's scenarios and games, the built-ins, and ways to start a new one.

import { address, get, post } from "./api.js";
import { button, h, labelled, linkTo, select } from "./dom.js";
import { GENERATORS } from "./panels/terrain.js";
import { outcomeOf } from "./play/record.js";
import { saveAsNew } from "./saving.js";

/** @typedef {{name: string, title: string | null, kind: string | null, about: string | null, is_unsaved: boolean}} Card */

const SIZES = [[24, 24], [36, 36], [48, 36], [48, 48], [72, 48], [96, 60]];
const WITH_NO_TABLE = /** @type {Record<string, string>} */ ({ exchange: "A fire exchange", politics: "The political game" });

/** @param {string} name @param {(stem: string) => Promise<string>} text @param {import("./dom.js").Child} [more] */
async function create(name, text, more) {
  const scenario = await saveAsNew("A new scenario", name, text, more);
  if (scenario) location.hash = linkTo({ scenario });
}

/** @param {boolean} isGenerated */
function createTable(isGenerated) {
  let size = "48,36", generator = GENERATORS[0][0];
  const sizes = labelled("Size of the table", select(SIZES.map((each) => [String(each), `${each[0] / 12}′ × ${each[1] / 12}′`]), size, (value) => { size = value; }));
  const kinds = isGenerated && labelled("Kind of terrain", select(GENERATORS, generator, (value) => { generator = value; }));
  return create("my-scenario", async (stem) => {
    const title = stem.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
    const edits = [{ set: [["name"], title] }, { set: [["table", "size"], size.split(",").map(Number)] }];
    const { text } = await post("edit", { text: await get("blank"), edits });
    return isGenerated ? (await post("generate", { name: `${stem}.toml`, text, generator, seed: Date.now() })).text : text;
  }, [sizes, kinds]);
}

/** @param {Card} scenario */
function card({ name, title, kind, about, is_unsaved }) {
  const copy = () => create(`my-${name.replace(/\.toml$/i, "")}`, async () => (await get("open", { name })).text);
  const picture = WITH_NO_TABLE[kind ?? ""] ? h("div.picture", {}, WITH_NO_TABLE[kind ?? ""]) : h("img.picture", { src: address("thumbnail", { name }), alt: "", loading: "lazy" });
  return h("li.card", {},
    h("a", { href: linkTo({ scenario: name }) }, picture, h("b", {}, title ?? name), about && h("span.aside", {}, about)),
    h("div.row", {}, h("span.aside.grow", {}, name, is_unsaved && h("span.badge", {}, "unsaved work")), button("Copy", copy, { "aria-label": `Copy ${name}` })));
}

/** @param {import("./play/record.js").SavedGame} game */
function gameLine({ name, heading }) {
  return h("li", {}, h("a", { href: linkTo({ game: name }) }, name), " ", h("span.aside", {}, heading ? `${heading.title}: ${outcomeOf(heading)}` : "cannot be read"));
}

/** @returns {Promise<import("./main.js").Screen>} */
export async function openStart() {
  const { folder, scenarios, built_ins, games } = await get("scenarios");
  const element = h("main.start", {},
    h("h1", {}, "Fuego"),
    h("p.lead", {}, "Draw a scenario for Crossfire, and see whether it is fair as you work."),
    h("div.row", {}, button("Start from a blank table", () => createTable(false), { className: "primary" }), button("Start from a generated table", () => createTable(true))),
    h("h2", {}, "Your scenarios"),
    h("p.aside", {}, scenarios.length ? `These are in ${folder}.` : `There are none yet in ${folder}. Start one, or copy a built-in.`),
    h("ul.cards", { "aria-label": "Your scenarios" }, scenarios.map(card)),
    games.length > 0 && [h("h2", {}, "Your games"), h("ul.games", {}, games.map(gameLine))],
    h("h2", {}, "Built in"),
    h("ul.cards", { "aria-label": "Built-in scenarios" }, built_ins.map(card)));
  return { element, title: "Scenarios" };
}
