//! `fuego balance`

use std::path::{Path, PathBuf};

use fuego_analysis::balance::{Request, Search};
use fuego_report::files::create_file;
use fuego_scenario::{Changes, Files, Manuscript, Problem, Tweak};
use serde_json::json;

use crate::ask::{Prepared, ask};
use crate::failure::Failure;
use crate::options::Options;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A key and the values to choose among, as for sweep. Without it, small edits are tried.
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Leave this key and all under it alone, such as side.red.force or clock. It can be repeated.
    #[arg(long, value_name = "KEY")]
    lock: Vec<String>,
    /// Write the scenario with the best edit made in it. The file must not exist yet.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pack", "shard"])]
    write: Option<PathBuf>,
}

fn balance_and_write(request: &Request, options: &Options, file: &Path) -> Result<Printout, Failure> {
    let (setup, name) = (&request.setup, file.display());
    let prepared = Prepared::typed(request, &options.output)?;
    let manuscript = Manuscript::open(&setup.files, &setup.scenario, file)?;
    if !Path::new(".").join(file).parent().is_some_and(Path::is_dir) {
        return Err(Problem::new(format!("the folder for {name} does not exist")).into());
    }
    let unsaved = prepared.play(&options.output.destination, None)?;
    let best = unsaved.answer.findings.searches.iter().find_map(Search::best).map(|best| best.variant.clone());
    let printout = unsaved.save()?;
    let (edit, said) = match best.as_deref() {
        None => {
            return Ok(printout.and(
                &format!("There is no edit to make, so {name} was not written."),
                "written",
                json!(null),
            ));
        }
        Some("base") => (Changes::default(), format!("Wrote {name}, with no edit.")),
        Some(best) => (Tweak::parse(&setup.files, best)?.changes, format!("Wrote {name}, with {best}.")),
    };
    create_file(file, &manuscript.edited(&setup.layers.changes().then(&edit))?)?;
    let reminder = if setup.layers.rules.is_empty() { "" } else { " Play it with the same --rules." };
    Ok(printout.and(&(said + reminder), "written", json!(file.to_string_lossy())))
}

pub fn run(Args { options, vary, lock, write }: &Args) -> Result<Printout, Failure> {
    let request = Request { setup: options.setup(Files::on_disk()), vary: vary.clone(), lock: lock.clone() };
    match write {
        Some(file) => balance_and_write(&request, options, file),
        None => ask(&request, options),
    }
}
