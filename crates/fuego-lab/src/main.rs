//! The developers' tool for the players and the statistics. It is internal to Fuego and is not installed with it.

mod calibrate;
mod experiment;
mod forecast;
mod generated;
mod ladder;
mod markdown;
mod puzzles;
mod rewrite;
mod sense;
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use fuego_players::Style;

use experiment::{Outcome, read, style};

/// Runs one of the experiments in `experiments/`.
#[derive(Parser)]
enum Command {
    /// Train the choices and the evaluation of `standard` by self-play.
    Train {
        file: PathBuf,
        /// Where to write the weights.
        folder: PathBuf,
        /// Go on from the weights in this folder, and not from the rules of thumb alone.
        #[arg(long)]
        from: Option<PathBuf>,
    },
    /// Compare the evaluation with the results of fresh games, and fail unless they agree.
    Forecast { file: PathBuf },
    /// Rank the players, and print the results as Markdown.
    Ladder {
        file: PathBuf,
        /// Play only these sections of the file.
        sections: Vec<String>,
    },
    /// Count how often the 95% intervals hold the truth, and print that as Markdown.
    Calibrate { file: PathBuf },
    /// Check that a player's results obey common sense, and fail if they do not.
    Sense {
        file: PathBuf,
        #[arg(long, default_value_t, value_parser = style)]
        player: Style,
    },
    /// Play puzzles, and fail unless a player reaches the floor of each.
    Puzzles {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(long, default_value_t, value_parser = style)]
        player: Style,
    },
    /// Print a generated battle as a scenario file. Experiments name it as `generated:NUMBER`.
    Generate { number: u64 },
}

fn main() -> ExitCode {
    match run(Command::parse()).inspect_err(|error| eprintln!("{error}")) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(_) => ExitCode::from(2),
    }
}

/// Says whether all that it checked held.
fn run(command: Command) -> Outcome<bool> {
    match command {
        Command::Train { file, folder, from } => {
            read::<train::Training>(&file)?.run(&file, &folder, from.as_deref())?
        }
        Command::Forecast { file } => return read::<forecast::Forecast>(&file)?.check(&file),
        Command::Ladder { file, sections } => ladder::run(&read(&file)?, &file, &sections)?,
        Command::Calibrate { file } => read::<calibrate::Calibration>(&file)?.run(&file)?,
        Command::Sense { file, player } => return read::<sense::Sense>(&file)?.run(&file, &player),
        Command::Puzzles { files, player } => return puzzles::run(&files, &player),
        Command::Generate { number } => print!("{}", generated::battle(number)),
    }
    Ok(true)
}
