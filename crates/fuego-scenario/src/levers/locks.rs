//! The parts of a scenario that `balance` must leave alone.

use fuego_core::Side;

use super::{Edit, Lever};
use crate::spelling::fold;
use crate::{Problem, Scenario};

pub struct Locks(Vec<String>);

/// Whether one key is the other, or lies under it.
fn overlap(one: &str, other: &str) -> bool {
    one.split('.').zip(other.split('.')).all(|(a, b)| fold(a) == fold(b))
}

impl Scenario {
    fn force_keys(&self, side: Side) -> Vec<String> {
        ["force", "library"].map(|key| format!("side.{}.{key}", self.side_name(side))).to_vec()
    }

    /// The key that a lever sets, and the others by which a designer knows the same thing.
    fn keys_touched(&self, lever: Lever) -> Vec<String> {
        let spelt = [1, -1].into_iter().find_map(|steps| self.spell(Edit { lever, steps }));
        let Some((key, _)) = spelt.as_ref().and_then(|(setting, _)| setting.split_once('=')) else { return Vec::new() };
        let mut keys = match lever {
            Lever::Stands(side, _) | Lever::Calls(side) | Lever::WavePool(side) => self.force_keys(side),
            Lever::Morale(side) => vec![format!("side.{}.morale", self.side_name(side))],
            Lever::Clock => vec!["clock.length".to_owned(), "clock.end".to_owned()],
            // Both sides may set up by one line.
            Lever::Front(side) => {
                let outline = |side| self.front_of(side).map(|(key, _)| key);
                let moved = Side::BOTH
                    .into_iter()
                    .filter(|&each| each == side || outline(each).is_some_and(|key| Some(key) == outline(side)));
                let places = |side| {
                    ["depth", "zone", "between"].map(|key| format!("side.{}.deploy.{key}", self.side_name(side)))
                };
                moved.flat_map(places).collect()
            }
            Lever::Feature(number) | Lever::Fortified(number) => {
                let name = self.drawn().into_iter().find(|each| each.number == number).and_then(|each| each.name);
                name.into_iter().chain([number.to_string()]).map(|name| format!("table.feature.{name}")).collect()
            }
            _ => Vec::new(),
        };
        keys.push(key.to_owned());
        keys
    }
}

impl Locks {
    /// Each must name something in the scenario, or something that a lever would change.
    pub fn new(locks: &[String], scenario: &Scenario) -> Result<Self, Problem> {
        let mut known = Vec::from_iter(scenario.keys().into_keys().filter(|key| key != "table.feature"));
        known.extend(scenario.balancing_levers().into_iter().flat_map(|lever| scenario.keys_touched(lever)));
        for feature in scenario.drawn() {
            known.extend([feature.key(), format!("table.feature.{}", feature.number)]);
        }
        let steps = |key: &str| key.split('.').count();
        match locks.iter().find(|lock| !known.iter().any(|key| overlap(key, lock) && steps(key) >= steps(lock))) {
            None => Ok(Self(locks.to_vec())),
            Some(lock) => {
                let as_long = known.iter().map(|key| Vec::from_iter(key.split('.').take(steps(lock))).join("."));
                let as_long = std::collections::BTreeSet::from_iter(as_long.filter(|key| !key.starts_with("rules.")));
                Err(Problem::new(format!("`--lock {lock}` matches nothing in the scenario")).suggest(lock, &as_long))
            }
        }
    }

    /// The lock that bars a change to a key.
    pub fn on_key(&self, key: &str) -> Option<&str> {
        self.0.iter().map(String::as_str).find(|lock| overlap(lock, key))
    }

    /// The lock that bars adding or removing a side's stands.
    pub fn on_force(&self, scenario: &Scenario, side: Side) -> Option<&str> {
        scenario.force_keys(side).iter().find_map(|key| self.on_key(key))
    }

    /// The levers that `balance` may move.
    pub fn free_levers(&self, scenario: &Scenario) -> Vec<Lever> {
        let is_free = |keys: Vec<String>| !keys.is_empty() && keys.iter().all(|key| self.on_key(key).is_none());
        scenario.balancing_levers().into_iter().filter(|&lever| is_free(scenario.keys_touched(lever))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Changes;

    fn settings_left(locks: &[&str]) -> Result<String, String> {
        let village = Scenario::load("village", &Changes::default()).unwrap();
        let locks = Locks::new(&Vec::from_iter(locks.iter().map(|&lock| lock.to_owned())), &village);
        let levers = locks.map_err(|problem| problem.summary())?.free_levers(&village);
        let edits = levers.into_iter().flat_map(|lever| [1, -1].map(|steps| Edit { lever, steps }));
        Ok(edits.filter_map(|edit| village.spell(edit)).map(|(setting, _)| setting + "\n").collect())
    }

    #[test]
    fn a_lock_bars_the_edits_under_it_by_any_name_and_no_others() {
        let all = settings_left(&[]).unwrap();
        for (lock, barred) in [
            ("side.militia.force", "side.militia.adjust.stands"),
            ("Side.Militia.Morale", "side.militia.adjust.morale"),
            ("side.nationalists.deploy", "side.nationalists.deploy"),
            ("clock", "clock"),
            ("victory.objective", "victory"),
            ("table.feature.1", "table.feature.church"),
            ("table", "table"),
        ] {
            let left = String::from_iter(all.split_inclusive('\n').filter(|setting| !setting.starts_with(barred)));
            assert_ne!(left, all, "{lock}");
            assert_eq!(settings_left(&[lock]).unwrap(), left, "{lock}");
        }
    }

    #[test]
    fn a_lock_that_matches_nothing_is_refused() {
        assert!(settings_left(&["side.milita.force"]).unwrap_err().contains("`side.militia.force`"));
        for lock in ["table.feature.barn", "side.militia.force.x", "clok", ""] {
            assert!(settings_left(&[lock]).unwrap_err().contains("matches nothing"), "{lock}");
        }
    }
}
