// Turns a game's events into scenes: one for each action, with how everything stands after it.

/** @typedef {number[]} Place Inches east and north. */
/** @typedef {Record<string, any>} GameEvent One event, with the keys that `fuego replay --json` gives its kind. */
/** @typedef {{side: string, name: string, type: string, shape: string, faces: boolean, smoke: number}} Stand */
/**
 * @typedef {{
 *   stands: Stand[], sides: string[], events: GameEvent[], plans?: {event: number, side: string, says: string}[],
 *   size: number[], is_exchange: boolean, stand_width: number, mine_size: number,
 * }} Game
 * @typedef {{
 *   at: Place | null, condition: string, facing?: string, hidden?: boolean, hugging?: boolean, noFire?: boolean,
 *   parked?: boolean, hitched?: boolean, vehicle?: number | null, carries?: number[] | null,
 * }} StandState
 * @typedef {{stand: number, from: Place, to: Place, side: number}} Move
 * @typedef {{at: Place, facing: string, width: number, side: number}} Smoke
 * @typedef {{
 *   stands: StandState[], mines: {at: Place, side: number, hidden: boolean, corners?: Place[]}[], smoke: Smoke[],
 *   held: Record<string, number>, razed: number[], found: number[], losses: {at: Place, side: number}[], sectors: number[],
 *   night: boolean, ambusher: number, phasing: number, initiative: number, minutes: number, isOver: boolean, moving: Move | null,
 * }} State
 * @typedef {{
 *   firstEvent: number, kind?: string, lines: {text: string, secret: number | null}[], actors: number[], moves: Move[],
 *   rolls: {who: string, dice: number[], result: string}[], probes: {stand: number, feature: number, side: number}[],
 *   shots: {from: Place | null, to: Place | null, side: number, cause: string, firer: number}[], state: State,
 * }} Scene
 */

/** @param {Game} game @returns {State} */
export function openingState(game) {
  /** @type {StandState[]} */
  const stands = game.stands.map(() => ({ at: null, condition: "ready" }));
  if (game.is_exchange) {
    // An exchange has no table, so the sides are drawn up in rows.
    const counts = [0, 0];
    game.stands.forEach((stand, index) => {
      const side = game.sides.indexOf(stand.side), place = counts[side]++, row = Math.floor(place / 8) * 2;
      stands[index].at = [3 + 2 * (place % 8), side ? 10 + row : 2 - row];
    });
  }
  const time = { ambusher: 0, phasing: -1, initiative: 0, minutes: 0, isOver: false, moving: null };
  return { stands, mines: [], smoke: [], held: {}, razed: [], found: [], losses: [], sectors: [], night: false, ...time };
}

/** @param {number} bonus */
const signed = (bonus) => (bonus < 0 ? `${bonus}` : `+${bonus}`);

/**
 * What each kind of event does to the state, and to the marks that its scene draws.
 * @param {Game} game @param {Scene} scene @returns {Record<string, (event: GameEvent) => any>}
 */
