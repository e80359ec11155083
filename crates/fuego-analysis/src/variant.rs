//! One version of a scenario among those that a question plays.

use std::collections::BTreeMap;

use fuego_batch::Lineup;
use fuego_core::{Contest, Side};
use fuego_scenario::{Problem, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Pairing;
use crate::force::fate_rolls;
use crate::words::first_few;

/// The keys that differ from the base's, each with its old and new value.
pub type Edits = BTreeMap<String, [Value; 2]>;

/// The size of one side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strength {
    pub side: String,
    pub stands: usize,
    pub hand_of_fate: u8,
    /// In the political game alone, which has no stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<u8>,
}

#[derive(Clone)]
pub(crate) struct Variant {
    /// `base`, or the change as it was typed.
    pub label: String,
    /// That of its scenario.
    pub id: String,
    pub contest: Contest,
    pub fingerprint: u64,
    pub edits: Edits,
    /// Those that the base does not have.
    warnings: Vec<String>,
}

impl Variant {
    pub fn new(label: &str, mut scenario: Scenario, base: &Scenario) -> Self {
        scenario.contest.share_with(&base.contest);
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

    pub fn paired(&self, lineup: &Lineup, seed: u64) -> Pairing {
        Pairing { case: None, variant: self.label.clone(), contest: self.contest.clone(), lineup: lineup.clone(), seed }
    }

    pub fn has_new_warnings(&self) -> bool {
        !self.warnings.is_empty()
    }

    pub fn strengths(&self) -> [Strength; 2] {
        let roster = self.contest.roster();
        Side::BOTH.map(|side| Strength {
            side: roster.names[side].clone(),
            stands: roster.listed(side).len(),
            hand_of_fate: fate_rolls(&self.contest, side),
            seats: if let Contest::Politics(campaign) = &self.contest {
                Some(campaign.politics.seats[side])
            } else {
                None
            },
        })
    }

    /// As `run.json` lists it.
    pub fn to_json(&self) -> Value {
        let sides = self.strengths().map(|side| Strength { seats: None, ..side });
        let edits = Value::from_iter(self.edits.iter().map(|(key, [_, new])| (key.clone(), new.clone())));
        json!({ "variant": self.label, "scenario": self.id, "sides": sides, "changes": edits })
    }
}

/// Each variant's own warnings, and one for any that is an earlier one over again.
pub(crate) fn warnings_of(variants: &[Variant]) -> Vec<String> {
    let mut seen: BTreeMap<u64, &str> = BTreeMap::new();
    first_few(variants.iter().flat_map(|variant| {
        let twin = seen.get(&variant.fingerprint).copied();
        seen.entry(variant.fingerprint).or_insert(&variant.label);
        let repeat = twin.map(|twin| format!("{} changes nothing: it is the same as {twin}", variant.label));
        variant.warnings.iter().cloned().chain(repeat)
    }))
}
