//! `fuego compare`

use fuego_analysis::compare::Request;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::options::{Options, Tolerances};
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// One variant: KEY=VALUE, several joined by `;`, a house rule, or a second scenario. May be given more than once.
    #[arg(long, value_name = "CHANGE", required = true)]
    with: Vec<String>,
    #[command(flatten)]
    tolerances: Tolerances,
}

impl Args {
    pub fn request(&self, files: Files) -> Request {
        Request {
            setup: self.options.setup(files),
            with: self.with.clone(),
            tolerance: self.tolerances.tolerance.clone(),
        }
    }
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    ask(&args.request(Files::on_disk()), &args.options)
}
