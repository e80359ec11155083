//! `fuego audit`

use fuego_analysis::audit::Request;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::options::Options;
use crate::printout::Printout;

pub fn run(options: &Options) -> Result<Printout, Failure> {
    ask(&Request { setup: options.setup(Files::on_disk()) }, options)
}
