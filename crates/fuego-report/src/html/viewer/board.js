// Draws one scene over the map. One unit is an inch.

/** @import { Game, Place, Scene, Smoke, Stand, StandState, State } from "./scenes.js" */

export const SIDE_COLOURS = ["#d55e00", "#0072b2"];
export const COMPASS = ["E", "ENE", "NE", "NNE", "N", "NNW", "NW", "WNW", "W", "WSW", "SW", "SSW", "S", "SSE", "SE", "ESE"];
const BASE = 1.3;

/** @param {Element} parent @param {string} name @param {Record<string, string | number>} attributes @param {string | number} [text] */
export function shape(parent, name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  if (text !== undefined) element.textContent = String(text);
  return parent.appendChild(element);
}

/** @param {string} facing */
function heading(facing) {
  const angle = COMPASS.indexOf(facing) * Math.PI / 8;
  return [Math.cos(angle), -Math.sin(angle)];
}

/** What a stand's base says of its type. @param {Stand} stand */
function badge(stand) {
  const words = stand.type.split("-");
  const initials = words.length > 1 && !/\d/.test(stand.type) ? words.map((word) => word[0]).join("") : words.join("");
  return (stand.type === "rifle" ? "R" : initials).slice(0, 3).toUpperCase();
}

/** Nudges apart any places whose stands would cover each other, as those of two spots that are close can. @param {number[][]} places */
function spread(places) {
  for (let round = 0; round < 8; round++) {
    places.forEach((one, index) => places.slice(0, index).forEach((other) => {
      const apart = [0, 1].map((axis) => one[axis] - other[axis]), axis = +(Math.abs(apart[1]) > Math.abs(apart[0]));
      const push = Math.max(0, BASE - Math.abs(apart[axis])) * (apart[axis] < 0 ? -0.55 : 0.55);
      one[axis] += push;
      other[axis] -= push;
    }));
  }
}

export class Board {
  /** @param {Game} game @param {Element} map */
  constructor(game, map) {
    this.game = game;
    this.map = map;
    this.whole = map.getAttribute("viewBox") ?? "";
    this.depth = game.size ? game.size[1] : 12;
    this.layer = shape(map, "g", { "class": "play", "stroke-linecap": "round", "stroke-linejoin": "round" });
  }

  /** @param {Place} place */
  point([x, y]) { return [x, this.depth - y]; }

  /**
   * Stands on one spot are set out around it, so that each can be seen.
   * @param {State} state @param {number | null} viewer
   */
  places(state, viewer) {
    const spots = /** @type {Map<string, number[]>} */ (new Map()), places = /** @type {Map<number, number[]>} */ (new Map());
    state.stands.forEach((stand, index) => {
      const isSeen = !stand.hidden || viewer === null || this.game.stands[index].side === this.game.sides[viewer];
      if (stand.at && isSeen) spots.set(String(stand.at), [...(spots.get(String(stand.at)) || []), index]);
    });
    for (const stands of spots.values()) {
      const columns = Math.ceil(Math.sqrt(stands.length)), rows = Math.ceil(stands.length / columns);
      const [x, y] = this.point(state.stands[stands[0]].at ?? []), gap = 1.12 * BASE;
      stands.forEach((index, n) => places.set(index, [x + (n % columns - (columns - 1) / 2) * gap, y + (Math.floor(n / columns) - (rows - 1) / 2) * gap]));
    }
    spread([...places.values()]);
    return places;
  }

