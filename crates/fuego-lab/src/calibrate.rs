//! Counts how often the 95% intervals of many small runs hold the truth, and prints that as Markdown.

use std::collections::BTreeMap;
use std::path::Path;

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{Band, Difference, Length, Lineup, Match, Measure, Pair, Tolerances, compare, run, win_rates};
use fuego_core::Contest;
use fuego_scenario::Scenario;
use rayon::prelude::*;
use serde::Deserialize;

use crate::experiment::{Outcome, load};
use crate::markdown::{print_heading, print_row};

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
    /// Settings for the scenario itself.
    #[serde(default)]
    set: Vec<String>,
    /// With these further settings, it is the difference that is estimated.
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

fn difference(scenarios: [&Scenario; 2], seed: u64, length: Length) -> Outcome<(Difference, u64)> {
    let lineup = Lineup::default();
    let tallies =
        compare(&scenarios.map(|each| Match { contest: &each.contest, lineup: &lineup, seed }), length, &mut ())?;
    let pair = Pair { base: &tallies[0].series, variant: &tallies[1].series, is_copy: false };
    let score = Measure::score(Band::default().party);
    Ok((pair.difference(score, &Tolerances::default(), RISK), tallies[0].games + tallies[1].games))
}

/// A row on what taking off the luck did to some differences: their games, their mean change, and the games saved.
fn adjustment(found: &[(Difference, u64)]) -> [String; 3] {
    let mean =
        |of: &dyn Fn(&Difference) -> f64| found.iter().map(|(each, _)| of(each)).sum::<f64>() / found.len() as f64;
    let change = |each: &Difference| 100.0 * (each.test.estimate.value - each.plain);
    let bias = mean(&change);
    let margin = 1.96 * (mean(&|each| (change(each) - bias).powi(2)) / found.len() as f64).sqrt();
    let games = found.iter().map(|(_, games)| games).sum::<u64>();
    [games.to_string(), format!("{bias:+.3} ± {margin:.3}"), format!("{:.1}", mean(&|each| each.adjustment))]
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
        let mut adjustments = Vec::new();
        for Trial { scenario: name, games, precision, set, with } in &self.trial {
            let (length, how_long) = match (games, precision) {
                (Some(games), None) => (Length::Games(*games), format!("`--games {games}`")),
                (None, Some(points)) => (Length::Precision(points / 100.0), format!("`--precision {points}`")),
                _ => return Err("a trial takes either `games` or `precision`".into()),
            };
            let (base, variant) = (load(name, file, set)?, load(name, file, &[&set[..], with].concat())?);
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
            let seeds = (self.seed + 1..=self.seed + self.replicates).into_par_iter();
            let runs = if with.is_empty() {
                seeds.map(|seed| headlines(&base, seed, length)).collect::<Outcome<Vec<_>>>()?
            } else {
                let found =
                    seeds.map(|seed| difference([&base, &variant], seed, length)).collect::<Outcome<Vec<_>>>()?;
                let title = [format!("`{}`", base.id), how_long.clone()];
                adjustments.extend(base.contest.battle().map(|_| title.into_iter().chain(adjustment(&found))));
                found.iter().map(|(each, _)| vec![each.test.estimate]).collect()
            };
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
        print_heading(["Scenario", "Length", "Games", "Adjusted less plain, points", "Gain"]);
        adjustments.into_iter().for_each(print_row);
        Ok(())
    }
}
