// The buttons of the viewer in a report.

import { Board, shape } from "./board.js";
import { openingState, scenesOf } from "./scenes.js";
import { commentaryOf, diceOf, statusOf } from "./telling.js";

/** @import { Game } from "./scenes.js" */

const SCENE_MILLISECONDS = 1100;

/** @param {Game} game @param {Element} status */
function exchangeMap(game, status) {
  const [xs, ys] = [0, 1].map((axis) => openingState(game).stands.map((stand) => stand.at?.[axis] ?? 0));
  const [right, top, bottom] = [Math.max(...xs), Math.max(...ys), Math.min(...ys)];
  const map = shape(status, "svg", { "class": "map exchange", "text-anchor": "middle", viewBox: `0 ${9.5 - top} ${Math.max(right + 3, 16)} ${top - bottom + 5}` });
  status.after(map);
  return map;
}

/** @param {HTMLElement} root */
function startViewer(root) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));
  const game = /** @type {Game} */ (JSON.parse(find("script").textContent)), scenes = scenesOf(game);
  const [slider, eyes, follows, play, commentary] = ["[type=range]", "select", "[type=checkbox]", "[data-go=play]", ".commentary"].map(find);
  const map = root.querySelector(".map") ?? (game.is_exchange ? exchangeMap(game, find(".status")) : null);
  const board = map && new Board(game, map), viewer = () => (eyes.value === "" ? null : +eyes.value);
  let timer = 0;
  slider.max = String(scenes.length - 1);
  find(".key").hidden = !map;
  if (follows) follows.checked = innerWidth < 700;

  /** @param {number} number */
  function show(number) {
    slider.valueAsNumber = number;
    const now = slider.valueAsNumber, scene = scenes[now], items = [...commentary.querySelectorAll("li")];
    if (board) {
      const span = board.draw(scene, viewer());
      board.map.setAttribute("viewBox", follows?.checked ? board.follow(span) : board.whole);
    }
    find(".status").textContent = statusOf(game, scene.state);
    find(".dice").replaceChildren(...diceOf(scene));
    items.forEach((item, index) => Object.assign(item, { hidden: index > now, className: index === now ? "now" : "" }));
    commentary.scrollTop = items[now].offsetTop - commentary.clientHeight / 2;
  }

  function tell() {
    commentary.replaceChildren(...scenes.map((scene, index) => Object.assign(commentaryOf(scene, viewer()), { onclick: () => go(index) })));
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  /** @param {number} number */
  function go(number) { pause(); show(number); }

  play.onclick = () => {
    if (timer) return pause();
    show(slider.value === slider.max ? 0 : +slider.value + 1);
    play.textContent = "Pause";
    timer = setInterval(() => (slider.value === slider.max || root.hidden ? pause() : show(+slider.value + 1)), SCENE_MILLISECONDS);
  };
  find("[data-go=back]").onclick = () => go(+slider.value - 1);
  find("[data-go=on]").onclick = () => go(+slider.value + 1);
  slider.oninput = () => go(+slider.value);
  eyes.onchange = () => { tell(); show(+slider.value); };
  if (follows) follows.onchange = () => show(+slider.value);
  root.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && event.target !== slider && event.target !== eyes) go(+slider.value + step);
  };
  tell();
  show(0);
}

const [viewers, tabs] = [".viewer", ".tabs button"].map((selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]));
viewers.forEach(startViewer);
tabs.forEach((tab, chosen) => {
  tab.onclick = () => tabs.forEach((each, index) => {
    each.ariaPressed = String(index === chosen);
    viewers[index].hidden = index !== chosen;
  });
});
