//! `fuego sheet`

use std::path::PathBuf;

use fuego_report::files::save_over_its_like;
use fuego_report::html;
use serde_json::json;

use crate::failure::Failure;
use crate::options::Layers;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of a built-in.
    scenario: String,
    #[command(flatten)]
    layers: Layers,
    /// The page to write.
    #[arg(long, value_name = "FILE")]
    html: PathBuf,
    /// Picks the table that is shown, if it is a generated one.
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

pub fn run(Args { scenario, layers, html: file, seed }: &Args) -> Result<Printout, Failure> {
    let scenario = layers.load(scenario)?;
    save_over_its_like(file, html::sheet(&scenario, *seed).as_bytes())?;
    let text = format!("The sheet is in {}. Open it in a browser, and print it.", file.display());
    Ok(Printout::new(text, json!({ "scenario": scenario.id, "file": file.to_string_lossy() })))
}
