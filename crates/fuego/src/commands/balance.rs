//! `fuego balance`

use fuego_analysis::balance::Request;
use fuego_scenario::Files;

use crate::ask::ask;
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
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    ask(&Request { setup: args.options.setup(Files::on_disk()), vary: args.vary.clone() }, &args.options)
}
