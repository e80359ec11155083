//! What the questions share that first pick some variants, and then measure those again on fresh games.

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{BLOCK, Length, Measure, Pair, Tally, Tolerances};
use fuego_core::battle::Party;

use crate::loaded::LoadedSetup;
use crate::summary::Run;
use crate::{Pairing, Summary};

/// Seeds are hashed, so any other gives fresh games.
pub(crate) fn other_seed(seed: u64) -> u64 {
    seed.wrapping_add(1_000_000)
}

/// A length that gives an interval so many times as wide.
pub(crate) fn rougher(length: Length, times: f64) -> Length {
    match length {
        Length::Precision(precision) => Length::Precision(times * precision),
        Length::Games(games) => {
            Length::Games(((games as f64 / (times * times)) as u64).next_multiple_of(BLOCK).clamp(1, games))
        }
    }
}

/// What a variant does to a party's score.
pub(crate) fn shift(base: &Tally, variant: &Tally, party: Party) -> Estimate {
    let pair = Pair { base: &base.series, variant: &variant.series, is_copy: false };
    pair.difference(Measure::score(party), &Tolerances::default(), RISK).test.estimate
}

/// The party that was asked about and, where roles are diced, one of the other kind. Their opponents' scores follow from theirs.
pub(crate) fn leading_parties(run: &Summary, asked: Party) -> Vec<Party> {
    let other = if matches!(asked, Party::Side(_)) { Party::Ambusher } else { Party::Side(fuego_core::Side::First) };
    [asked].into_iter().chain(run.roles_are_diced.then_some(other)).collect()
}

impl Pairing {
    /// The same on other games, for picking. Its name tells its rows of `games` from those that are measured.
    pub(crate) fn for_screening(self, round: u64) -> Self {
        Self {
            variant: format!("{} (screening {round})", self.variant),
            seed: other_seed(self.seed).wrapping_add(round),
            ..self
        }
    }
}

impl LoadedSetup<'_> {
    pub fn runs(&self, pairings: Vec<Pairing>, tallies: Vec<Tally>) -> Vec<Run> {
        pairings
            .into_iter()
            .zip(tallies)
            .map(|(pairing, tally)| Run::new(&self.scenario.id, pairing, tally, &self.band))
            .collect()
    }
}
