//! Counts how often the 95% intervals of many small runs hold the truth, and prints that as Markdown.

use std::collections::BTreeMap;
use std::path::Path;

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{Band, Length, Lineup, Match, Measure, Pair, compare, run, win_rates};
use fuego_core::Contest;
use fuego_scenario::Scenario;
use rayon::prelude::*;
use serde::Deserialize;

use crate::experiment::{Outcome, load};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    /// The long runs take this seed, and the replicates those that follow.
    seed: u64,
    replicates: u64,
    /// For each battle, the games of the long run that stands for the truth.
    long_run: BTreeMap<String, u64>,
    trial: Vec<Trial>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    scenario: String,
    games: Option<u64>,
    /// In points.
    precision: Option<f64>,
    /// With these settings, it is the difference that is estimated.
    #[serde(default)]
    with: Vec<String>,
}

/// The first side's win rate and score, and in an ambush the ambusher's.
fn headlines(scenario: &Scenario, seed: u64, length: Length) -> Outcome<Vec<Estimate>> {
    let played = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed };
    let rates = win_rates(&played, &run(&played, length, &mut ())?, &Band::default());
    Ok(rates.iter().filter(|rate| rate.is_headline()).step_by(2).flat_map(|rate| [rate.win_rate, rate.score]).collect())
}

const FIGURES: [&str; 4] = ["win rate", "score", "ambusher's win rate", "ambusher's score"];

fn difference(scenarios: [&Scenario; 2], seed: u64, length: Length) -> Outcome<Estimate> {
    let lineup = Lineup::default();
    let tallies =
        compare(&scenarios.map(|each| Match { contest: &each.contest, lineup: &lineup, seed }), length, &mut ())?;
    let pair = Pair { base: &tallies[0].series, variant: &tallies[1].series, is_copy: false };
    Ok(pair.gap(Measure::score(Band::default().party)).interval(RISK))
}

impl Calibration {
    /// The true values of the [`FIGURES`].
    fn truth(&self, name: &str, scenario: &Scenario) -> Outcome<Vec<f64>> {
        if let Contest::Exchange(exchange) = &scenario.contest {
            let chances = exchange.solve();
            return Ok(vec![chances.wins[0], chances.wins[0] + chances.draw / 2.0]);
        }
        let games = *self.long_run.get(name).ok_or(format!("`long_run` has no `{name}`"))?;
        Ok(headlines(scenario, self.seed, Length::Games(games))?.iter().map(|figure| figure.value).collect())
    }

    pub fn run(&self, file: &Path) -> Outcome<()> {
        println!("| Scenario | Length | Figure | Truth, % | Covered, % |\n|---|---|---|---|---|");
        let mut known: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
        for Trial { scenario: name, games, precision, with } in &self.trial {
            let (length, how_long) = match (games, precision) {
                (Some(games), None) => (Length::Games(*games), format!("`--games {games}`")),
                (None, Some(points)) => (Length::Precision(points / 100.0), format!("`--precision {points}`")),
                _ => return Err("a trial takes either `games` or `precision`".into()),
            };
            let (base, variant) = (load(name, file, &[])?, load(name, file, with)?);
            for scenario in [&base, &variant] {
                if let std::collections::btree_map::Entry::Vacant(slot) = known.entry(scenario.fingerprint()) {
                    slot.insert(self.truth(name, scenario)?);
                }
            }
            let (before, after) = (&known[&base.fingerprint()], &known[&variant.fingerprint()]);
            let truths = if with.is_empty() {
                Vec::from_iter(FIGURES.into_iter().zip(before.clone()))
            } else {
                vec![("difference in score", after[1] - before[1])]
            };
            let replicate = |seed| {
                if with.is_empty() {
                    headlines(&base, seed, length)
                } else {
                    Ok(vec![difference([&base, &variant], seed, length)?])
                }
            };
            let runs = (self.seed + 1..=self.seed + self.replicates)
                .into_par_iter()
                .map(replicate)
                .collect::<Outcome<Vec<_>>>()?;
            for (index, (figure, truth)) in truths.into_iter().enumerate() {
                let covered = runs.iter().filter(|run| (run[index].low..=run[index].high).contains(&truth)).count();
                println!(
                    "| `{}` | {how_long} | {figure} | {:.2} | {:.1} |",
                    base.id,
                    100.0 * truth,
                    100.0 * covered as f64 / runs.len() as f64
                );
            }
        }
        Ok(())
    }
}
