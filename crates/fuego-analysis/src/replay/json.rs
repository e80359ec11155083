//! A game as data. Each event is its serde form, with names and places where that has only numbers.

use fuego_core::politics::Windfall;
use fuego_core::reinforcements::Penalty;
use fuego_core::{Event, Obstacle, Side};
use fuego_table::{Point, Sector, SpotId};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::log::GameLog;
use crate::words::type_name;

/// To a hundredth of an inch.
fn point(at: Point) -> Value {
    json!([at.x, at.y].map(|inches| (f64::from(inches) * 100.0).round() / 100.0))
}

/// The keys of an event whose values are objects, each with the parts that are given in its place.
const SPREAD: [(&str, &[&str]); 4] =
    [("protection", &["cover"]), ("thrown", &["dice", "hits"]), ("roll", &["bonus", "needs"]), ("shot", &["flank"])];

impl GameLog<'_> {
    /// Events name stands and features by their positions in the `stands` and `features` lists.
    pub fn to_json(&self) -> Map<String, Value> {
        let stands = self.contest.roster().stands.iter().map(|stand| {
            json!({ "side": self.side(stand.side), "name": stand.name, "type": type_name(self.contest, stand.kind) })
        });
        let features = self.table.into_iter().flat_map(|table| &table.layout.features).map(|feature| {
            let (outline, points) =
                (if feature.area().is_some() { "corners" } else { "path" }, feature.points().iter().copied());
            let (kind, points) = (self.contest.rules().terrain.name(feature.terrain), points.map(point));
            json!({ "name": feature.name, "type": kind, outline: Value::from_iter(points) })
        });
        let mut object = match self.events.last() {
            Some(&over @ Event::Over(_)) => self.event(over),
            _ => Map::new(),
        };
        object.shift_remove("event");
        object.insert("stands".to_owned(), stands.collect());
        object.insert("features".to_owned(), features.collect());
        object.insert("events".to_owned(), self.events.iter().map(|&event| self.event(event)).collect());
        object.insert("plans".to_owned(), self.plans.iter().map(|plan| self.plan(plan)).collect());
        object
    }

    fn event(&self, event: Event) -> Map<String, Value> {
        let Value::Object(mut keys) = json!(event) else { unreachable!("an event is tagged with its kind") };
        let (left_out, put_in) = self.particulars(event);
        for &key in left_out {
            keys.shift_remove(key);
        }
        let mut spread = Vec::new();
        for (key, value) in &mut keys {
            match self.named(key, value) {
                Some(named) => *value = named,
                None if value.is_object() => spread.extend(SPREAD.iter().find(|(each, _)| each == key)),
                None => {}
            }
        }
        for &(key, parts) in spread {
            let mut whole = keys.shift_remove(key).unwrap_or_default();
            keys.extend(parts.iter().map(|&part| (part.to_owned(), whole[part].take())));
        }
        if let Value::Object(more) = put_in {
            keys.extend(more);
        }
        keys
    }

    /// What a reader is given for a value, under a key that means the same in every event.
    fn named(&self, key: &str, value: &Value) -> Option<Value> {
        let number = || u8::deserialize(value).ok();
        Some(match key {
            "side" | "ambusher" | "attacker" | "winner" => json!(self.side(Side::deserialize(value).ok()?)),
            "at" | "from" | "to" => self.place(SpotId::deserialize(value).ok()?),
            "sector" => json!(Sector::deserialize(value).ok()?.number()),
            "faction" => json!(self.faction(number()?)),
            "site" => json!(self.site(number()?)),
            "seat" => json!(number()? + 1),
            "points" | "losses" => {
                Value::from_iter(Side::BOTH.map(|side| self.side(side)).into_iter().zip(value.as_array()?.clone()))
            }
            _ => return None,
        })
    }

    fn place(&self, spot: SpotId) -> Value {
        self.table.map_or(Value::Null, |table| point(table[spot].at))
    }

    /// For the few events that need more: the keys that are left out, and those that are put in.
    fn particulars(&self, event: Event) -> (&[&str], Value) {
        let rules = &self.contest.rules().politics;
        let aircraft = |side, kind| self.aircraft(side, kind).map(|aircraft| &aircraft.name);
        match event {
            Event::Picked { option, alternative } => {
                let option = &self.contest.roster().options[option];
                let takes = &option.alternatives[alternative].name;
                (&["alternative"], json!({ "side": self.side(option.side), "option": option.name, "takes": takes }))
            }
            Event::AntiTankShot { shot, dice, .. } => {
                let rolled = Vec::from_iter(dice.into_iter().filter(|&die| die > 0));
                (&[], json!({ "needs": [shot.hits_on, shot.destroys_on], "dice": rolled }))
            }
            Event::GoalMet { .. } => (&["goal"], Value::Null),
            Event::Modified { modifier, .. } => {
                (&["modifier"], json!({ "name": self.modifier(modifier).map(|(name, _)| name) }))
            }
            Event::MinesLaid { drawn: Some(number), .. } => {
                let corners = self
                    .contest
                    .battle()
                    .map(|battle| battle.ground.minefields[usize::from(number)].area.corners().map(point));
                (&["drawn"], json!({ "corners": corners }))
            }
            Event::Clearing { obstacle: Obstacle::Wire(feature), .. } => {
                (&["obstacle"], json!({ "feature": feature, "at": null }))
            }
            Event::Clearing { obstacle: Obstacle::Mines(centre), .. } => {
                (&["obstacle"], json!({ "feature": null, "at": self.place(centre) }))
            }
            Event::Aircraft { side, kind, .. } => (&["kind"], json!({ "aircraft": aircraft(side, kind) })),
            Event::AirAttack { side, kind, store, .. } => (
                &["kind", "store"],
                json!({ "aircraft": aircraft(side, kind), "weapon": self.store(side, kind, store) }),
            ),
            Event::Called { side, line, kind, .. } => {
                (&["line", "kind"], json!({ "force": self.menu_line(side, line, kind) }))
            }
            Event::Penalty { penalty, .. } => {
                let price = match penalty {
                    Penalty::Points(points) => json!({ "points": points }),
                    Penalty::Feature(feature) => json!({ "feature": feature }),
                    Penalty::ClockRolls(rolls) => json!({ "clock_rolls": rolls }),
                    Penalty::Artillery(fo) => json!({ "weapon": fo }),
                    Penalty::Run(run) => json!({ "initiatives": run }),
                };
                (&["penalty"], price)
            }
            Event::Cards { hand, lay, .. } => {
                let cards = hand.into_iter().zip(lay).filter(|&(card, _)| card > 0);
                let cards = cards.map(|(card, faction)| json!({ "faction": self.faction(faction), "counts": card }));
                (&["hand", "lay"], json!({ "cards": Value::from_iter(cards) }))
            }
            Event::Windfall { windfall, .. } => {
                let mut gained = match windfall {
                    Windfall::Recruits { faction, size, .. } => json!({
                        "event": "joins", "faction": self.faction(faction),
                        "bases": size.bases, "lmgs": size.lmgs, "hmgs": size.hmgs, "trucks": size.trucks,
                    }),
                    Windfall::Supplies { site, item, .. } => {
                        json!({ "event": "supplies", "site": self.site(site), "type": item.key(rules) })
                    }
                };
                (gained["side"], gained["strength"]) =
                    (json!(self.side(windfall.side())), json!(windfall.strength(rules)));
                (&["windfall"], gained)
            }
            _ => (&[], Value::Null),
        }
    }
}