function rulesOfScenes(game, scene) {
  const { state } = scene;
  /** @param {number} index */
  const stand = (index) => state.stands[index];
  /** @param {number} index */
  const sideOf = (index) => game.sides.indexOf(game.stands[index].side);
  /** @param {Place} a @param {Place} b */
  const sameSpot = (a, b) => a[0] === b[0] && a[1] === b[1];
  /** @param {number} index @param {Place} at @param {Partial<StandState>} [more] */
  const arrive = (index, at, more) => { state.stands[index] = { at, condition: "ready", ...more }; };
  /** @param {number} index */
  const getOff = (index) => {
    const vehicle = state.stands[stand(index).vehicle ?? -1], rest = (vehicle?.carries || []).filter((other) => other !== index);
    if (vehicle) vehicle.carries = rest.length ? rest : null;
    Object.assign(stand(index), { vehicle: null, hitched: false });
  };
  /** @param {number | null} index @param {number[]} dice @param {string} result */
  const roll = (index, dice, result) => scene.rolls.push({ who: index == null ? "" : game.stands[index].name, dice, result });
  /** @param {number} index @param {GameEvent} event @param {string} good @param {string} bad */
  const test = (index, { die, bonus, needs, succeeded }, good, bad) => {
    const terms = [bonus ? signed(bonus) : "", needs ? `needs ${needs}` : ""].filter(Boolean).join(", ");
    roll(index, [die], `${terms && `${terms}: `}${succeeded ? good : bad}`);
  };
  /** @param {number} firer @param {number} target @param {Place | null} at @param {string} cause */
  const aim = (firer, target, at, cause) => {
    // A rider who is shot at is still on his vehicle.
    if (at && stand(target).vehicle == null) stand(target).at = at;
    scene.shots.push({ from: stand(firer)?.at, to: at || stand(target).at, side: 1 - sideOf(target), cause, firer });
  };
  return {
    "modifier": (e) => roll(e.stand, [], `house rule: ${e.name}`),
    "ambush": (e) => { state.sectors.push(e.sector); state.ambusher = game.sides.indexOf(e.ambusher); },
    "zone": (e) => state.sectors.push(e.sector),
    "deployed": (e) => {
      arrive(e.stand, e.at, { facing: e.facing, hidden: e.hidden });
      return e.hidden ? sideOf(e.stand) : null;
    },
    "parked": (e) => arrive(e.stand, e.at, { parked: true }),
    "crewed": (e) => {
      const prize = state.stands.find((each) => each.parked && each.at && sameSpot(each.at, e.at));
      [prize, stand(e.by)].forEach((each) => { if (each) each.at = null; });
      arrive(e.stand, e.at);
    },
    "starts": (e) => { stand(e.stand).condition = e.condition; },
    "mines-laid": (e) => {
      state.mines.push({ at: e.at, side: game.sides.indexOf(e.side), hidden: e.hidden, corners: e.corners });
      return e.hidden ? game.sides.indexOf(e.side) : null;
    },
    "mines-found": (e) => state.mines.filter((each) => sameSpot(each.at, e.at)).forEach((each) => { each.hidden = false; }),
    "initiative": (e) => {
      if (state.phasing !== game.sides.indexOf(e.side)) state.stands.forEach((each) => { each.noFire = false; });
      state.phasing = game.sides.indexOf(e.side);
      state.initiative = e.number;
    },
    "action": (e) => { scene.kind = e.kind; },
    "acts": (e) => {
      scene.actors.push(e.stand);
      if (scene.kind === "hug-ground") stand(e.stand).hugging = true;
    },
    "sets-off": (e) => {
      stand(e.stand).hugging = false;
      state.moving = { stand: e.stand, from: e.from, to: e.to, side: sideOf(e.stand) };
      scene.moves.push(state.moving);
    },
    "stops": (e) => {
      Object.assign(stand(e.stand), { at: e.at, facing: e.facing });
      state.moving = null;
    },
    "shot": (e) => {
      aim(e.firer, e.target, e.at, e.cause);
      stand(e.target).condition = e.condition;
      roll(e.firer, e.dice, `${e.cover ? "into cover: " : ""}${e.condition === "dead" ? "kill" : e.effect}`);
    },
    "anti-tank-shot": (e) => {
      aim(e.firer, e.target, e.at, e.cause);
      roll(e.firer, e.dice, `needs ${e.needs.join(" and ")}: ${e.succeeded ? "kill" : "no effect"}`);
    },
    "air-attack": (e) => aim(-1, e.target, null, "aircraft"),
    "anti-aircraft-fire": (e) => roll(e.firer, e.dice, `${e.hits} hits`),
    "shaken": (e) => { stand(e.stand).condition = e.condition; },
    "killed": (e) => {
      const at = e.at || stand(e.stand).at;
      state.losses.push({ at, side: sideOf(e.stand) });
      getOff(e.stand);
      stand(e.stand).at = null;
      if (state.moving && state.moving.stand === e.stand) state.moving = null;
    },
    "removed": (e) => { getOff(e.stand); stand(e.stand).at = null; },
    "boards": (e) => {
      stand(e.stand).hitched = e.hitched;
      if (e.vehicle === e.stand) return;
      Object.assign(stand(e.stand), { at: null, vehicle: e.vehicle });
      stand(e.vehicle).carries = [...(stand(e.vehicle).carries || []), e.stand];
    },
    "alights": (e) => { getOff(e.stand); stand(e.stand).at = e.at; },
    "shifts": (e) => { stand(e.stand).at = e.at; return sideOf(e.stand); },
    "found": (e) => state.found.push(e.feature),
    "army-morale": (e) => scene.rolls.push({ who: e.side, dice: [], result: `rolls ${e.die} against ${e.score}` }),
    "exits": (e) => { stand(e.stand).at = null; },
    "no-fire": (e) => { stand(e.stand).noFire = true; },
    // Only a side's own view has a bearing, as it has not been told how the stand was set up.
    "revealed": (e) => { Object.assign(stand(e.stand), { hidden: false, at: e.at }, e.bearing); },
    "recon": (e) => { scene.probes.push({ stand: e.firer, feature: e.feature, side: sideOf(e.firer) }); test(e.firer, e, "spots", "fails"); },
    "rally": (e) => {
      if (e.succeeded) stand(e.stand).condition = "ready";
      test(e.stand, e, "rallies", "fails");
    },
    "morale-test": (e) => test(e.stand, e, "holds", "breaks"),
    "crossing": (e) => test(e.stand, e, "crosses", "is hung up"),
    "dismounting": (e) => test(e.stand, e, "dismounts", "fails"),
    "bogging": (e) => roll(e.stand, [e.die], e.result),
    "clearing": (e) => {
      if (e.succeeded && e.at) state.mines = state.mines.filter((each) => !sameSpot(each.at, e.at));
      if (e.succeeded && e.feature != null) state.razed.push(e.feature);
      test(e.stand, e, "clears it", "fails");
    },
    "burns": (e) => { state.razed.push(e.feature); delete state.held[e.feature]; },
    "close-combat": (e) => ["Attack", "Defence"].forEach((who, side) =>
      scene.rolls.push({ who, dice: [e.dice[side]], result: `${signed(e.modifiers[side])} makes ${e.dice[side] + e.modifiers[side]}` })),
    "smoke": (e) => {
      if (e.succeeded) state.smoke.push({ at: e.at, facing: e.facing, width: game.stands[e.weapon].smoke, side: sideOf(e.weapon) });
      test(e.weapon, e, "smoke lands", "smoke fails");
    },
    "smoke-lifts": (e) => { state.smoke = state.smoke.filter((each) => game.sides[each.side] !== e.side); },
    "pc-replaced": (e) => {
      // A CC takes over as he is, but a squad is given up to become the PC.
      if (game.stands[e.by].shape === "staff") return;
      state.stands[e.pc] = { ...stand(e.by), noFire: false };
      stand(e.by).at = null;
    },
    "takes": (e) => { state.held[e.feature] = game.sides.indexOf(e.side); },
    "light": (e) => { state.night = e.night; },
    "clock": (e) => { state.minutes = e.minutes; },
    "cards": (e) => game.sides.indexOf(e.side),
    "over": () => { state.isOver = true; },
  };
}

