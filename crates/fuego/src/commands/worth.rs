//! `fuego worth`

use fuego_analysis::worth::Request;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::options::{Options, Tolerances};
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    tolerances: Tolerances,
    /// Price each drawn feature, in place of the forces.
    #[arg(long)]
    terrain: bool,
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    ask(
        &Request {
            setup: args.options.setup(Files::on_disk()),
            tolerance: args.tolerances.tolerance.clone(),
            terrain: args.terrain,
        },
        &args.options,
    )
}
