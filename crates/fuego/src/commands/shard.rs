//! `fuego shard`

use std::path::PathBuf;

use fuego_scenario::Problem;

use super::Answer;
use crate::failure::Failure;
use crate::ledger::Shard;
use crate::order::Order;
use crate::output::{Destination, Errand};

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

pub fn run(Args { file, shard, destination }: &Args) -> Result<Answer, Failure> {
    let text = std::fs::read(file).map_err(|cause| Problem::new(format!("cannot read {}: {cause}", file.display())))?;
    let order: Order = serde_json::from_slice(&text)
        .map_err(|cause| Problem::new(format!("{} is not a file that --pack wrote: {cause}", file.display())))?;
    Errand { order, source: file.clone(), shards: Vec::new() }.carry_out(destination, Some(*shard))
}
