//! `fuego report`

use std::path::PathBuf;

use fuego_report::{REPORT, Saved, html, save_file};
use fuego_scenario::Problem;
use serde_json::json;

use super::Answer;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of results.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<Answer, Failure> {
    let saved = Saved::open(folder).map_err(Problem::new)?;
    let (path, page) = (
        folder.join(REPORT),
        match saved.manifest["command"] == "study" {
            true => super::study::page_from(folder, &saved.manifest)?,
            false => html::report(&saved),
        },
    );
    save_file(&path, page.as_bytes())?;
    Ok(Answer::new(format!("The report is in {}.", path.display()), json!({ "report": path.to_string_lossy() })))
}
