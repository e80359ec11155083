//! The rule id, basis, meaning and range of every setting.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use toml::Value;

#[derive(Deserialize)]
struct Catalogue {
    setting: IndexMap<String, Entry>,
    source: IndexMap<String, (String, String)>,
}

#[derive(Deserialize)]
struct Entry(String, String, String, #[serde(default)] Option<f64>, #[serde(default)] Option<f64>);

static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| toml::from_str(include_str!("../library/catalogue.toml")).expect("the catalogue is tested"));

/// One setting of a ruleset, as `fuego rules` lists it.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub key: String,
    pub value: Value,
    pub rule: &'static str,
    /// `published`, `reported` or `assumed`; `house-rule` if it was changed from the built-in ruleset.
    pub basis: &'static str,
    pub about: &'static str,
}

fn entry(steps: &[String]) -> Option<&'static Entry> {
    /// The keys with `*` for any name, each split into its steps.
    static PATTERNS: LazyLock<Vec<(Vec<&str>, &Entry)>> = LazyLock::new(|| {
        let patterns = CATALOGUE.setting.iter().filter(|(key, _)| key.contains('*'));
        patterns.map(|(key, entry)| (key.split('.').collect(), entry)).collect()
    });
    let matches = |parts: &[&str]| {
        parts.len() == steps.len() && parts.iter().zip(steps).rev().all(|(part, step)| part == step || *part == "*")
    };
    let by_pattern = || PATTERNS.iter().find(|(parts, _)| matches(parts)).map(|&(_, entry)| entry);
    CATALOGUE.setting.get(&steps.join(".")).or_else(by_pattern)
}

/// The least and greatest number that a setting can hold.
pub(crate) fn range(steps: &[String]) -> Option<(f64, f64)> {
    entry(steps).and_then(|Entry(_, _, _, least, most)| least.zip(*most))
}

pub(crate) fn describe(steps: &[String], value: &Value, changed: bool) -> Option<Setting> {
    let Entry(rule, basis, about, ..) = entry(steps)?;
    let key = steps.join(".");
    let source = CATALOGUE.source.get(&key).or_else(|| CATALOGUE.source.get(&steps[..steps.len() - 1].join(".")));
    let (rule, basis) = source.map_or((rule, basis), |(rule, basis)| (rule, basis));
    Some(Setting { key, value: value.clone(), rule, basis: if changed { "house-rule" } else { basis }, about })
}