  /** @param {State} state @param {number | null} viewer */
  ground(state, viewer) {
    const { layer, game } = this;
    for (const feature of this.map.querySelectorAll("[data-feature]")) {
      const number = Number(feature.getAttribute("data-feature")), owner = feature.getAttribute("data-owner");
      const isSecret = owner !== null && !state.found.includes(number);
      const display = isSecret && viewer !== null && viewer !== +owner ? "none" : "inline";
      feature.setAttribute("opacity", state.razed.includes(number) ? ".25" : isSecret ? ".5" : "1");
      for (const part of [feature, ...this.map.querySelectorAll(`[data-label="${number}"]`)]) part.setAttribute("display", display);
    }
    for (const star of this.map.querySelectorAll("[data-objective]")) {
      star.setAttribute("fill", SIDE_COLOURS[state.held[Number(star.getAttribute("data-objective"))]] || "#3a3528");
    }
    for (const sector of state.sectors) {
      const [width, height] = game.size.map((side) => side / 4), x = (sector - 1) % 4 * width, y = Math.floor((sector - 1) / 4) * height;
      shape(layer, "rect", { x, y, width, height, fill: "none", stroke: SIDE_COLOURS[state.ambusher], "stroke-width": 0.12, "stroke-dasharray": ".6 .4" });
    }
    if (state.night) shape(layer, "rect", { width: game.size[0], height: game.size[1], fill: "#101840", opacity: 0.25, "pointer-events": "none" });
    for (const mines of state.mines.filter((each) => !each.hidden || viewer === null || viewer === each.side)) {
      const [x, y] = this.point(mines.at), size = game.mine_size, group = shape(layer, "g", { "class": "mines", opacity: mines.hidden ? 0.5 : 1 });
      const square = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map((corner) => corner.map((side, axis) => mines.at[axis] + side * size / 2));
      shape(group, "polygon", { points: (mines.corners || square).map((corner) => this.point(corner)).join(" "), fill: "#0002", stroke: "#222", "stroke-width": 0.12, "stroke-dasharray": ".1 .3" });
      shape(group, "text", { x, y: y + 0.3, "font-size": 0.9 }, "mines");
    }
    for (const { at, side } of state.losses.filter((loss) => loss.at)) {
      const [x, y] = this.point(at);
      shape(layer, "path", { "class": "loss", d: `M${x - 0.5} ${y - 0.5}l1 1m0 -1l-1 1`, stroke: SIDE_COLOURS[side], "stroke-width": 0.22, opacity: 0.6 });
    }
  }

  /** @param {Smoke} screen */
  smoke({ at, facing, width }) {
    const [x, y] = this.point(at), [dx, dy] = heading(facing), base = this.game.stand_width;
    for (let puff = 0; puff < 2 * width - 1; puff++) {
      const aside = (puff + 1 - width) * base / 2;
      shape(this.layer, "circle", { "class": "smoke", cx: x + dx * base - dy * aside, cy: y + dy * base + dx * aside, r: 0.55 * base, fill: "#fff", stroke: "#999", "stroke-width": 0.06, opacity: 0.85 });
    }
  }

  /** @param {number} index @param {StandState} state @param {number[]} point @param {boolean} isActing */
  stand(index, state, [x, y], isActing) {
    const stand = this.game.stands[index], side = this.game.sides.indexOf(stand.side), half = BASE / 2;
    const group = shape(this.layer, "g", { "class": `stand side-${side}`, transform: `translate(${x} ${y})`, opacity: state.hidden ? 0.45 : 1 });
    const notes = [state.condition, state.hidden && "hidden", state.hugging && "hugging the ground", state.noFire && "no fire", state.parked && "unmanned",
      state.hitched && "hitched", state.carries && `carrying ${state.carries.map((other) => this.game.stands[other].name).join(", ")}`];
    shape(group, "title", {}, `${stand.side} ${stand.name}: ${notes.filter(Boolean).join(", ")}`);
    if (isActing) shape(group, "circle", { r: 0.85 * BASE, fill: "#f0e442", opacity: 0.8 });
    if (stand.faces && state.facing) {
      const [dx, dy] = heading(state.facing);
      shape(group, "line", { x2: dx * BASE, y2: dy * BASE, stroke: "#222", "stroke-width": 0.2 });
    }
    const paint = { fill: state.parked ? "#777" : SIDE_COLOURS[side], stroke: side ? "#fff" : "#012", "stroke-width": 0.1 };
    if (stand.shape === "staff") shape(group, "circle", { r: half, ...paint });
    else shape(group, "rect", { x: -half, y: -half, width: BASE, height: BASE, rx: stand.shape === "vehicle" ? 0.4 : 0.05, ...paint });
    const text = badge(stand), size = [0.9, 0.68, 0.5][text.length - 1];
    shape(group, "text", { y: 0.36 * size, "font-size": size, "font-weight": 700, fill: "#fff" }, text);
    if (state.hugging) shape(group, "line", { x1: -half, x2: half, y1: half + 0.12, y2: half + 0.12, stroke: "#222", "stroke-width": 0.18 });
    /** @param {string | number} letter @param {number} at @param {string} fill @param {string} ink */
    const mark = (letter, at, fill, ink) => {
      shape(group, "circle", { cx: at, cy: -0.55, r: 0.36, fill, stroke: "#222", "stroke-width": 0.05 });
      shape(group, "text", { x: at, y: -0.35, "font-size": 0.56, "font-weight": 700, fill: ink }, letter);
    };
    if (state.condition === "pinned") mark("P", 0.5, "#f0e442", "#000");
    if (state.condition === "suppressed") mark("S", 0.5, "#000", "#fff");
    if (state.carries) mark(state.carries.length, 0, "#fff", "#000");
    if (state.noFire) mark("N", -0.5, "#fff", "#000");
  }

