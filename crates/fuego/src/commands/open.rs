//! `fuego open`

use crate::failure::Failure;
use crate::printout::Printout;
use crate::serve::{Serving, locate};

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a scenario file, a built-in or a saved game.
    #[arg(default_value = ".")]
    path: String,
    #[command(flatten)]
    serving: Serving,
}

pub fn run(Args { path, serving }: &Args, as_json: bool) -> Result<Printout, Failure> {
    let (folder, opening) = locate(path)?;
    serving.serve(serving.bind(folder)?, &opening, as_json)
}
