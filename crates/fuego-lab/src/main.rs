//! The developers' workbench for the players and the statistics. It is internal to Fuego and is not installed with it.

mod calibrate;
mod ladder;
mod tune;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use fuego_batch::{Band, Length, Lineup, Match, Rate, Tally, win_rates};
use fuego_scenario::{Changes, Scenario};
use serde::de::DeserializeOwned;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Outcome<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["tune", file] => tune::run(&read(file)?, Path::new(file)),
        ["ladder", file, sections @ ..] => ladder::run(&read(file)?, Path::new(file), sections),
        ["calibrate", file] => read::<calibrate::Calibration>(file)?.run(Path::new(file)),
        _ => Err("usage: fuego-lab tune FILE | fuego-lab calibrate FILE | fuego-lab ladder FILE [SECTION...]".into()),
    }
}

fn read<T: DeserializeOwned>(file: &str) -> Outcome<T> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("cannot read {file}: {error}"))?;
    Ok(toml::from_str(&text).map_err(|error| format!("{file}: {error}"))?)
}

/// A built-in, or a file named from beside the experiment.
fn load(name: &str, experiment: &Path, settings: &[String]) -> Outcome<Scenario> {
    let file = experiment.with_file_name(name);
    let name = if file.is_file() { &file.to_string_lossy() } else { name };
    Ok(Scenario::load(name, &Changes::set(settings)).map_err(|problem| problem.summary())?)
}

/// The counts of some games, and their rates, of which the first is the first side's.
fn play(scenario: &Scenario, lineup: &Lineup, seed: u64, games: u64) -> Outcome<(Tally, Vec<Rate>)> {
    let played = Match { contest: &scenario.contest, lineup, seed };
    let tally = fuego_batch::run(&played, Length::Games(games), &mut ())?;
    let rates = win_rates(&played, &tally, &Band::default());
    Ok((tally, rates))
}
