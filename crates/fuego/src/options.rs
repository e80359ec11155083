//! Options that several commands share.

use std::num::NonZeroU16;
use std::path::PathBuf;

use fuego_analysis::{Outline, Setup};
use fuego_report::files::{Folder, Shard, WriteError};
use fuego_scenario::{Changes, Files, Problem, Scenario};

use crate::numbers::{game_count, percentage};
use crate::stderr::warn;

#[derive(Clone, clap::Args)]
pub struct Layers {
    /// Layer a house-rule file, or a built-in house rule, over the rules. May be given more than once.
    #[arg(long = "rules", value_name = "FILE")]
    rule_files: Vec<PathBuf>,
    /// Change one key of the scenario (side.red.morale=green) or one rule (rules.fire.hit_on=6).
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

impl Layers {
    pub fn request(&self) -> fuego_analysis::Layers {
        fuego_analysis::Layers { rules: self.rule_files.clone(), set: self.settings.clone() }
    }

    pub fn changes(&self) -> Changes {
        self.request().changes()
    }

    pub fn load(&self, name: &str) -> Result<Scenario, Problem> {
        let (files, changes) = (Files::on_disk(), self.changes());
        let scenario = Scenario::load_from(&files, name, &changes)?;
        scenario.warnings_with(&files, name, &changes).into_iter().for_each(warn);
        Ok(scenario)
    }
}

/// All that decides which games are played.
#[derive(Clone, clap::Args)]
pub struct Games {
    /// A scenario file, the name of a built-in, or the run.json of an earlier run.
    pub scenario: String,
    /// The same inputs and seed give the same games. [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// NAME for both sides, or SIDE=NAME,SIDE=NAME, or `all` for every pairing of the sound styles. `fuego list` names the players. [default: standard]
    #[arg(long, value_name = "NAME")]
    pub players: Option<String>,
    #[command(flatten)]
    pub layers: Layers,
}

/// The options of every question about one scenario.
#[derive(Clone, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Games,
    /// Play exactly this many games of each variant: 1000, 50k, 1M.
    #[arg(id = "game_count", long = "games", value_name = "N", value_parser = game_count, conflicts_with = "precision")]
    pub games: Option<u64>,
    /// Play until the interval is within this many percentage points either way.
    #[arg(long, value_name = "P", value_parser = percentage)]
    pub precision: Option<f64>,
    /// The side or role whose score is judged. [default: the first side]
    #[arg(long)]
    pub side: Option<String>,
    /// The score, in percent, that would be fair for that side. [default: 50]
    #[arg(long, value_name = "P", value_parser = percentage)]
    pub target: Option<f64>,
    /// How many points from the target still count as fair. [default: 5]
    #[arg(long, value_name = "P", value_parser = percentage)]
    pub margin: Option<f64>,
    #[command(flatten)]
    pub output: Output,
    /// For run, compare and sweep: play only part I of N, to be joined to the rest by `fuego merge`.
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// For those too: play nothing, but save the command and the files that it reads, for `fuego shard`.
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub pack: Option<PathBuf>,
}

impl Options {
    pub fn setup(&self, files: Files) -> Setup {
        let Self { source: Games { scenario, seed, players, layers }, games, precision, side, target, margin, .. } =
            self;
        let usual = Setup::default();
        Setup {
            files,
            // A pack may be played on another platform, and `/` works on all.
            scenario: scenario.replace(std::path::MAIN_SEPARATOR, "/"),
            layers: layers.request(),
            seed: seed.unwrap_or(usual.seed),
            players: players.clone(),
            games: *games,
            precision: *precision,
            side: side.clone(),
            target: target.unwrap_or(usual.target),
            margin: margin.unwrap_or(usual.margin),
        }
    }
}

/// What counts as a change.
#[derive(clap::Args)]
pub struct Tolerances {
    /// How far a metric can move and still be the same. [default: score=3,draws=3,time_outs=5,length=15%,losses=15%]
    #[arg(long, value_name = "METRIC=AMOUNT", value_delimiter = ',')]
    pub tolerance: Vec<String>,
}

#[derive(Clone, clap::Args)]
pub struct Output {
    #[command(flatten)]
    pub destination: Destination,
    /// Also write games.parquet, with one row for each game.
    #[arg(long)]
    pub keep_games: bool,
}

#[derive(Clone, clap::Args)]
pub struct Destination {
    /// The folder for the results. [default: results/SCENARIO/COMMAND-HASH]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The results are the same at any number. [default: one for each core, or fewer on a very large table]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Go on from where the same command was interrupted or killed.
    #[arg(long)]
    pub resume: bool,
    /// With `csv`, each table is written as CSV too, for a spreadsheet.
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Parquet,
    Csv,
}

impl Destination {
    pub fn folder(&self, usual: PathBuf) -> Result<Folder, WriteError> {
        Ok(Folder { with_csv: self.format == Format::Csv, ..Folder::open(self.out.clone().unwrap_or(usual))? })
    }

    pub fn pool(&self, outline: &Outline) -> Result<rayon::ThreadPool, Problem> {
        // With 0, rayon takes one for each core.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let usual = || Some(outline.most_threads()).filter(|&most| most < cores).unwrap_or(0);
        let threads = self.threads.map_or_else(usual, |threads| usize::from(threads.get()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Problem::new(format!("cannot start {threads} threads: {error}")))
    }
}
