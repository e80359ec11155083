// Asks who is to play, and starts a game.

import { library, post } from "../api.js";
import { dialog, h, labelled, linkTo, notify, select } from "../dom.js";

/** Gives each side's player, with null for a person, or nothing if he thinks better of it. @param {string} title @param {string[]} sides */
export async function askPlayers(title, sides) {
  let own = "0", opponent = "standard";
  const form = [
    labelled("You play", select([...sides.map((side, number) => [String(number), side]), ["both", "both sides, with a friend"]], own, (side) => { own = side; })),
    labelled("Against", select(library.players.map(([name, about]) => [name, `${name}: ${about.replace(/^\w+: /, "")}`]), opponent, (name) => { opponent = name; })),
    h("p.aside", {}, "The game is saved in the folder after every choice."),
  ];
  if (await dialog(title, form, ["Start"])) return ["0", "1"].map((side) => (own === side || own === "both" ? null : opponent));
}

/** @param {import("../scenario.js").Scenario} scenario */
export async function invite(scenario) {
  const players = await askPlayers("Play this scenario", scenario.sides);
  if (!players) return;
  notify("Setting up the game…");
  location.hash = linkTo({ game: await post("game/start", { ...scenario.current, players }), from: scenario.name });
}
