// A scene in words and dice.

/** @import { Game, Scene, State } from "./scenes.js" */

/** @param {string} name @param {string} className @param {string | number} [text] */
export function element(name, className, text) {
  return Object.assign(document.createElement(name), { className, textContent: String(text ?? "") });
}

/** @param {Game} game @param {State} state */
export function statusOf(game, state) {
  const phase = state.isOver ? "The end" : state.initiative ? `Initiative ${state.initiative}: ${game.sides[state.phasing]}` : game.size ? "Set-up" : "";
  const lost = game.sides.map((side, index) => `${side} ${state.losses.filter((loss) => loss.side === index).length}`).join(", ");
  return [phase, state.minutes && `${state.minutes} minutes gone`, state.night && "night", state.losses.length && `lost: ${lost}`].filter(Boolean).join(" · ");
}

/** @param {Scene} scene */
export function diceOf(scene) {
  return scene.rolls.map(({ who, dice, result }) => {
    const roll = element("span", "roll", who);
    roll.append(...dice.map((die) => element("b", "die", die)), element("i", "", result));
    return roll;
  });
}

/** @param {Scene} scene @param {number | null} viewer The side whose view it is, or null for the umpire's. */
export function commentaryOf(scene, viewer) {
  const item = element("li", ""), known = scene.lines.filter(({ secret }) => secret === null || viewer === null || secret === viewer);
  item.append(...known.map(({ text }) => element("p", `indent-${Math.min(3, text.search(/\S/) >> 1)}`, text.trim())));
  return item;
}
