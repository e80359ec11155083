//! The other plausible readings of the rules that are our rulings.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use crate::{Scenario, Setting};

#[derive(Deserialize)]
struct Readings {
    values: IndexMap<String, Vec<Value>>,
    steps: IndexMap<String, i64>,
}

const TEXT: &str = include_str!("../library/readings.toml");
static READINGS: LazyLock<Readings> = LazyLock::new(|| toml::from_str(TEXT).expect("the readings are tested"));

/// An assumed setting.
pub struct Ruling {
    pub rule: &'static str,
    pub about: &'static str,
    /// Our reading.
    pub value: String,
    /// One or two others, each as `KEY=VALUE`. If there are two, ours lies between them.
    pub others: Vec<String>,
}

fn shifted(value: &Value, step: i64) -> Value {
    match value {
        Value::Integer(number) => Value::Integer(number + step),
        Value::Array(numbers) => Value::Array(numbers.iter().map(|number| shifted(number, step)).collect()),
        other => other.clone(),
    }
}

/// As it is typed. A whole number is the same with a decimal point as without.
fn typed(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) if !items.iter().any(Value::is_str) => {
            format!("[{}]", Vec::from_iter(items.iter().map(typed)).join(", "))
        }
        other => other.to_string(),
    }
}

impl Scenario {
    /// Whether a rating, given by the steps of its key, is of something that is in the scenario and makes use of it.
    fn uses_rating(&self, steps: &[&str], value: &Value) -> bool {
        let mut stands = self.contest.roster().stands.iter();
        let is_nothing = ["0", "[0, 0]"].contains(&&typed(value)[..]);
        match *steps {
            ["stand", kind, rating] => stands.any(|stand| {
                let is_used = if ["acc", "pen"].contains(&rating) { stand.profile.anti_tank } else { !is_nothing };
                self.type_key(stand.kind) == kind && is_used
            }),
            ["weapon", kind, _] => {
                let of_kind = self.ruleset.rules.weapon.get(kind).map(|weapon| (weapon.he, weapon.eff));
                let has_aircraft = self.contest.battle().is_some_and(|battle| battle.air.is_some());
                has_aircraft || stands.any(|stand| stand.weapon.map(|weapon| (weapon.he, weapon.eff)) == of_kind)
            }
            _ => true,
        }
    }

    fn other_values(&self, Setting { key, value, .. }: &Setting) -> Option<Vec<Value>> {
        if let Some(values) = READINGS.values.get(key) {
            return Some(values.clone());
        }
        let steps = Vec::from_iter(key.split('.'));
        let fits = |pattern: &str| {
            pattern.split('.').count() == steps.len()
                && pattern.split('.').zip(&steps).all(|(part, step)| part == "*" || part == *step)
        };
        let (_, &step) = READINGS.steps.iter().find(|(pattern, _)| fits(pattern))?;
        self.uses_rating(&steps, value).then(|| vec![shifted(value, -step), shifted(value, step)])
    }

    /// The assumed settings that have other readings. One that a house rule has changed is the designer's own, and is left out.
    pub fn rulings(&self) -> Vec<Ruling> {
        let ruling = |setting: Setting| {
            let value = typed(&setting.value);
            let others =
                self.other_values(&setting)?.into_iter().map(|other| typed(&other)).filter(|other| *other != value);
            let others = others.map(|other| format!("rules.{}={other}", setting.key)).collect();
            Some(Ruling { rule: setting.rule, about: setting.about, value, others })
        };
        self.ruleset.settings().into_iter().filter(|setting| setting.basis == "assumed").filter_map(ruling).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Changes, Ruleset};

    #[test]
    fn every_assumed_setting_has_other_readings_or_is_listed_as_having_none() {
        let fixed: Vec<String> = TEXT.parse::<toml::Table>().unwrap()["fixed"].clone().try_into().unwrap();
        let settings = Ruleset::load("fuego-cruzado", &Changes::default()).unwrap().settings();
        for Setting { key, value, .. } in settings.iter().filter(|setting| setting.basis == "assumed") {
            match READINGS.values.get(key) {
                Some(values) => {
                    assert!(values.len() <= 3 && values.iter().any(|each| typed(each) == typed(value)), "{key}")
                }
                None => assert!(
                    fixed.iter().any(|start| key.starts_with(start)) || key.starts_with("buildings.assault"),
                    "{key}"
                ),
            }
        }
        for key in READINGS.values.keys() {
            assert!(settings.iter().any(|setting| setting.key == *key && setting.basis == "assumed"), "{key}");
        }
    }

    #[test]
    fn every_listed_reading_loads() {
        for pick in [0, 1, 2] {
            let readings = READINGS
                .values
                .iter()
                .map(|(key, values)| format!("rules.{key}={}", typed(&values[pick % values.len()])));
            Ruleset::load("fuego-cruzado", &Changes::set(readings)).unwrap();
        }
    }

    #[test]
    fn only_the_ratings_in_use_are_doubted_and_never_a_house_rule() {
        let others = |settings: &[&str]| {
            let rulings = Scenario::load("tankette-attack", &Changes::set(settings)).unwrap().rulings();
            Vec::from_iter(rulings.into_iter().flat_map(|ruling| ruling.others)).join(" ")
        };
        let usual = others(&[]);
        assert!(
            usual.contains("rules.stand.cv-33.armour=") && !usual.contains("tiger") && usual.contains("one_fails=true")
        );
        assert!(!others(&["rules.rally.one_fails=true"]).contains("one_fails"));
    }
}
