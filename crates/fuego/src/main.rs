//! The `fuego` command line.

mod commands;
mod failure;
mod job;
mod numbers;
mod options;
mod progress;
mod question;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{balance, check, compare, list, odds, replay, rules, run, show, sweep, worth};

/// A Monte Carlo balance simulator for the wargame Crossfire and its Spanish and Portuguese variants.
#[derive(Parser)]
#[command(version, after_help = "Start with `fuego list`, then `fuego run african-ambush`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object in place of the tables.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Who wins, how often, how, and how sure is that?
    Run(run::Args),
    /// What does this change do?
    Compare(compare::Args),
    /// How does the result move as a key does?
    Sweep(sweep::Args),
    /// Which setting, or which small edit, makes it fair?
    Balance(balance::Args),
    /// What is each stand, trait and Hand of Fate roll worth here?
    Worth(worth::Args),
    /// Did my house rule break any scenario?
    Check(check::Args),
    /// What are the exact odds of this roll, or of this fire exchange?
    Odds(odds::Args),
    /// What happened in one game?
    Replay(replay::Args),
    /// What did Fuego understand of this scenario?
    Show(show::Args),
    /// What is built in?
    List,
    /// What can I change, and on what basis is it set?
    Rules(rules::Args),
}

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let answer = match command {
        Command::Run(args) => run::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Balance(args) => balance::run(&args),
        Command::Worth(args) => worth::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Show(args) => show::run(&args),
        Command::List => list::run(),
        Command::Rules(args) => rules::run(&args),
    };
    let printed = answer.and_then(|answer| match writeln!(std::io::stdout(), "{}", answer.render(json)) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(failure::Failure::Output(error)),
        _ => Ok(answer.exit_code),
    });
    printed.map_or_else(failure::Failure::report, ExitCode::from)
}
