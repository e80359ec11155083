//! `fuego report`

use std::path::PathBuf;

use fuego_report::files::{Saved, save_file};
use fuego_report::{REPORT, html, study};
use fuego_scenario::Problem;
use serde_json::json;

use crate::failure::Failure;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of results.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<Printout, Failure> {
    let saved = Saved::open(folder).map_err(Problem::new)?;
    let (path, page) = (
        folder.join(REPORT),
        match saved.manifest["command"] == "study" {
            true => study::page_from(folder, &saved.manifest)?,
            false => html::report(&saved),
        },
    );
    save_file(&path, page.as_bytes())?;
    Ok(Printout::new(format!("The report is in {}.", path.display()), json!({ "report": path.to_string_lossy() })))
}
