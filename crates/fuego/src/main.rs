//! The `fuego` command line: arguments in, text out.

mod ask;
mod cli;
mod commands;
mod failure;
mod numbers;
mod options;
mod printout;
mod progress;
mod repeat;
mod saved_job;
mod serve;
mod stderr;
mod typed;

use std::process::ExitCode;

use clap::Parser;

use cli::Cli;
use failure::{Failure, INTERRUPTED, end_as_interrupted};

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let printed = command.run(json).and_then(|printout| printout.print(json).map(|()| printout.exit_code));
    match printed.unwrap_or_else(Failure::report) {
        INTERRUPTED => end_as_interrupted(),
        code => code.into(),
    }
}
