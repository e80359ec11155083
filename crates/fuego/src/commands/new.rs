//! `fuego new`

use std::path::PathBuf;

use fuego_report::files::create_file;
use fuego_scenario::template;
use serde_json::json;

use crate::failure::Failure;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    /// The scenario file to write. It must not exist yet.
    file: PathBuf,
    /// A built-in or a scenario file to start from. [default: an attack on a farm, with every key explained]
    #[arg(long, value_name = "SCENARIO")]
    from: Option<String>,
}

pub fn run(Args { file, from }: &Args) -> Result<Printout, Failure> {
    let name = file.display();
    create_file(file, template::text(from.as_deref(), file)?.as_bytes())?;
    let text =
        format!("Wrote {name}. Edit it, check it with `fuego show {name}`, and play it with `fuego run {name}`.");
    Ok(Printout::new(text, json!({ "file": file.to_string_lossy() })))
}
