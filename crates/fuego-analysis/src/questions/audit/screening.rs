//! Finds the assumed rules that matter most to a scenario.

use fuego_batch::{BLOCK, Length, Lineup, Measure};
use fuego_core::battle::Party;
use fuego_scenario::Ruling;

use crate::Error;
use crate::loaded::LoadedSetup;
use crate::paired::rougher;
use crate::runner::Runner;
use crate::variant::Variant;

/// The games in which a reading must alter something, if it is to count as in play.
const PROBE: u64 = 8 * BLOCK;
/// The settings that are measured one at a time.
const MEASURED: usize = 6;

/// An assumed setting, with the scenario under each other reading of it.
pub(super) struct Doubted {
    pub ruling: Ruling,
    pub readings: Vec<Variant>,
}

impl Doubted {
    pub fn all(loaded: &LoadedSetup) -> Vec<Self> {
        let doubted = |ruling: Ruling| Self {
            readings: ruling.others.iter().filter_map(|other| loaded.with(other)).collect(),
            ruling,
        };
        loaded.scenario.rulings().into_iter().map(doubted).filter(|each| !each.readings.is_empty()).collect()
    }

    /// Its reading at the high or the low level of the design. With only one other reading, the low one is ours.
    fn at_level(&self, is_high: bool) -> Option<&str> {
        let reading = if is_high { self.readings.last() } else { self.readings.split_last()?.1.first() };
        reading.map(|variant| &variant.label[..])
    }
}

/// Whether a factor is at its high level in a row of a Plackett-Burman design. Every column has an odd number of bits, which
/// folds the design over, so that no interaction of two rules passes for the effect of a third.
fn is_high(row: usize, factor: usize) -> bool {
    let column = 2 * factor + usize::from(factor.count_ones().is_multiple_of(2));
    (row & column).count_ones() % 2 == 1
}

/// Leaves out the readings under which some games all go exactly as before.
pub(super) fn in_play(
    loaded: &LoadedSetup,
    runner: &mut Runner,
    lineup: &Lineup,
    mut all: Vec<Doubted>,
) -> Result<Vec<Doubted>, Error> {
    let base = loaded.base();
    let variants = [&base].into_iter().chain(all.iter().flat_map(|each| &each.readings));
    let pairings = Vec::from_iter(variants.map(|variant| variant.paired(lineup, loaded.setup.seed).for_screening(1)));
    let games = if let Length::Games(games) = loaded.length { games.min(PROBE) } else { PROBE };
    let tallies = runner.play_stage("finding the rulings in play", &pairings, Length::Games(games))?;
    let mut alters = tallies[1..].iter().map(|tally| !tally.series.repeats(&tallies[0].series));
    all.iter_mut().for_each(|each| each.readings.retain(|_| alters.next() == Some(true)));
    all.retain(|each| !each.readings.is_empty());
    Ok(all)
}

/// Varies all the settings at once, so that every game tells of each, and keeps those that move a score most.
pub(super) fn weightiest(
    loaded: &LoadedSetup,
    runner: &mut Runner,
    lineup: &Lineup,
    parties: &[Party],
    all: Vec<Doubted>,
) -> Result<Vec<Doubted>, Error> {
    if all.len() <= MEASURED {
        return Ok(all);
    }
    let variant = |row: usize| {
        let settings =
            Vec::from_iter(all.iter().enumerate().filter_map(|(factor, each)| each.at_level(is_high(row, factor))));
        let variant = if settings.is_empty() { Some(loaded.base()) } else { loaded.with(&settings.join(";")) };
        Some((row, variant?.paired(lineup, loaded.setup.seed).for_screening(2)))
    };
    let (rows, pairings): (Vec<usize>, Vec<_>) = (0..2 * all.len().next_power_of_two()).filter_map(variant).unzip();
    // Each effect is the gap between two halves of all the games.
    let games = match loaded.length {
        Length::Games(games) => 4 * games,
        Length::Precision(precision) => (4.0 / (precision * precision)) as u64,
    };
    let length = rougher(Length::Games(games), (rows.len() as f64).sqrt());
    let tallies = runner.play_stage("screening the rulings", &pairings, length)?;
    let effect = |factor: usize, party: Party| {
        let [high, low] = [true, false].map(|level| {
            let half = rows.iter().zip(&tallies).filter(|&(&row, _)| is_high(row, factor) == level);
            let scores = half.map(|(_, tally)| tally.series.mean(Measure::score(party)).value);
            scores.clone().sum::<f64>() / scores.count().max(1) as f64
        });
        (high - low).abs()
    };
    let weight = |factor| parties.iter().map(|&party| effect(factor, party)).fold(0.0, f64::max);
    let mut ranked = Vec::from_iter(all.into_iter().enumerate().map(|(factor, each)| (weight(factor), each)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked.into_iter().take(MEASURED).map(|(_, each)| each).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_design_keeps_each_effect_clear_of_the_others_and_of_their_pairs() {
        let agreement = |factors: &[usize]| -> i32 {
            (0..32)
                .map(|row| factors.iter().map(|&factor| if is_high(row, factor) { 1 } else { -1 }).product::<i32>())
                .sum()
        };
        for a in 0..16 {
            assert_eq!(agreement(&[a]), 0);
            for b in 0..a {
                assert!(agreement(&[a, b]) == 0 && (0..b).all(|c| agreement(&[a, b, c]) == 0));
            }
        }
    }
}
