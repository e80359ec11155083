//! Trains `standard`'s choices and its evaluation by self-play, on generated battles.

use std::path::Path;
use std::sync::Arc;

use fuego_players::Judgement;
use fuego_players::training::{Descent, Gradient, Method, Practice};
use fuego_scenario::Scenario;
use fuego_table::{Purpose, Stream};
use rayon::prelude::*;
use serde::Deserialize;

use crate::experiment::{Outcome, load_all, read_weights};

/// The steps between two reports, each of which also saves the weights.
const REPORT_EVERY: u64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Training {
    seed: u64,
    /// The first and last numbers of the generated battles.
    generated: [u64; 2],
    steps: u64,
    battles_per_step: u64,
    games_per_battle: u64,
    /// The size of the first step, for the choices and for the evaluation. The last is a twentieth of it.
    rates: [f32; 2],
    decay: f32,
    damping: f32,
    method: Method,
}

/// A battle, and the first side's score in it so far.
struct Exercise {
    scenario: Scenario,
    score: f32,
}

impl Training {
    /// A lopsided battle teaches little, so it is drawn less often.
    fn draw(exercises: &[Exercise], dice: &mut Stream) -> usize {
        loop {
            let drawn = dice.below(exercises.len());
            let evenness = 4.0 * exercises[drawn].score * (1.0 - exercises[drawn].score);
            if dice.fraction() < 0.05 + evenness * evenness {
                return drawn;
            }
        }
    }

    /// The gradient of one battle's games, and which exercise it was.
    fn practise(&self, exercises: &[Exercise], judgement: &Arc<Judgement>, number: u64) -> Outcome<(Gradient, usize)> {
        let mut dice = Stream::new(self.seed, number, Purpose::SetUp);
        let drawn = Self::draw(exercises, &mut dice);
        let scenario = &exercises[drawn].scenario;
        let battle = scenario.contest.battle().ok_or("only battles can be trained on")?;
        let practice = Practice { battle, seed: dice.word(), games: self.games_per_battle };
        Ok((practice.learn(judgement, &self.method).map_err(|fault| format!("{}: {fault}", scenario.id))?, drawn))
    }

    /// Calls `report` with the weights from time to time, and at the end.
    fn train(&self, file: &Path, from: Judgement, mut report: impl FnMut(&Judgement) -> Outcome<()>) -> Outcome<()> {
        let exercise = |scenario| Exercise { scenario, score: 0.5 };
        let mut exercises = Vec::from_iter(load_all(&[], Some(self.generated), file)?.into_iter().map(exercise));
        let (mut judgement, mut descent, mut recent) = (Arc::new(from), Descent::default(), Gradient::none());
        for step in 0..self.steps {
            let numbers = step * self.battles_per_step..(step + 1) * self.battles_per_step;
            let practise = |number| self.practise(&exercises, &judgement, number);
            let (parts, mut sum) =
                (numbers.into_par_iter().map(practise).collect::<Outcome<Vec<_>>>()?, Gradient::none());
            for (part, drawn) in &parts {
                sum.add(part);
                exercises[*drawn].score += 0.4 * (part.score / part.games as f32 - exercises[*drawn].score);
            }
            let rates = self.rates.map(|rate| rate * (1.0 - 0.95 * step as f32 / self.steps as f32));
            descent.step(Arc::make_mut(&mut judgement), &mut sum, rates, self.decay, self.damping);
            recent.add(&sum);
            if (step + 1) % REPORT_EVERY == 0 || step + 1 == self.steps {
                let Gradient { games, decisions, misses, .. } = std::mem::replace(&mut recent, Gradient::none());
                let (each, miss) = (decisions / games, (misses / decisions as f32).sqrt());
                eprintln!(
                    "step {} of {}: {each} decisions a game, a typical surprise of {miss:.3}",
                    step + 1,
                    self.steps
                );
                report(&judgement)?;
            }
        }
        Ok(())
    }

    pub fn run(&self, file: &Path, folder: &Path, from: Option<&Path>) -> Outcome<()> {
        let untrained = || Ok(Judgement::untrained(&mut Stream::new(self.seed, 0, Purpose::Dice)));
        let from = from.map_or_else(untrained, read_weights)?;
        std::fs::create_dir_all(folder)?;
        self.train(file, from, |judgement| {
            let mut files = Judgement::FILES.into_iter().zip(judgement.write());
            Ok(files.try_for_each(|(name, text)| std::fs::write(folder.join(name), text))?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_trains_the_same_weights_again() {
        let train = |seed: u64| {
            let text = format!(
                "seed = {seed}\ngenerated = [101, 110]\nsteps = 2\nbattles_per_step = 4\ngames_per_battle = 2
                 rates = [0.01, 0.01]\ndecay = 0\ndamping = 1\nmethod = {{ foresight = [0.5, 0.9], restraint = 0, effort = 0, haste = -2 }}"
            );
            let (training, mut weights) = (toml::from_str::<Training>(&text).unwrap(), Vec::new());
            let from = Judgement::untrained(&mut Stream::new(0, 0, Purpose::Dice));
            let report = |judgement: &Judgement| {
                weights.extend(judgement.write());
                Ok(())
            };
            training.train(Path::new(""), from, report).unwrap();
            weights
        };
        assert!(train(1) == train(1) && train(1) != train(2));
    }
}
