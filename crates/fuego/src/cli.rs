//! The commands, and which module answers each.

use clap::{Parser, Subcommand};

use crate::commands::{
    Answer, balance, check, compare, list, merge, odds, replay, report, rules, run, shard, show, study, sweep, worth,
};
use crate::failure::Failure;
use crate::question::Options;

/// A Monte Carlo balance simulator for the wargame Crossfire and its Spanish and Portuguese variants.
#[derive(Parser)]
#[command(version, after_help = "Start with `fuego list`, then `fuego run african-ambush`.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object in place of the tables.
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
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
    /// Run a whole experiment from a file, and write its report.
    Study(study::Args),
    /// Build report.html again from saved results.
    Report(report::Args),
    /// Join the shards of a run into its results.
    Merge(merge::Args),
    /// Play one shard of a command that was saved with --pack.
    Shard(shard::Args),
}

impl Command {
    pub fn answer(&self) -> Result<Answer, Failure> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Balance(args) => balance::run(args),
            Self::Worth(args) => worth::run(args),
            Self::Check(args) => check::run(args),
            Self::Odds(args) => odds::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Show(args) => show::run(args),
            Self::List => list::run(),
            Self::Rules(args) => rules::run(args),
            Self::Study(args) => study::run(args),
            Self::Report(args) => report::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Shard(args) => shard::run(args),
        }
    }

    /// The options of a command that can be played in shards.
    pub fn shardable(&mut self) -> Option<&mut Options> {
        match self {
            Self::Run(run::Args { options, .. })
            | Self::Compare(compare::Args { options, .. })
            | Self::Sweep(sweep::Args { options, .. }) => Some(options),
            _ => None,
        }
    }
}
