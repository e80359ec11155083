//! Checks the evaluation's forecasts against the results of games that it never saw.

use std::path::Path;

use fuego_batch::BLOCK;
use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Decision, Game, Seeded, Side};
use fuego_players::evaluation::{Features, features};
use fuego_players::{Judgement, NewPlayer, Style, fortified_field};
use fuego_scenario::Scenario;
use fuego_table::{Purpose, Stream};
use rayon::prelude::*;
use serde::Deserialize;

use crate::experiment::{Outcome, load_all};
use crate::markdown::{print_heading, print_row};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forecast {
    seed: u64,
    /// The share of initiatives whose start is taken as a position.
    sampled: f32,
    /// The points by which the forecasts in a tenth of the range may miss.
    leeway: f64,
    check: Vec<Check>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    title: String,
    #[serde(default)]
    scenarios: Vec<String>,
    generated: Option<[u64; 2]>,
    blocks: u64,
}

/// A side's view, and the score that it went on to make.
type Sample = (Features, f32);

impl Forecast {
    fn play_block(&self, battle: &Battle, player: &Style, block: u64) -> Outcome<Vec<Sample>> {
        let field = fortified_field(battle, [player; 2], self.seed, block);
        let (mut players, mut samples) = ([player; 2].map(NewPlayer::<WIDEST>::player), Vec::new());
        for number in block * BLOCK..(block + 1) * BLOCK {
            let (mut dice, mut events) = (Stream::new(self.seed, number, Purpose::Dice), Vec::new());
            let mut game = Game::<WIDEST>::start(&field, &mut dice, &mut events);
            players.iter_mut().for_each(|player| player.begin());
            let (mut seen, mut initiative) = (Vec::new(), 0);
            while game.outcome().is_none() {
                if game.pending() == Decision::Act && game.initiatives() > initiative {
                    initiative = game.initiatives();
                    let side = Side::BOTH[dice.below(2)];
                    seen.extend((dice.fraction() < self.sampled).then(|| (side, game.show(side, features))));
                }
                let choice = game.show(game.decider(), |view| players[view.side()].choose(view, &mut dice));
                game.play(choice, &mut dice, &mut events).map_err(|rule| format!("{choice:?}: {rule}"))?;
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            let score = |side| winner.map_or(0.5, |winner| f32::from(u8::from(winner == side)));
            samples.extend(seen.into_iter().map(|(side, features)| (features, score(side))));
        }
        Ok(samples)
    }

    fn samples(&self, scenarios: &[Scenario], blocks: u64) -> Outcome<Vec<Sample>> {
        let (player, count) = (Style::Standard, scenarios.len() as u64);
        let play = |block: u64| {
            let scenario = &scenarios[(block % count) as usize];
            let battle = scenario.contest.battle();
            self.play_block(battle.ok_or(format!("`{}` is not a battle", scenario.id))?, &player, block)
        };
        Ok((0..count * blocks).into_par_iter().map(play).collect::<Outcome<Vec<_>>>()?.concat())
    }

    /// Prints the mean forecast and the mean score in each tenth of the range. Says whether all agree.
    pub fn check(&self, file: &Path) -> Outcome<bool> {
        let mut agree = true;
        for check in &self.check {
            let samples = self.samples(&load_all(&check.scenarios, check.generated, file)?, check.blocks)?;
            let forecasts = samples.iter().map(|(features, score)| (Judgement::trained().chance(features), *score));
            println!("### {}", check.title);
            print_heading(["Tenth", "Positions", "Forecast, %", "Score, %"]);
            for (tenth, [count, forecast, score]) in tenths(forecasts).into_iter().enumerate() {
                agree &= 100.0 * (forecast - score).abs() <= self.leeway * count;
                let percent = |sum: f64| format!("{:.1}", 100.0 * sum / count.max(1.0));
                print_row([(tenth + 1).to_string(), count.to_string(), percent(forecast), percent(score)]);
            }
            println!();
        }
        Ok(agree)
    }
}

/// For each tenth of the range, the count of its forecasts, their sum, and the sum of their scores.
fn tenths(forecasts: impl Iterator<Item = (f32, f32)>) -> [[f64; 3]; 10] {
    let mut sums = [[0.0; 3]; 10];
    for (forecast, score) in forecasts {
        let tenth = &mut sums[((10.0 * forecast) as usize).min(9)];
        tenth.iter_mut().zip([1.0, forecast, score]).for_each(|(sum, part)| *sum += f64::from(part));
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forecast_is_counted_in_its_own_tenth() {
        let sums = tenths([(0.25, 1.0), (0.25, 0.5), (1.0, 1.0)].into_iter());
        assert_eq!([sums[2], sums[9], sums[0]], [[2.0, 0.5, 1.5], [1.0; 3], [0.0; 3]]);
    }
}
