//! `fuego study`

use std::path::{Path, PathBuf};

use fuego_analysis::VERSION;
use fuego_analysis::study::Request;
use fuego_report::files::CellStore;
use fuego_report::study::{self, PAPER, Paper};
use fuego_scenario::Files;
use serde_json::json;

use crate::ask::{load, tell_of_earlier};
use crate::failure::Failure;
use crate::options::Destination;
use crate::printout::Printout;
use crate::progress::ProgressMonitor;
use crate::stderr::warn;
use crate::typed::typed_command;

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("The folder for the report [default: reports/NAME]")))]
#[command(mut_arg("resume", |resume| resume.help("Keep the games of every cell that has been played in that folder and is unchanged")))]
pub struct Args {
    /// A study file.
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Args { file, destination }: &Args) -> Result<Printout, Failure> {
    let request = Request { files: Files::on_disk(), study: file.clone() };
    let (job, manifest) = load(&request, VERSION)?;
    let (pool, folder) =
        (destination.pool(&job.outline)?, destination.folder(Path::new("reports").join(&job.outline.subject))?);
    if let Some(other) = folder.version().filter(|version| destination.resume && version != VERSION) {
        let place = folder.path.display();
        warn(format!("the study in {place} was played by Fuego {other}, so {VERSION} plays its cells again"));
    }
    let (mut store, progress) = (CellStore::open(&folder, destination.resume)?, ProgressMonitor::new());
    progress.listen_for_ctrl_c();
    let answer = pool.install(|| job.play(&progress, &mut store))?;

    let paper = Paper::write(&answer, &typed_command());
    let tables = study::tables(&answer, &manifest.source);
    tell_of_earlier(study::save(&answer, &paper, manifest, &folder)?);
    let (Paper { answer: opening, objections, .. }, checksum, out) =
        (paper, &answer.checksum, folder.path.to_string_lossy());
    let json = json!({ "checksum": checksum, "out": out, "conclusion": opening, "objections": objections });
    let place = format!("The report is in {} (checksum {checksum}).", folder.path.join(PAPER).display());
    let exit_code = (!objections.is_empty()).into();
    let text = [vec![answer.findings.title.clone(), opening, place], objections].concat().join("\n\n");
    Ok(Printout::new(text, json).with_tables(tables).with_exit_code(exit_code))
}
