//! What every experiment does: it reads its file, loads scenarios, plays them and compares their scores.

use std::error::Error;
use std::path::Path;

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{Band, Length, Lineup, Match, Rate, Tally, win_rates, without_luck};
use fuego_players::{Character, Judgement, Style, Temperament};
use fuego_scenario::{Changes, Scenario};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub fn read_text(file: &Path) -> Outcome<String> {
    Ok(std::fs::read_to_string(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?)
}

pub fn read<T: DeserializeOwned>(file: &Path) -> Outcome<T> {
    Ok(toml::from_str(&read_text(file)?).map_err(|error| format!("{}: {error}", file.display()))?)
}

/// A built-in, a battle such as `generated:7`, or a file named from beside the experiment.
pub fn load(name: &str, experiment: &Path, settings: &[String]) -> Outcome<Scenario> {
    let (file, changes) = (experiment.with_file_name(name), Changes::set(settings));
    let loaded = match name.strip_prefix("generated:").and_then(|number| number.parse().ok()) {
        Some(number) => Scenario::from_text(name, &crate::generated::battle(number), &changes),
        None if file.is_file() => Scenario::load(&file.to_string_lossy(), &changes),
        None => Scenario::load(name, &changes),
    };
    Ok(loaded.map_err(|problem| problem.summary())?)
}

pub fn read_weights(folder: &Path) -> Outcome<Judgement> {
    let [choices, evaluation] = Judgement::FILES.map(|name| read_text(&folder.join(name)));
    Ok(Judgement::read([&choices?, &evaluation?])?)
}

/// Any player that a user can name, or `standard` with the weights in a folder, as `trained:FOLDER`.
pub fn style(name: &str) -> Outcome<Style> {
    Ok(match (name, name.strip_prefix("trained:")) {
        (_, Some(folder)) => {
            let judgement = read_weights(Path::new(folder))?.into();
            Style::Custom(Character { temperament: Temperament::STANDARD, judgement })
        }
        _ => name.parse()?,
    })
}

/// Some scenarios by name, and then the generated battles from one number to another.
pub fn load_all(names: &[String], generated: Option<[u64; 2]>, experiment: &Path) -> Outcome<Vec<Scenario>> {
    let numbers = generated.into_iter().flat_map(|[first, last]| first..=last);
    let names = Vec::from_iter(names.iter().cloned().chain(numbers.map(|number| format!("generated:{number}"))));
    names.par_iter().map(|name| load(name, experiment, &[])).collect()
}

/// The counts of some games, and their rates, of which the first is the first side's. The score of each side and role has
/// the luck of the dice taken off it.
pub fn play(scenario: &Scenario, lineup: &Lineup, seed: u64, games: u64) -> Outcome<(Tally, Vec<Rate>)> {
    let played = matched(scenario, lineup, seed);
    let tally = fuego_batch::record(&played, games, &mut ())?;
    let mut rates = win_rates(&played, &tally, &Band::default());
    for rate in rates.iter_mut().filter(|rate| rate.is_headline()) {
        rate.score = without_luck(rate.party, &tally.series, None).map_or(rate.score, |score| score.interval(RISK));
    }
    Ok((tally, rates))
}

/// The same by plain counts, as `fuego run` gives them.
pub fn count(scenario: &Scenario, lineup: &Lineup, seed: u64, games: u64) -> Outcome<(Tally, Vec<Rate>)> {
    let played = matched(scenario, lineup, seed);
    let tally = fuego_batch::run(&played, Length::Games(games), &mut ())?;
    let rates = win_rates(&played, &tally, &Band::default());
    Ok((tally, rates))
}

/// Each scenario has a seed of its own. Otherwise they would share some luck, and their mean would seem surer than it is.
fn matched<'a>(scenario: &'a Scenario, lineup: &'a Lineup, seed: u64) -> Match<'a> {
    let seed = scenario.id.bytes().fold(seed, |seed, byte| fuego_table::mix(seed) ^ u64::from(byte));
    Match { contest: &scenario.contest, lineup, seed }
}

/// The weighted sum of independent estimates.
fn combine(parts: &[(f64, Estimate)]) -> Estimate {
    let value = parts.iter().map(|(weight, part)| weight * part.value).sum();
    let margin = parts.iter().map(|(weight, part)| (weight * (part.high - part.low) / 2.0).powi(2)).sum::<f64>().sqrt();
    Estimate { value, low: value - margin, high: value + margin }
}

pub fn mean(parts: &[Estimate]) -> Estimate {
    combine(&Vec::from_iter(parts.iter().map(|&part| (1.0 / parts.len() as f64, part))))
}

pub fn difference(after: Estimate, before: Estimate) -> Estimate {
    combine(&[(1.0, after), (-1.0, before)])
}
