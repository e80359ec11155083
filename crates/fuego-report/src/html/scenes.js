"use strict";
// Turns a game's events into scenes: one for each action, with how everything stands after it.

function openingState(game) {
  const stands = game.stands.map(() => ({ at: null, condition: "ready" }));
  if (game.is_exchange) {
    // An exchange has no table, so the sides are drawn up in rows.
    const counts = [0, 0];
    game.stands.forEach((stand, index) => {
      const side = game.sides.indexOf(stand.side), place = counts[side]++, row = Math.floor(place / 8) * 2;
      stands[index].at = [3 + 2 * (place % 8), side ? 10 + row : 2 - row];
    });
  }
  return { stands, mines: [], smoke: [], held: {}, razed: [], found: [], losses: [], sectors: [], points: [0, 0], night: false };
}

// What each kind of event does to the state, and to the marks that its scene draws.
function rulesOfScenes(game, state, scene) {
  const stand = (index) => state.stands[index];
  const sideOf = (index) => game.sides.indexOf(game.stands[index].side);
  const sameSpot = (a, b) => a[0] === b[0] && a[1] === b[1];
  const arrive = (index, at, more) => { state.stands[index] = { at, condition: "ready", ...more }; };
  const getOff = (index) => {
    const vehicle = stand(index).vehicle == null ? {} : stand(stand(index).vehicle), rest = (vehicle.carries || []).filter((other) => other !== index);
    vehicle.carries = rest.length ? rest : null;
    Object.assign(stand(index), { vehicle: null, hitched: false });
  };
  const roll = (index, dice, result) => scene.rolls.push({ who: index == null ? "" : game.stands[index].name, dice, result });
  const test = (index, event, good, bad) => roll(index, [event.die], event.succeeded ? good : bad);
  const aim = (firer, target, at, cause) => {
    // A rider who is shot at is still on his vehicle.
    if (at && stand(target).vehicle == null) stand(target).at = at;
    scene.shots.push({ from: firer == null ? null : stand(firer).at, to: at || stand(target).at, side: 1 - sideOf(target), cause, firer });
  };
  return {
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
      roll(e.firer, e.dice, e.condition === "dead" ? "kill" : e.effect);
    },
    "anti-tank-shot": (e) => { aim(e.firer, e.target, e.at, e.cause); roll(e.firer, e.dice, e.succeeded ? "kill" : "no effect"); },
    "air-attack": (e) => aim(null, e.target, null, "aircraft"),
    "anti-aircraft-fire": (e) => roll(e.firer, e.dice, `${e.hits} hits`),
    "shaken": (e) => { stand(e.stand).condition = e.condition; },
    "killed": (e) => {
      const at = e.at || stand(e.stand).at;
      state.losses.push({ at, side: sideOf(e.stand) });
      state.points[1 - sideOf(e.stand)] += e.points;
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
    "revealed": (e) => { stand(e.stand).hidden = false; },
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
    "close-combat": (e) => e.dice.forEach((die, index) =>
      scene.rolls.push({ who: index ? "Defence" : "Attack", dice: [die], result: `makes ${die + e.modifiers[index]}` })),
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
    "over": (e) => { state.isOver = true; state.points = game.sides.map((side) => e.points[side]); },
  };
}

// The events whose rule gives the side that alone knows of them.
const SECRETS = ["deployed", "shifts", "mines-laid", "cards"];

function scenesOf(game) {
  const state = openingState(game), scenes = [];
  // Reports of earlier versions have no plans.
  const plansBefore = (index) => (game.plans ?? []).filter((plan) => plan.event === index);
  let scene, rules, isBusy;
  const open = () => {
    scene = { lines: [], rolls: [], shots: [], moves: state.moving ? [state.moving] : [], probes: [], actors: [] };
    rules = rulesOfScenes(game, state, scene);
    isBusy = false;
  };
  const close = () => scenes.push({ ...scene, state: structuredClone(state) });
  open();
  for (const [index, event] of game.events.entries()) {
    const starts = ["initiative", "political-turn"].includes(event.event) || event.event === "action" && isBusy;
    if ((starts || event.event === "over") && (scene.lines.length || isBusy || !scenes.length)) { close(); open(); }
    isBusy ||= event.event === "action";
    for (const plan of plansBefore(index)) scene.lines.push({ text: plan.says, secret: game.sides.indexOf(plan.side) });
    const knower = rules[event.event]?.(event);
    const secret = SECRETS.includes(event.event) ? knower : null;
    for (const text of (event.says || "").split("\n").filter(Boolean)) scene.lines.push({ text, secret });
  }
  close();
  return scenes;
}
