//! The developers' tool for the players and the statistics. It is internal to Fuego and is not installed with it.

mod calibrate;
mod experiment;
mod ladder;
mod tune;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use experiment::{Outcome, read};

/// Runs one of the experiments in `experiments/`.
#[derive(Parser)]
enum Command {
    /// Tune the weights of `standard` by self-play, and print them.
    Tune { file: PathBuf },
    /// Rank the players, and print the results as Markdown.
    Ladder {
        file: PathBuf,
        /// Play only these sections of the file.
        sections: Vec<String>,
    },
    /// Count how often the 95% intervals hold the truth, and print that as Markdown.
    Calibrate { file: PathBuf },
}

fn main() -> ExitCode {
    run(Command::parse()).inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome<()> {
    match command {
        Command::Tune { file } => tune::run(&read(&file)?, &file),
        Command::Ladder { file, sections } => ladder::run(&read(&file)?, &file, &sections),
        Command::Calibrate { file } => read::<calibrate::Calibration>(&file)?.run(&file),
    }
}
