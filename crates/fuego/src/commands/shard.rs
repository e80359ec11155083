//! `fuego shard`

use std::path::PathBuf;

use fuego_report::files::{SavedJob, Shard};

use crate::failure::Failure;
use crate::options::Destination;
use crate::printout::Printout;
use crate::saved_job::{Task, carry_out};

#[derive(clap::Args)]
pub struct Args {
    /// The file that --pack wrote.
    file: PathBuf,
    /// Which part to play.
    #[arg(value_name = "I/N")]
    shard: Shard,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Args { file, shard, destination }: &Args) -> Result<Printout, Failure> {
    carry_out(&SavedJob::from_pack(file)?, file, Task::Play(*shard), destination)
}
