//! The `fuego` command line: arguments in, text out.

mod ask;
mod cli;
mod commands;
mod failure;
mod numbers;
mod options;
mod printout;
mod progress;
mod saved_job;
mod stderr;
mod typed;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use cli::Cli;
use failure::Failure;

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let printed = command.run().and_then(|printout| match writeln!(std::io::stdout(), "{}", printout.render(json)) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(printout.exit_code),
    });
    printed.map_or_else(Failure::report, ExitCode::from)
}
