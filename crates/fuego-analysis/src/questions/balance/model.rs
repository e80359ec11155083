//! A logistic model of what edits do together, fitted to all the mixes that have been played.

use std::collections::BTreeMap;

use fuego_scenario::{Edit, Lever};

/// A mix of edits: the steps by which each lever is moved.
pub(super) type Mix = BTreeMap<Lever, i64>;

/// The games' worth of belief that an edit does nothing, which keeps a lucky score from passing for an effect.
const DOUBT: f64 = 150.0;
const ROUNDS_OF_FITTING: usize = 50;

fn log_odds(score: f64) -> f64 {
    let score = score.clamp(0.01, 0.99);
    (score / (1.0 - score)).ln()
}

/// A lever's steps up and its steps down each have their own effect.
fn edits(mix: &Mix) -> impl Iterator<Item = (Edit, f64)> {
    mix.iter().map(|(&lever, &steps)| (Edit { lever, steps: steps.signum() }, steps.abs() as f64))
}

pub(super) struct Model {
    base: f64,
    /// Each mix, with its score and its games.
    played: Vec<(Mix, f64, f64)>,
    /// In log odds for one step.
    pub effects: BTreeMap<Edit, f64>,
}

impl Model {
    pub fn new(score: f64) -> Self {
        Self { base: log_odds(score), played: Vec::new(), effects: BTreeMap::new() }
    }

    fn log_odds_of(&self, mix: &Mix) -> f64 {
        self.base + edits(mix).map(|(edit, steps)| steps * self.effects.get(&edit).unwrap_or(&0.0)).sum::<f64>()
    }

    pub fn score(&self, mix: &Mix) -> f64 {
        1.0 / (1.0 + (-self.log_odds_of(mix)).exp())
    }

    /// Weighted least squares in log odds, one effect at a time.
    pub fn learn(&mut self, played: impl IntoIterator<Item = (Mix, f64, u64)>) {
        self.played.extend(played.into_iter().map(|(mix, score, games)| (mix, score, games as f64)));
        let all = BTreeMap::from_iter(self.played.iter().flat_map(|(mix, ..)| edits(mix)));
        for &edit in all.keys().cycle().take(ROUNDS_OF_FITTING * all.len()) {
            self.effects.insert(edit, 0.0);
            let (mut pull, mut weight) = (0.0, DOUBT);
            for (mix, score, games) in &self.played {
                let Some((_, steps)) = edits(mix).find(|&(each, _)| each == edit) else { continue };
                pull += games * steps * (log_odds(*score) - self.log_odds_of(mix));
                weight += games * steps * steps;
            }
            self.effects.insert(edit, pull / weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_that_were_seen_apart_and_together_foretell_a_new_mix() {
        let mix = |clock, count| {
            Mix::from_iter([(Lever::Clock, clock), (Lever::Count(1), count)].into_iter().filter(|each| each.1 != 0))
        };
        let truth = |clock: i64, count: i64| 1.0 / (1.0 + (1.0 - 0.2 * clock as f64 + 0.6 * count as f64).exp());
        let mut model = Model::new(truth(0, 0));
        model.learn([(1, 0), (2, -1)].map(|(clock, count)| (mix(clock, count), truth(clock, count), 100_000)));
        assert!((model.score(&mix(3, -2)) - truth(3, -2)).abs() < 0.005);
    }
}
