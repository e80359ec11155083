//! `fuego sweep`

use fuego_analysis::sweep::Request;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::options::{Options, Tolerances};
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// A key and its values: KEY=1..4, KEY=60..240:30 or KEY=a,b,c. Several make a grid.
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    tolerances: Tolerances,
}

impl Args {
    pub fn request(&self, files: Files) -> Request {
        Request {
            setup: self.options.setup(files),
            vary: self.vary.clone(),
            tolerance: self.tolerances.tolerance.clone(),
        }
    }
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    ask(&args.request(Files::on_disk()), &args.options)
}
