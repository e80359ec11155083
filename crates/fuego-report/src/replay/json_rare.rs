//! The data of what lies outside the infantry game: armour, obstacles, aircraft, calls and politics.

use fuego_core::game::{Obstacle, Penalty};
use fuego_core::politics::Windfall;
use fuego_core::{Event, StandId};
use fuego_table::FeatureId;
use serde_json::{Value, json};

use super::Replay;

impl Replay<'_> {
    pub(super) fn rare_event(&self, event: Event) -> Value {
        let (id, rules) = (StandId::index, &self.contest.rules().politics);
        let place = |spot| self.place(spot);
        let aircraft = |side, kind| self.aircraft(side, kind).map(|aircraft| &aircraft.name);
        match event {
            Event::AntiTankShot { cause, firer, target, at, shot, dice, destroyed } => json!({
                "event": "anti-tank-shot", "cause": cause.name(), "firer": id(firer), "target": id(target), "at": place(at),
                "flank": shot.flank, "needs": [shot.hits_on, shot.destroys_on],
                "dice": Vec::from_iter(dice.into_iter().filter(|&die| die > 0)), "succeeded": destroyed,
            }),
            Event::Overflow { stand } => json!({ "event": "zone-full", "stand": id(stand) }),
            Event::Parked { stand, at } => json!({ "event": "parked", "stand": id(stand), "at": place(at) }),
            Event::Crewed { stand, squad, at } => {
                json!({ "event": "crewed", "stand": id(stand), "by": id(squad), "at": place(at) })
            }
            Event::Starts { stand, condition, mounted } => {
                json!({ "event": "starts", "stand": id(stand), "condition": condition.name(), "mounted": mounted })
            }
            Event::Exits { stand, edge } => json!({ "event": "exits", "stand": id(stand), "edge": edge.name() }),
            Event::GoalMet { side, points, .. } => {
                json!({ "event": "objective", "side": self.side(side), "points": points })
            }
            Event::Crossing { stand, feature, die, bonus, through } => {
                json!({ "event": "crossing", "stand": id(stand), "feature": feature.index(), "die": die, "bonus": bonus, "succeeded": through })
            }
            Event::Clearing { stand, obstacle, die, cleared } => {
                let (feature, at) = match obstacle {
                    Obstacle::Wire(feature) => (Some(feature.index()), None),
                    Obstacle::Mines(centre) => (None, place(centre)),
                };
                json!({ "event": "clearing", "stand": id(stand), "feature": feature, "at": at, "die": die, "succeeded": cleared })
            }
            Event::Dismounting { stand, roll, die, dismounted } => {
                json!({ "event": "dismounting", "stand": id(stand), "die": die, "bonus": roll.bonus, "needs": roll.needs, "succeeded": dismounted })
            }
            Event::Bogging { stand, die, after } => {
                json!({ "event": "bogging", "stand": id(stand), "die": die, "result": after.name() })
            }
            Event::Burns { feature } => json!({ "event": "burns", "feature": feature.index() }),
            Event::Replaced { stand } => json!({ "event": "replaced", "stand": id(stand) }),
            Event::Light { night } => json!({ "event": "light", "night": night }),
            Event::AirRoll { side, die, modifier } => {
                json!({ "event": "air-roll", "side": self.side(side), "die": die, "bonus": modifier })
            }
            Event::Aircraft { side, kind, flight } => {
                json!({ "event": "aircraft", "side": self.side(side), "aircraft": aircraft(side, kind), "result": flight.name() })
            }
            Event::AirAttack { side, kind, target, at, heading, store, count } => json!({
                "event": "air-attack", "side": self.side(side), "aircraft": aircraft(side, kind), "target": id(target),
                "at": place(at), "heading": heading.name(), "weapon": self.store(side, kind, store), "count": count,
            }),
            Event::Flak { firer, thrown } => {
                json!({ "event": "anti-aircraft-fire", "firer": id(firer), "dice": Vec::from_iter(thrown.faces()), "hits": thrown.hits })
            }
            Event::Chart { side, seat, die } => {
                json!({ "event": "call", "side": self.side(side), "seat": seat + 1, "die": die })
            }
            Event::ReinforcementDie { count } => json!({ "event": "reinforcement-die", "count": count }),
            Event::Called { side, line, kind, hq, delay } => {
                json!({ "event": "called", "side": self.side(side), "force": self.menu_line(side, line, kind), "hq": hq, "delay": delay })
            }
            Event::Strafed { stand } => json!({ "event": "strafed", "stand": id(stand) }),
            Event::StrafedVehicle { stand, die, destroyed } => {
                json!({ "event": "strafed-vehicle", "stand": id(stand), "die": die, "succeeded": destroyed })
            }
            Event::AllGreen { side } => json!({ "event": "all-green", "side": self.side(side) }),
            Event::Penalty { side, penalty } => {
                let (key, value) = match penalty {
                    Penalty::Points(points) => ("points", json!(points)),
                    Penalty::Feature(feature) => ("feature", json!(feature.map(FeatureId::index))),
                    Penalty::ClockRolls(rolls) => ("clock_rolls", json!(rolls)),
                    Penalty::Artillery(fo) => ("weapon", json!(fo.map(id))),
                    Penalty::Run(run) => ("initiatives", json!(run)),
                };
                json!({ "event": "penalty", "side": self.side(side), key: value })
            }
            Event::Pays { side, points } => json!({ "event": "pays", "side": self.side(side), "points": points }),
            Event::PoliticalTurn { turn } => json!({ "event": "political-turn", "turn": turn }),
            Event::SiteHeld { site, side } => {
                json!({ "event": "site", "site": self.site(site), "side": side.map(|side| self.side(side)) })
            }
            Event::Cards { side, seat, hand, lay } => {
                let cards = hand.into_iter().zip(lay).filter(|&(card, _)| card > 0);
                let cards = Value::from_iter(
                    cards.map(|(card, faction)| json!({ "faction": self.faction(faction), "counts": card })),
                );
                json!({ "event": "cards", "side": self.side(side), "seat": seat + 1, "cards": cards })
            }
            Event::Leaning { faction, leaning, sixes } => {
                json!({ "event": "leaning", "faction": self.faction(faction), "leaning": leaning, "sixes": sixes })
            }
            Event::Windfall { turn, windfall: windfall @ Windfall::Recruits { faction, side, size } } => json!({
                "event": "joins", "turn": turn, "faction": self.faction(faction), "side": self.side(side), "bases": size.bases,
                "lmgs": size.lmgs, "hmgs": size.hmgs, "trucks": size.trucks, "strength": windfall.strength(rules),
            }),
            Event::Windfall { turn, windfall: Windfall::Supplies { site, side, item } } => json!({
                "event": "supplies", "turn": turn, "site": self.site(site), "side": self.side(side), "type": item.key(rules),
                "strength": item.strength(rules),
            }),
            Event::Quality { stand, morale } => json!({ "event": "quality", "stand": id(stand), "morale": morale }),
            Event::MoreFate { side, rolls } => json!({ "event": "more-fate", "side": self.side(side), "rolls": rolls }),
            _ => unreachable!("the events of the infantry game are written by `event`"),
        }
    }
}
