//! What every experiment does: it reads its file, loads scenarios and plays them.

use std::error::Error;
use std::path::Path;

use fuego_batch::{Band, Length, Lineup, Match, Rate, Tally, win_rates};
use fuego_scenario::{Changes, Scenario};
use serde::de::DeserializeOwned;

pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub fn read<T: DeserializeOwned>(file: &Path) -> Outcome<T> {
    let name = file.display();
    let text = std::fs::read_to_string(file).map_err(|error| format!("cannot read {name}: {error}"))?;
    Ok(toml::from_str(&text).map_err(|error| format!("{name}: {error}"))?)
}

/// A built-in, or a file named from beside the experiment.
pub fn load(name: &str, experiment: &Path, settings: &[String]) -> Outcome<Scenario> {
    let file = experiment.with_file_name(name);
    let name = if file.is_file() { &file.to_string_lossy() } else { name };
    Ok(Scenario::load(name, &Changes::set(settings)).map_err(|problem| problem.summary())?)
}

/// The counts of some games, and their rates, of which the first is the first side's.
pub fn play(scenario: &Scenario, lineup: &Lineup, seed: u64, games: u64) -> Outcome<(Tally, Vec<Rate>)> {
    let played = Match { contest: &scenario.contest, lineup, seed };
    let tally = fuego_batch::run(&played, Length::Games(games), &mut ())?;
    let rates = win_rates(&played, &tally, &Band::default());
    Ok((tally, rates))
}