  /** @param {number[]} from @param {number[]} to @param {number} side @param {string} [dashes] */
  line(from, to, side, dashes) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]], length = Math.hypot(dx, dy);
    if (length < 0.1) return;
    const paint = { stroke: SIDE_COLOURS[side], "stroke-width": dashes ? 0.16 : 0.26, fill: "none" };
    shape(this.layer, "path", { "class": dashes ? "fire" : "move", d: `M${from}L${to}`, "stroke-dasharray": dashes || "none", ...paint });
    if (dashes) return;
    const [u, v] = [dx / length, dy / length], tip = [to[0] - u, to[1] - v];
    shape(this.layer, "path", { d: `M${tip[0] - u - v / 2} ${tip[1] - v + u / 2}L${tip}L${tip[0] - u + v / 2} ${tip[1] - v - u / 2}`, ...paint });
  }

  /** Gives the points that the action spans. @param {Scene} scene @param {Map<number, number[]>} places @param {number | null} viewer */
  action(scene, places, viewer) {
    const span = scene.actors.map((index) => places.get(index)).filter((place) => place !== undefined);
    for (const { from, to, side } of scene.moves) {
      this.line(this.point(from), this.point(to), side);
      span.push(this.point(from), this.point(to));
    }
    for (const { stand, feature, side } of scene.probes) {
      const outline = /** @type {SVGPolygonElement} */ (this.map.querySelector(`[data-feature="${feature}"] polygon`));
      const { x, y, width, height } = outline.getBBox(), middle = [x + width / 2, y + height / 2], from = places.get(stand);
      if (from) this.line(from, middle, side, ".05 .4");
      span.push(middle);
    }
    for (const { from, to, side, cause, firer } of scene.shots) {
      if (!to) continue;
      const [cx, cy] = this.point(to);
      // Shells do not come from the observer, and a firer that stays hidden is not given away.
      const isSecret = from && scene.state.stands[firer].hidden && viewer !== null && viewer !== side;
      if (from && !isSecret && cause !== "indirect-fire") this.line(this.point(from), [cx, cy], side, ".6 .35");
      shape(this.layer, "circle", { "class": "target", cx, cy, r: 1.9, fill: "none", stroke: SIDE_COLOURS[side], "stroke-width": 0.16 });
      span.push([cx, cy]);
    }
    return span;
  }

  /** The view that takes in some points. @param {number[][]} span */
  follow(span) {
    const [xs, ys] = [0, 1].map((axis) => span.map((point) => point[axis]));
    const [, , width, height] = this.whole.split(" ").map(Number);
    const reach = [xs, ys].map((values) => Math.max(...values) - Math.min(...values) + 8);
    const middle = [xs, ys].map((values) => (Math.max(...values) + Math.min(...values)) / 2);
    const zoom = Math.max(reach[0] / width, reach[1] / height, 20 / width);
    const box = [middle[0] - zoom * width / 2, middle[1] - zoom * height / 2, zoom * width, zoom * height];
    return span.length && zoom < 1 ? box.join(" ") : this.whole;
  }

  /**
   * Gives the points that are worth looking at.
   * @param {Scene} scene @param {number | null} viewer The side whose view it is, or null for the umpire's.
   */
  draw(scene, viewer) {
    const { state } = scene, places = this.places(state, viewer);
    this.layer.replaceChildren();
    this.ground(state, viewer);
    const span = this.action(scene, places, viewer);
    state.smoke.forEach((screen) => this.smoke(screen));
    for (const [index, place] of places) this.stand(index, state.stands[index], place, scene.actors.includes(index));
    return span.length ? span : [...places.values()];
  }
}
