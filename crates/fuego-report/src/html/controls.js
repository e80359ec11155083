// The viewer's buttons, dice and commentary.

const SCENE_MILLISECONDS = 1100;

function element(name, className, text) {
  return Object.assign(document.createElement(name), { className, textContent: text ?? "" });
}

function exchangeMap(game, status) {
  const places = openingState(game).stands.map((stand) => stand.at);
  const [right, top, bottom] = [[0, Math.max], [1, Math.max], [1, Math.min]].map(([axis, pick]) => pick(...places.map((at) => at[axis])));
  const map = shape(status.parentNode, "svg", { "class": "map exchange", "text-anchor": "middle", viewBox: `0 ${9.5 - top} ${Math.max(right + 3, 16)} ${top - bottom + 5}` });
  status.after(map);
  return map;
}

function statusOf(game, state) {
  const phase = state.isOver ? "The end" : state.initiative ? `Initiative ${state.initiative}: ${game.sides[state.phasing]}` : game.size ? "Set-up" : "";
  const lost = game.sides.map((side, index) => `${side} ${state.losses.filter((loss) => loss.side === index).length}`).join(", ");
  return [phase, state.minutes && `${state.minutes} minutes gone`, state.night && "night", state.losses.length && `lost: ${lost}`].filter(Boolean).join(" · ");
}

function startViewer(root) {
  const find = (selector) => root.querySelector(selector);
  const game = JSON.parse(find("script").textContent), scenes = scenesOf(game);
  const [slider, eyes, follows, play, commentary] = ["[type=range]", "select", "[type=checkbox]", "[data-go=play]", ".commentary"].map(find);
  const map = find(".map") || (game.is_exchange && exchangeMap(game, find(".status")));
  const board = map && new Board(game, map), viewer = () => (eyes.value === "" ? null : +eyes.value);
  let timer = null;
  slider.max = scenes.length - 1;
  find(".key").hidden = !map;
  if (follows) follows.checked = innerWidth < 700;

  function show(number) {
    slider.value = number;
    const scene = scenes[slider.value];
    if (board) board.draw(scene, viewer(), follows?.checked);
    find(".status").textContent = statusOf(game, scene.state);
    find(".dice").replaceChildren(...scene.rolls.map(({ who, dice, result }) => {
      const roll = element("span", "roll", who);
      roll.append(...dice.map((die) => element("b", "die", die)), element("i", "", result));
      return roll;
    }));
    [...commentary.children].forEach((item, index) => {
      item.hidden = index > slider.value;
      item.className = index === +slider.value ? "now" : "";
    });
    commentary.scrollTop = commentary.children[slider.value].offsetTop - commentary.clientHeight / 2;
  }

  function tell() {
    commentary.replaceChildren(...scenes.map((scene, index) => {
      const item = element("li", ""), known = scene.lines.filter(({ secret }) => secret === null || viewer() === null || secret === viewer());
      item.append(...known.map(({ text }) => element("p", `indent-${Math.min(3, text.search(/\S/) >> 1)}`, text.trim())));
      item.onclick = () => go(index);
      return item;
    }));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function go(number) { pause(); show(number); }

  play.onclick = () => {
    if (timer) return pause();
    show(slider.value === slider.max ? 0 : +slider.value + 1);
    play.textContent = "Pause";
    timer = setInterval(() => (slider.value === slider.max || root.hidden ? pause() : show(+slider.value + 1)), SCENE_MILLISECONDS);
  };
  find("[data-go=back]").onclick = () => go(slider.value - 1);
  find("[data-go=on]").onclick = () => go(+slider.value + 1);
  slider.oninput = () => go(slider.value);
  eyes.onchange = () => { tell(); show(slider.value); };
  if (follows) follows.onchange = () => show(slider.value);
  root.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && ![slider, eyes].includes(event.target)) go(+slider.value + step);
  };
  tell();
  show(0);
}

const viewers = [...document.querySelectorAll(".viewer")], tabs = [...document.querySelectorAll(".tabs button")];
viewers.forEach(startViewer);
tabs.forEach((tab, chosen) => {
  tab.onclick = () => tabs.forEach((each, index) => {
    each.setAttribute("aria-pressed", index === chosen);
    viewers[index].hidden = index !== chosen;
  });
});
