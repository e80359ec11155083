//! Where a command's results go, and on whose order it runs.

use std::num::NonZeroU16;
use std::path::PathBuf;

use fuego_report::{Folder, WriteError};
use fuego_scenario::Problem;
use serde_json::{Value, json};

use crate::commands::Answer;
use crate::failure::Failure;
use crate::ledger::Shard;
use crate::order::{Order, VERSION, hash_of};

#[derive(Clone, clap::Args)]
pub struct Destination {
    /// The folder for the results. [default: results/SCENARIO/COMMAND-HASH]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The results are the same at any number. [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Go on from where the same command was interrupted or killed.
    #[arg(long)]
    pub resume: bool,
    /// With `csv`, each table is written as CSV too, for a spreadsheet.
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    #[default]
    Parquet,
    Csv,
}

impl Destination {
    pub fn folder(&self, usual: impl FnOnce() -> PathBuf) -> Result<Folder, WriteError> {
        Ok(Folder { with_csv: self.format == Format::Csv, ..Folder::open(self.out.clone().unwrap_or_else(usual))? })
    }

    pub fn pool(&self) -> Result<rayon::ThreadPool, Problem> {
        let threads = self.threads.map_or(0, |threads| usize::from(threads.get()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Problem::new(format!("cannot start {threads} threads: {error}")))
    }
}

#[derive(clap::Args)]
pub struct Output {
    #[command(flatten)]
    pub destination: Destination,
    /// Also write games.parquet, with one row for each game.
    #[arg(long)]
    pub keep_games: bool,
    #[arg(skip)]
    pub errand: Option<Errand>,
}

/// An order that is carried out by another process than the one that was given it.
#[derive(Clone)]
pub struct Errand {
    pub order: Order,
    /// The file that it came in.
    pub source: PathBuf,
    /// Those to be merged, if it is a merge.
    pub shards: Vec<PathBuf>,
}

impl Errand {
    pub fn carry_out(self, destination: &Destination, shard: Option<Shard>) -> Result<Answer, Failure> {
        let mut command = self.order.unpack(&self.source)?;
        let unfit = || Problem::new(format!("{} is not of a run, a compare or a sweep", self.source.display()));
        let options = command.shardable().ok_or_else(unfit)?;
        (options.shard, options.pack) = (shard, None);
        let format = destination.format.max(options.output.destination.format);
        (options.output.destination, options.output.errand) =
            (Destination { format, ..destination.clone() }, Some(self));
        command.answer()
    }
}

impl Output {
    /// The start of `run.json`, and the order that it comes from. `inputs` is all that decides the results.
    pub fn order(&self, command: &str, inputs: Value) -> Result<(Value, Order), Problem> {
        let mut manifest = json!({ "format": fuego_report::FORMAT, "version": VERSION, "command": command });
        inputs.as_object().into_iter().flatten().for_each(|(key, value)| manifest[key] = value.clone());
        let hash = hash_of(&manifest.to_string());
        let order = match &self.errand {
            None => Order::of_this_process(&hash, self.keep_games),
            Some(errand) if errand.order.inputs == hash => errand.order.clone(),
            Some(Errand { source, .. }) => {
                return Err(Problem::new(format!(
                    "{} is damaged, or was made by another build of Fuego",
                    source.display()
                )));
            }
        };
        manifest["inputs"] = hash.into();
        Ok((manifest, order))
    }
}