#[cfg(test)]
mod tests {
    use fuego_core::{Session, StandId};
    use fuego_scenario::{Changes, Scenario};
    use fuego_table::{Edge, FeatureId};

    use super::*;

    /// The common events are held to a stored replay by the tests of the command line.
    #[test]
    fn rare_events_keep_their_keys() {
        let contest = Scenario::load("mirror", &Changes::default()).unwrap().contest;
        let replayed = fuego_batch::Replayed { session: Session::new(&contest, 0, 0), plans: Vec::new() };
        let log = GameLog::of(&contest, &replayed);
        let (stand, side, spot, feature) = (StandId::new(3), Side::First, SpotId::new(0), FeatureId::new(2));
        let at = log.place(spot);
        for (event, expected) in [
            (Event::Exits { stand, edge: Edge::West }, json!({ "event": "exits", "stand": 3, "edge": "west" })),
            (Event::Parked { stand, at: spot }, json!({ "event": "parked", "stand": 3, "at": at })),
            (
                Event::Crewed { stand, squad: StandId::new(1), at: spot },
                json!({ "event": "crewed", "stand": 3, "by": 1, "at": at }),
            ),
            (Event::Overflow { stand }, json!({ "event": "zone-full", "stand": 3 })),
            (Event::Burns { feature }, json!({ "event": "burns", "feature": 2 })),
            (Event::Pays { side, points: 4 }, json!({ "event": "pays", "side": "red", "points": 4 })),
            (Event::GoalMet { side, goal: 0, points: 2 }, json!({ "event": "objective", "side": "red", "points": 2 })),
            (
                Event::Penalty { side, penalty: Penalty::Run(3) },
                json!({ "event": "penalty", "side": "red", "initiatives": 3 }),
            ),
            (
                Event::StrafedVehicle { stand, die: 5, destroyed: true },
                json!({ "event": "strafed-vehicle", "stand": 3, "die": 5, "succeeded": true }),
            ),
            (
                Event::Clearing { stand, obstacle: Obstacle::Wire(feature), die: 1, cleared: false },
                json!({ "event": "clearing", "stand": 3, "feature": 2, "at": null, "die": 1, "succeeded": false }),
            ),
        ] {
            assert_eq!(Value::Object(log.event(event)), expected);
        }
    }
}
