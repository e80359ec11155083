//! The commands, and which module answers each.

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    audit, balance, check, compare, completions, explain, list, merge, new, odds, open, play, replay, report, rules,
    run, schema, shard, sheet, show, study, sweep, worth,
};
use crate::failure::Failure;
use crate::options::Options;
use crate::printout::Printout;

fn examples(commands: &[&str]) -> String {
    commands.iter().fold("Examples:".to_owned(), |text, command| format!("{text}\n  fuego {command}"))
}

/// A Monte Carlo balance simulator for the wargame Crossfire and its Spanish and Portuguese variants.
#[derive(Parser)]
#[command(version, after_help = examples(&["open", "run african-ambush", "new farm.toml", "show farm.toml", "balance farm.toml"]))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object in place of the tables.
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a scenario in the browser, and watch its balance move.
    #[command(after_help = examples(&["open", "open village", "open farm.toml --no-browser --port 8080"]))]
    Open(open::Args),
    /// Play a scenario in the browser, against the program or a friend.
    #[command(after_help = examples(&["play village --side militia", "play farm.toml --side both", "play village.game.json"]))]
    Play(play::Args),
    /// Give me the scenario to print and play.
    #[command(after_help = examples(&["sheet village --html sheet.html"]))]
    Sheet(sheet::Args),
    /// Who wins, how often, how, and how sure is that?
    #[command(after_help = examples(&["run african-ambush", "run village --players all --format csv", "run mirror --set side.red.morale=green --games 50k"]))]
    Run(run::Args),
    /// Why does that side win?
    #[command(after_help = examples(&["explain village"]))]
    Explain(Options),
    /// How far could the verdict move, and what would move it?
    #[command(after_help = examples(&["audit village"]))]
    Audit(Options),
    /// What does this change do?
    #[command(after_help = examples(&["compare mirror --with side.red.allegiance=anarchist", "compare village --with auto-pin"]))]
    Compare(compare::Args),
    /// How does the result move as a key does?
    #[command(after_help = examples(&["sweep village --vary vars.attackers=2..5"]))]
    Sweep(sweep::Args),
    /// Which setting, or which small edit, makes it fair?
    #[command(after_help = examples(&["balance african-ambush", "balance village --lock side.militia.force --write fair.toml", "balance village --vary clock.length=120..360:60"]))]
    Balance(balance::Args),
    /// What is each stand, trait and Hand of Fate roll worth here?
    #[command(after_help = examples(&["worth village", "worth village --terrain"]))]
    Worth(worth::Args),
    /// Did my house rule break any scenario?
    #[command(after_help = examples(&["check suite.toml --bless", "check suite.toml --with my-rules.toml"]))]
    Check(check::Args),
    /// What are the exact odds of this roll, or of this fire exchange?
    #[command(after_help = examples(&["odds 3d6+3d6+4d6", "odds duel"]))]
    Odds(odds::Args),
    /// What happened in one game?
    #[command(after_help = examples(&["replay village --game 3", "replay village --game 3 --html game.html", "replay village.game.json"]))]
    Replay(replay::Args),
    /// What did Fuego understand of this scenario?
    #[command(after_help = examples(&["show village", "show village --svg map.svg"]))]
    Show(show::Args),
    /// What is built in?
    #[command(after_help = examples(&["list"]))]
    List,
    /// Give me a scenario file to edit.
    #[command(after_help = examples(&["new farm.toml", "new my-ambush.toml --from african-ambush"]))]
    New(new::Args),
    /// What can I change, and on what basis is it set?
    #[command(after_help = examples(&["rules fuego-cruzado --find cooperation"]))]
    Rules(rules::Args),
    /// Run a whole experiment from a file, and write its report.
    #[command(after_help = examples(&["study experiments/studies/anarchists.toml"]))]
    Study(study::Args),
    /// Build report.html again from saved results.
    #[command(after_help = examples(&["report my-results"]))]
    Report(report::Args),
    /// Join the shards of a run into its results.
    #[command(after_help = examples(&["merge first second --out whole"]))]
    Merge(merge::Args),
    /// Play one shard of a command that was saved with --pack.
    #[command(after_help = examples(&["shard sweep.pack 2/8 --out parts"]))]
    Shard(shard::Args),
    /// Print the JSON Schema with which an editor checks and explains a file.
    #[command(after_help = examples(&["schema > scenario.schema.json", "schema rules"]))]
    Schema(schema::Args),
    /// Print the script with which a shell completes commands and options.
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/fuego"]))]
    Completions(completions::Args),
}

impl Command {
    pub fn run(&self, as_json: bool) -> Result<Printout, Failure> {
        match self {
            Self::Open(args) => open::run(args, as_json),
            Self::Play(args) => play::run(args, as_json),
            Self::Sheet(args) => sheet::run(args),
            Self::Run(args) => run::run(args),
            Self::Explain(options) => explain::run(options),
            Self::Audit(options) => audit::run(options),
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
            Self::New(args) => new::run(args),
            Self::Schema(args) => Ok(schema::run(args)),
            Self::Completions(args) => Ok(completions::run(args, Cli::command())),
        }
    }
}
