//! `fuego merge`

use std::path::PathBuf;

use fuego_report::files::ShardSet;

use crate::failure::Failure;
use crate::options::{Destination, Format};
use crate::printout::Printout;
use crate::saved_job::{Task, carry_out};

#[derive(clap::Args)]
pub struct Args {
    /// The folders that hold the shards, or the shards' own files, in any order.
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results. [default: that of the same run unsharded]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With `csv`, each table is written as CSV too, as it is if the shards were asked for that.
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    let shards = ShardSet::gather(&args.shards)?;
    let destination = Destination { out: args.out.clone(), threads: None, resume: false, format: args.format };
    carry_out(&shards.job, &shards.paths[0], Task::Merge(&shards), &destination)
}
