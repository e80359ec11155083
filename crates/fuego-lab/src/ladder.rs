//! Runs the ladder experiment, and prints its results as Markdown.

use std::path::Path;
use std::time::Instant;

use fuego_batch::stats::Estimate;
use fuego_batch::{Group, Lineup};
use fuego_core::{Action, Side};
use fuego_scenario::Scenario;
use indexmap::IndexMap;
use serde::Deserialize;

use crate::experiment::{Outcome, count, difference, load, load_all, mean, play, style};
use crate::markdown::{cell, print_heading, print_row};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ladder {
    seed: u64,
    section: IndexMap<String, Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    title: String,
    #[serde(default)]
    scenarios: Vec<String>,
    /// The first and last numbers of some generated battles. They are for bouts, and show only in the pooled score.
    generated: Option<[u64; 2]>,
    /// For each figure. Where sides are swapped, half are played each way.
    games: u64,
    /// Pairs of players who meet with sides swapped.
    #[serde(default)]
    bouts: Vec<[String; 2]>,
    /// Changes to compare with `standard` playing the scenario as it is.
    #[serde(default)]
    variants: Vec<Variant>,
    /// Players whose actions are counted as they play themselves.
    #[serde(default)]
    habits: Vec<String>,
    /// Players who are timed as they play themselves, each beside the first.
    #[serde(default)]
    paces: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    #[serde(default)]
    set: Vec<String>,
    /// Plays both sides.
    player: Option<String>,
    /// For a change that is too slow for the section's games.
    games: Option<u64>,
}

impl Ladder {
    /// The first player's score. Each way round has its own seed, so that the two halves are independent.
    fn bout(&self, scenario: &Scenario, [first, second]: &[String; 2], games: u64) -> Outcome<Estimate> {
        let (first, second) = (style(first)?, style(second)?);
        let home = play(scenario, &Lineup::sides(first.clone(), second.clone()), self.seed, games / 2)?.1[0].score;
        let away = play(scenario, &Lineup::sides(second, first), self.seed + 1, games / 2)?.1[1].score;
        Ok(mean(&[home, away]))
    }

    fn bouts(&self, section: &Section, file: &Path) -> Outcome<()> {
        let (scenarios, named) = (load_all(&section.scenarios, section.generated, file)?, section.scenarios.len());
        let ids = scenarios[..named].iter().map(|scenario| format!("`{}`", scenario.id));
        print_heading(["Score of the first, %".to_owned()].into_iter().chain(ids).chain(["pooled".to_owned()]));
        for pair in &section.bouts {
            let scores = scenarios
                .iter()
                .map(|scenario| self.bout(scenario, pair, section.games))
                .collect::<Outcome<Vec<_>>>()?;
            let name = format!("`{}` against `{}`", pair[0], pair[1]);
            print_row([name].into_iter().chain(scores[..named].iter().copied().map(cell)).chain([cell(mean(&scores))]));
        }
        Ok(())
    }

    fn variants(&self, section: &Section, file: &Path) -> Outcome<()> {
        print_heading(["Scenario", "Change", "Side", "As it is, %", "Changed, %", "Difference"]);
        for name in &section.scenarios {
            let base = load(name, file, &[])?;
            let before = play(&base, &Lineup::default(), self.seed, section.games)?.1;
            for Variant { set, player, games } in &section.variants {
                let lineup = Lineup::both(style(player.as_deref().unwrap_or("standard"))?);
                let after = play(&load(name, file, set)?, &lineup, self.seed + 1, games.unwrap_or(section.games))?.1;
                let change = player.iter().chain(set).map(|part| format!("`{part}`")).collect::<Vec<_>>().join(", ");
                for (old, new) in before.iter().zip(&after).filter(|(old, _)| old.is_headline()).step_by(2) {
                    let side = if old.group == Group::Role { "ambusher" } else { &base.contest.roster().names[0] };
                    let figures = [old.score, new.score, difference(new.score, old.score)].map(cell);
                    print_row([format!("`{}`", base.id), change.clone(), side.to_owned()].into_iter().chain(figures));
                }
            }
        }
        Ok(())
    }

    fn habits(&self, section: &Section, file: &Path) -> Outcome<()> {
        use Action::*;
        let kinds: [(&str, &[Action]); 5] = [
            ("moves", &[Move, GroupMove]),
            ("volleys", &[Fire, FireGroup, Crossfire]),
            ("assaults", &[Assault]),
            ("rallies", &[Rally]),
            ("Hand of Fate rolls", &[HandOfFate]),
        ];
        print_heading(
            ["For each side in a game"].into_iter().chain(kinds.map(|(name, _)| name)).chain(["stands lost"]),
        );
        for name in &section.scenarios {
            for player in &section.habits {
                let scenario = load(name, file, &[])?;
                let tally = count(&scenario, &Lineup::both(style(player)?), self.seed, section.games)?.0;
                let total = |actions: &[Action]| {
                    actions.iter().flat_map(|&action| Side::BOTH.map(|side| tally.actions[side][action as usize])).sum()
                };
                let counts =
                    kinds.map(|(_, actions)| total(actions)).into_iter().chain([tally.kills.values().sum::<u64>()]);
                let figures = counts.map(|count| format!("{:.2}", count as f64 / (2 * tally.games) as f64));
                print_row([format!("`{player}` in `{}`", scenario.id)].into_iter().chain(figures));
            }
        }
        Ok(())
    }

    fn paces(&self, section: &Section, file: &Path) -> Outcome<()> {
        print_heading(["Time, beside the first"].into_iter().chain(section.paces.iter().map(String::as_str)));
        for scenario in load_all(&section.scenarios, None, file)? {
            let seconds = |player: &String| {
                let (lineup, began) = (Lineup::both(style(player)?), Instant::now());
                count(&scenario, &lineup, self.seed, section.games).map(|_| began.elapsed().as_secs_f64())
            };
            let times = section.paces.iter().map(seconds).collect::<Outcome<Vec<_>>>()?;
            let ratios = times.iter().map(|time| format!("{:.2}", time / times[0]));
            print_row([format!("`{}`", scenario.id)].into_iter().chain(ratios));
        }
        Ok(())
    }
}

pub fn run(ladder: &Ladder, file: &Path, wanted: &[String]) -> Outcome<()> {
    if let Some(unknown) = wanted.iter().find(|name| !ladder.section.contains_key(*name)) {
        return Err(format!("there is no section `{unknown}`").into());
    }
    for (_, section) in ladder.section.iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name)) {
        println!("### {}\n\n{} games for each figure.", section.title, section.games);
        if !section.bouts.is_empty() {
            ladder.bouts(section, file)?;
        }
        if !section.variants.is_empty() {
            ladder.variants(section, file)?;
        }
        if !section.habits.is_empty() {
            ladder.habits(section, file)?;
        }
        if !section.paces.is_empty() {
            ladder.paces(section, file)?;
        }
        println!();
    }
    Ok(())
}
