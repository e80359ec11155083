//! How likely a club's own few games are, if the simulated rates are right.

use serde::{Deserialize, Serialize};
use statrs::function::factorial::ln_factorial;

use crate::Results;

/// A side's results on a real table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observed {
    pub wins: u64,
    /// With `None`, only decided games were counted.
    pub draws: Option<u64>,
    pub losses: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Likelihood {
    /// The chance of exactly this record.
    pub exactly: f64,
    /// The chance of a score this far or farther from the simulated one, in the same direction.
    pub as_extreme: f64,
    pub is_better: bool,
    /// The chance of at least this many draws.
    pub as_drawish: f64,
}

impl Observed {
    pub fn games(&self) -> u64 {
        self.wins.saturating_add(self.draws.unwrap_or(0)).saturating_add(self.losses)
    }

    /// `None` if no simulated game is of the kind that was counted.
    pub fn likelihood(&self, simulated: &Results) -> Option<Likelihood> {
        let counts = [simulated.wins, self.draws.map_or(0, |_| simulated.draws), simulated.losses];
        let total = Some(counts.iter().sum::<u64>() as f64).filter(|&total| total > 0.0)?;
        let (rates, games) = (counts.map(|count| count as f64 / total), self.games());
        let chance = |wins: u64, draws: u64| {
            let term = |(count, rate): (u64, f64)| {
                if count == 0 { 0.0 } else { count as f64 * rate.ln() - ln_factorial(count) }
            };
            (ln_factorial(games) + [wins, draws, games - wins - draws].into_iter().zip(rates).map(term).sum::<f64>())
                .exp()
        };
        let half_points = 2 * self.wins + self.draws.unwrap_or(0);
        let is_better = half_points as f64 > games as f64 * (2.0 * rates[0] + rates[1]);
        let records = (0..=games).flat_map(|wins| (0..=games - wins).map(move |draws| (wins, draws)));
        let drawish = records.clone().filter(|&(_, draws)| draws >= self.draws.unwrap_or(0));
        let as_drawish = drawish.map(|(wins, draws)| chance(wins, draws)).sum();
        let extreme =
            records.filter(
                |(wins, draws)| {
                    if is_better { 2 * wins + draws >= half_points } else { 2 * wins + draws <= half_points }
                },
            );
        let as_extreme = extreme.map(|(wins, draws)| chance(wins, draws)).sum::<f64>().min(1.0);
        Some(Likelihood { exactly: chance(self.wins, self.draws.unwrap_or(0)), as_extreme, is_better, as_drawish })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_match_those_worked_by_hand() {
        let simulated = Results { wins: 40, draws: 20, losses: 40, unfinished: 3 };
        let chances = |wins, draws, losses| {
            let found = Observed { wins, draws, losses }.likelihood(&simulated).unwrap();
            [found.exactly, found.as_extreme].map(|chance| (chance * 1e4).round())
        };
        assert_eq!(chances(0, None, 4), [625.0, 625.0]);
        assert_eq!(chances(3, None, 1), [2500.0, 3125.0]);
        assert_eq!(chances(0, Some(1), 1), [1600.0, 3200.0]);
    }
}