// The events whose rule gives the side that alone knows of them.
const SECRETS = ["deployed", "shifts", "mines-laid", "cards"];

/** @param {Game} game */
export function scenesOf(game) {
  const state = openingState(game), scenes = /** @type {Scene[]} */ ([]);
  /** @param {number} firstEvent @returns {Scene} */
  const open = (firstEvent) => ({ firstEvent, state, lines: [], rolls: [], shots: [], moves: state.moving ? [state.moving] : [], probes: [], actors: [] });
  let scene = open(0), rules = rulesOfScenes(game, scene), isBusy = false;
  const close = () => scenes.push({ ...scene, state: structuredClone(state) });
  for (const [index, event] of game.events.entries()) {
    const starts = ["initiative", "political-turn"].includes(event.event) || event.event === "action" && isBusy;
    if ((starts || event.event === "over") && (scene.lines.length || isBusy || !scenes.length)) {
      close();
      scene = open(index);
      [rules, isBusy] = [rulesOfScenes(game, scene), false];
    }
    isBusy ||= event.event === "action";
    // Reports of earlier versions have no plans.
    const plans = (game.plans ?? []).filter((plan) => plan.event === index);
    for (const plan of plans) scene.lines.push({ text: plan.says, secret: game.sides.indexOf(plan.side) });
    const knower = rules[event.event]?.(event);
    const secret = SECRETS.includes(event.event) ? knower : null;
    for (const text of (event.says || "").split("\n").filter(Boolean)) scene.lines.push({ text, secret });
  }
  close();
  return scenes;
}
