//! One version of a scenario among those that a question plays.

use std::collections::BTreeMap;

use fuego_batch::{Band, Lineup, Match, Tally, win_rates};
use fuego_core::{Contest, Side};
use fuego_report::Run;
use fuego_scenario::{Problem, Scenario};
use serde_json::{Value, json};

use crate::failure::warn_of_some;

pub struct Variant {
    /// `base`, or the change as it was typed.
    pub label: String,
    id: String,
    pub contest: Contest,
    pub fingerprint: u64,
    /// The keys that differ from the base's, each with its old and new value.
    pub edits: BTreeMap<String, [Value; 2]>,
    /// Those that the base does not have.
    pub warnings: Vec<String>,
}

impl Variant {
    pub fn new(label: &str, scenario: Scenario, base: &Scenario) -> Self {
        let known = Vec::from_iter(base.warnings.iter().map(Problem::summary));
        let warnings = scenario.warnings.iter().map(Problem::summary).filter(|warning| !known.contains(warning));
        let edits = scenario.edits_from(base).into_iter().map(|(key, values)| (key, values.map(|value| json!(value))));
        Self {
            label: label.to_owned(),
            fingerprint: scenario.fingerprint(),
            edits: edits.collect(),
            warnings: warnings.collect(),
            id: scenario.id,
            contest: scenario.contest,
        }
    }

    pub fn played<'a>(&'a self, lineup: &'a Lineup, seed: u64) -> (&'a str, Match<'a>) {
        (&self.label, Match { contest: &self.contest, lineup, seed })
    }

    pub fn run<'a>(&'a self, played: Match<'a>, tally: Tally, band: &Band) -> Run<'a> {
        Run { scenario: &self.id, variant: &self.label, rates: win_rates(&played, &tally, band), played, tally }
    }

    fn forces(&self) -> [(&str, usize, u8); 2] {
        let roster = self.contest.roster();
        let rolls =
            |side: Side| self.contest.battle().map_or(0, |battle| battle.fate_rolls(side, roster.listed(side.enemy())));
        Side::BOTH.map(|side| (&roster.names[side][..], roster.listed(side).len(), rolls(side)))
    }

    pub fn forces_in_words(&self) -> String {
        if matches!(self.contest, Contest::Politics(_)) {
            let (names, seats) =
                (&self.contest.roster().names, self.contest.politics().map_or([0; 2], |politics| politics.seats));
            return Side::BOTH.map(|side| format!("{} has {} seats", names[side], seats[side])).join("; ");
        }
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let has_rolls = self.forces().iter().any(|&(.., rolls)| rolls > 0);
        let force = |(name, stands, rolls): (&str, usize, u8)| {
            let rolls = if has_rolls {
                format!(" and {rolls} Hand of Fate roll{}", plural(rolls.into()))
            } else {
                String::new()
            };
            format!("{name} has {stands} stand{}{rolls}", plural(stands))
        };
        self.forces().map(force).join("; ")
    }

    pub fn to_json(&self) -> Value {
        let sides =
            self.forces().map(|(name, stands, rolls)| json!({ "side": name, "stands": stands, "hand_of_fate": rolls }));
        let edits = Value::from_iter(self.edits.iter().map(|(key, [_, new])| (key.clone(), new.clone())));
        json!({ "variant": self.label, "scenario": self.id, "sides": sides, "changes": edits })
    }
}

/// Warns of each variant's own doubts, and of any that is an earlier one over again.
pub fn warn_of_variants(variants: &[Variant]) {
    let mut seen: BTreeMap<u64, &str> = BTreeMap::new();
    warn_of_some(variants.iter().flat_map(|variant| {
        let twin = seen.get(&variant.fingerprint).copied();
        seen.entry(variant.fingerprint).or_insert(&variant.label);
        let repeat = twin.map(|twin| format!("{} changes nothing: it is the same as {twin}", variant.label));
        variant.warnings.iter().cloned().chain(repeat)
    }));
}
