// Shows a game's scenes on the map, at a pace that can be followed, with their dice and commentary.

import { h, svg } from "../dom.js";
import { MapView } from "../map/view.js";
import { Board } from "../viewer/board.js";
import { scenesOf } from "../viewer/scenes.js";
import { commentaryOf, diceOf, statusOf } from "../viewer/telling.js";

/** @import { Game, Scene } from "../viewer/scenes.js" */

/** The milliseconds for which a scene is shown. */
export const PACES = [["2000", "slow"], ["1000", "steady"], ["400", "brisk"], ["0", "at once"]];

export class Stage {
  view = new MapView("The table. The lists beside it have all the same choices.");
  /** The offers are drawn here. */
  over = svg("g", { "class": "over" });
  dice = h("div.dice", { "aria-label": "Dice" });
  commentary = h("ol.commentary", { "aria-label": "What has happened", tabIndex: 0 });
  status = h("span.grow");
  pace = localStorage.getItem("pace") ?? PACES[1][0];
  /** @type {Scene[]} */
  scenes = [];
  now = 0;
  /** Where each stand is drawn. @type {Map<number, number[]>} */
  places = new Map();
  /** @type {Board | null} */
  #board = null;
  /** @type {number | null} */
  #viewer = null;
  #skip = () => {};

  /** @param {string} map @param {Game} script @param {number | null} viewer The side whose view it is, or null for the umpire's. */
  load(map, script, viewer) {
    this.view.setMap(map);
    this.#board?.layer.remove();
    [this.#board, this.#viewer, this.scenes] = [new Board(script, /** @type {Element} */ (this.view.map)), viewer, scenesOf(script)];
    this.view.map?.append(this.over);
    this.commentary.replaceChildren(...this.scenes.map((scene) => commentaryOf(scene, viewer)));
  }

  /** @param {number} number */
  show(number) {
    const now = (this.now = Math.max(0, Math.min(number, this.scenes.length - 1))), scene = this.scenes[now], board = /** @type {Board} */ (this.#board);
    const items = [...this.commentary.querySelectorAll("li")];
    board.draw(scene, this.#viewer);
    this.places = board.places(scene.state, this.#viewer);
    this.status.textContent = statusOf(board.game, scene.state);
    // The dice that passed the initiative stay in view as the next one opens.
    this.dice.replaceChildren(...diceOf(scene.kind || !now ? scene : this.scenes[now - 1]));
    items.forEach((item, index) => Object.assign(item, { hidden: index > now, className: index === now ? "now" : "" }));
    this.commentary.scrollTop = this.commentary.scrollHeight;
  }

  /** Shows each scene from one to the last. @param {number} first @param {AbortSignal} signal */
  async run(first, signal) {
    let isSkipped = false;
    for (let number = first; number < this.scenes.length - 1 && +this.pace && !isSkipped && !signal.aborted; number++) {
      this.show(number);
      isSkipped = await new Promise((resolve) => {
        this.#skip = () => resolve(true);
        setTimeout(() => resolve(false), +this.pace * (this.scenes[number].rolls.length ? 1.4 : this.scenes[number].kind ? 0.7 : 0.3));
      });
    }
    if (!signal.aborted) this.show(Infinity);
  }

  skip() { this.#skip(); }
}
