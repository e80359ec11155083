//! The `fuego` command line.

mod cli;
mod commands;
mod failure;
mod interrupt;
mod job;
mod ledger;
mod numbers;
mod options;
mod order;
mod output;
mod progress;
mod question;
mod variant;
mod watcher;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use cli::Cli;

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let printed = command.answer().and_then(|answer| match writeln!(std::io::stdout(), "{}", answer.render(json)) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(failure::Failure::Output(error)),
        _ => Ok(answer.exit_code),
    });
    printed.map_or_else(failure::Failure::report, ExitCode::from)
}
