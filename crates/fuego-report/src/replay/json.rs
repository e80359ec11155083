//! A game as data.

use fuego_core::{Event, Outcome, Side, StandId};
use fuego_table::{FeatureId, Point, Shape};
use serde_json::{Map, Value, json};

use super::Replay;
use crate::tables::type_name;

/// To a hundredth of an inch.
fn rounded(inches: f32) -> f64 {
    (f64::from(inches) * 100.0).round() / 100.0
}

pub(super) fn point(at: Point) -> Value {
    json!([rounded(at.x), rounded(at.y)])
}

impl Replay<'_> {
    /// Events name stands and features by their positions in the `stands` and `features` lists.
    pub fn to_json(&self) -> Map<String, Value> {
        let stands = self.contest.roster().stands.iter();
        let stands = stands.map(|stand| json!({ "side": self.side(stand.side), "name": stand.name, "type": type_name(self.contest, stand.kind) }));
        let features = self.table.into_iter().flat_map(|table| &table.layout.features).map(|feature| {
            let (outline, points) = match &feature.shape {
                Shape::Area(rect) => ("corners", rect.corners().to_vec()),
                Shape::Line(points) => ("path", points.clone()),
            };
            json!({ "name": feature.name, "type": self.contest.rules().terrain.name(feature.terrain), outline: Value::from_iter(points.into_iter().map(point)) })
        });
        let mut object = Map::new();
        if let Some(&Event::Over(outcome)) = self.events.last() {
            object.extend(self.outcome(outcome));
        }
        object.insert("stands".to_owned(), stands.collect());
        object.insert("features".to_owned(), features.collect());
        object.insert("events".to_owned(), self.events.iter().map(|&event| self.event(event)).collect());
        object
    }

    fn outcome(&self, Outcome { winner, ending, initiatives, actions, points, losses }: Outcome) -> Map<String, Value> {
        let by_side = |figures: [i32; 2]| {
            Value::Object(
                Side::BOTH.into_iter().map(|side| (self.side(side).to_owned(), figures[side].into())).collect(),
            )
        };
        let fields = [
            ("winner", json!(winner.map(|side| self.side(side)))),
            ("ending", json!(ending.name())),
            ("initiatives", json!(initiatives)),
            ("actions", json!(actions)),
            ("points", by_side(points)),
            ("losses", by_side(losses.map(i32::from))),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn event(&self, event: Event) -> Value {
        let id = StandId::index;
        let place = |spot| self.place(spot);
        let feature = FeatureId::index;
        match event {
            Event::Ambush { ambusher, sector } => {
                json!({ "event": "ambush", "ambusher": self.side(ambusher), "sector": sector.number() })
            }
            Event::Picked { option, alternative } => {
                let option = &self.contest.roster().options[option];
                json!({ "event": "option", "side": self.side(option.side), "option": option.name, "takes": option.alternatives[alternative].name })
            }
            Event::ZoneChosen { sector } => json!({ "event": "zone", "sector": sector.number() }),
            Event::GivenUp { stand } => json!({ "event": "given-up", "stand": id(stand) }),
            Event::MinesLaid { side, at, hidden } => {
                json!({ "event": "mines-laid", "side": self.side(side), "at": place(at), "hidden": hidden })
            }
            Event::Deployed { stand, at, facing, hidden } => {
                json!({ "event": "deployed", "stand": id(stand), "at": place(at), "facing": facing.name(), "hidden": hidden })
            }
            Event::Initiative { side, number } => {
                json!({ "event": "initiative", "side": self.side(side), "number": number })
            }
            Event::Action { side, action } => {
                json!({ "event": "action", "side": self.side(side), "kind": action.name() })
            }
            Event::Acts { stand } => json!({ "event": "acts", "stand": id(stand) }),
            Event::SetsOff { stand, from, to, assaults } => {
                json!({ "event": "sets-off", "stand": id(stand), "from": place(from), "to": place(to), "assaults": assaults.map(id) })
            }
            Event::Stops { stand, at, facing, arrived } => {
                json!({ "event": "stops", "stand": id(stand), "at": place(at), "facing": facing.name(), "arrived": arrived })
            }
            Event::Shot { cause, firer, target, at, protection, thrown, effect, after } => json!({
                "event": "shot", "cause": cause.name(), "firer": firer.map(id), "target": id(target), "at": at.and_then(place),
                "cover": protection.cover, "dice": Vec::from_iter(thrown.faces()), "hits": thrown.hits,
                "effect": effect.name(), "condition": after.name(),
            }),
            Event::Shaken { stand, cause, after } => {
                json!({ "event": "shaken", "stand": id(stand), "cause": cause.name(), "condition": after.name() })
            }
            Event::Killed { stand, by, cause, at, points } => {
                json!({ "event": "killed", "stand": id(stand), "by": by.map(id), "cause": cause.name(), "at": at.and_then(place), "points": points })
            }
            Event::NoFire { stand } => json!({ "event": "no-fire", "stand": id(stand) }),
            Event::Revealed { stand, at } => json!({ "event": "revealed", "stand": id(stand), "at": place(at) }),
            Event::MinesFound { at } => json!({ "event": "mines-found", "at": place(at) }),
            Event::Recon { firer, feature: into, die, found } => {
                json!({ "event": "recon", "firer": id(firer), "feature": feature(into), "die": die, "succeeded": found })
            }
            Event::Rally { stand, roll, die, rallied } => {
                json!({ "event": "rally", "stand": id(stand), "die": die, "bonus": roll.bonus, "needs": roll.needs, "succeeded": rallied })
            }
            Event::MoraleTest { stand, roll, die, passed } => {
                json!({ "event": "morale-test", "stand": id(stand), "die": die, "bonus": roll.bonus, "needs": roll.needs, "succeeded": passed })
            }
            Event::Fights { stand } => json!({ "event": "fights", "stand": id(stand) }),
            Event::CloseCombat { attacker, dice, modifiers } => {
                json!({ "event": "close-combat", "attacker": self.side(attacker), "dice": dice, "modifiers": modifiers })
            }
            Event::Smoke { weapon, at, facing, die, landed } => {
                json!({ "event": "smoke", "weapon": id(weapon), "at": place(at), "facing": facing.name(), "die": die, "succeeded": landed })
            }
            Event::SmokeLifts { side } => json!({ "event": "smoke-lifts", "side": self.side(side) }),
            Event::PcReplaced { pc, by } => json!({ "event": "pc-replaced", "pc": id(pc), "by": id(by) }),
            Event::Takes { side, feature: taken } => {
                json!({ "event": "takes", "side": self.side(side), "feature": feature(taken) })
            }
            Event::Turnover { side, why } => {
                json!({ "event": "turnover", "side": self.side(side), "reason": why.name() })
            }
            Event::Clock { die, advanced, minutes } => {
                json!({ "event": "clock", "die": die, "advanced": advanced, "minutes": minutes })
            }
            Event::Over(outcome) => {
                Value::Object([("event".to_owned(), json!("over"))].into_iter().chain(self.outcome(outcome)).collect())
            }
            rare => self.rare_event(rare),
        }
    }
}
