//! A variant beside its base.

use fuego_batch::stats::RISK;
use fuego_batch::{Difference, Measure, Pair, Shift, Tolerances};
use serde::{Deserialize, Serialize};

use crate::summary::Run;

/// What the differences between two runs are good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measurability {
    Measured,
    /// The change never came into play, so every game went as before.
    NotTriggered,
    /// The variant is the base over again.
    Copy,
    TooFewGames,
    /// So many games hit the cap on initiatives that the score could be anything.
    TooManyUnfinished,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The position of the variant's run in the answer.
    pub run: usize,
    /// The variant less the base, on every measure. The first is the first side's score.
    pub differences: Vec<Difference>,
    pub measurability: Measurability,
    /// Every game went exactly as in the base.
    pub is_repeat: bool,
}

impl Comparison {
    pub(crate) fn new(base: &Run, variant: &Run, run: usize, is_copy: bool, tolerances: &Tolerances) -> Self {
        let pair = Pair { base: &base.tally.series, variant: &variant.tally.series, is_copy };
        let measures = Measure::all([&base.pairing.contest, &variant.pairing.contest]);
        let differences = Vec::from_iter(measures.into_iter().map(|each| pair.difference(each, tolerances, RISK)));
        let (score, is_repeat) = (&differences[0].test, pair.base.repeats(pair.variant));
        let measurability = match score.verdict {
            Shift::NotTriggered => Measurability::NotTriggered,
            Shift::Same if is_repeat => Measurability::Copy,
            _ if !pair.variant.is_long_enough() => Measurability::TooFewGames,
            _ if pair.variant.unfinished() + pair.base.unfinished() > score.band[1] => Measurability::TooManyUnfinished,
            _ => Measurability::Measured,
        };
        Self { run, differences, measurability, is_repeat }
    }
}
