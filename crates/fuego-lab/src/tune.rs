//! Tunes `standard`'s weights by self-play (SPSA). Each trial nudges every weight up or down at
//! random, plays that player against its mirror image with sides swapped, and moves toward the winner.

use std::path::Path;

use fuego_batch::{BLOCK, Lineup};
use fuego_players::{Style, Weights};
use fuego_scenario::Scenario;
use fuego_table::{Purpose, Stream};
use rayon::prelude::*;
use serde::Deserialize;

use crate::{Outcome, load, play};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    scenarios: Vec<String>,
    seed: u64,
    steps: u64,
    trials_per_step: u64,
    /// The factor by which a trial nudges each weight.
    nudge: f32,
    /// The share by which one game won moves each weight, at the first step.
    rate: f32,
}

fn scaled(mut weights: Weights, factors: impl IntoIterator<Item = f32>) -> Weights {
    weights.tunable().into_iter().zip(factors).for_each(|(weight, factor)| *weight *= factor);
    weights
}

impl Tuning {
    /// For each weight, the games by which a nudge up beat a nudge down.
    fn trial(&self, mut weights: Weights, scenarios: &[Scenario], number: u64) -> Outcome<Vec<f32>> {
        let mut dice = Stream::new(self.seed, number, Purpose::SetUp);
        let signs: Vec<f32> = weights.tunable().iter().map(|_| [1.0, -1.0][dice.below(2)]).collect();
        let [up, down] = [1.0, -1.0].map(|way: f32| {
            let factors = signs.iter().map(|sign| if sign * way > 0.0 { self.nudge } else { 1.0 / self.nudge });
            Style::Custom(Box::new(scaled(weights, factors)))
        });
        let (seed, mut lead) = (dice.word(), 0.0);
        for scenario in scenarios {
            for (lineup, way) in
                [(Lineup::sides(up.clone(), down.clone()), 1.0), (Lineup::sides(down.clone(), up.clone()), -1.0)]
            {
                let results = play(scenario, &lineup, seed, BLOCK)?.1[0].results;
                lead += way * (results.wins as f32 - results.losses as f32) / 2.0;
            }
        }
        Ok(signs.into_iter().map(|sign| sign * lead).collect())
    }
}

/// Starts from the weights that are built in, and prints the tuned ones.
pub fn run(tuning: &Tuning, file: &Path) -> Outcome<()> {
    let scenarios = tuning.scenarios.iter().map(|name| load(name, file, &[])).collect::<Outcome<Vec<_>>>()?;
    let mut weights = Weights::standard();
    for step in 0..tuning.steps {
        let numbers = step * tuning.trials_per_step..(step + 1) * tuning.trials_per_step;
        let trials = numbers.into_par_iter().map(|number| tuning.trial(weights, &scenarios, number));
        let rate = tuning.rate * (1.0 - 0.85 * step as f32 / tuning.steps as f32);
        for leads in trials.collect::<Outcome<Vec<_>>>()? {
            // To second order this is exp(x), so that a move up and the same move down cancel.
            weights = scaled(weights, leads.into_iter().map(|lead| (2.0 + rate * lead) / (2.0 - rate * lead)));
        }
        eprint!("\rstep {} of {}", step + 1, tuning.steps);
    }
    eprintln!();
    for (name, value) in toml::Table::try_from(weights)? {
        println!("{name} = {}", value.as_float().map_or(value.to_string(), |number| format!("{number:.4}")));
    }
    Ok(())
}
