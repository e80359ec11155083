//! `fuego run`

use fuego_analysis::run::Request;
use fuego_batch::Observed;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::numbers::record;
use crate::options::Options;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// Weigh your own results for --side, as WINS-LOSSES or WINS-DRAWS-LOSSES.
    #[arg(long, value_name = "RECORD", value_parser = record)]
    observed: Option<Observed>,
    /// In an ambush, also print the ambusher's score by side and by sector.
    #[arg(long)]
    breakdown: bool,
}

impl Args {
    pub fn request(&self, files: Files) -> Request {
        Request { setup: self.options.setup(files), observed: self.observed, breakdown: self.breakdown }
    }
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    ask(&args.request(Files::on_disk()), &args.options)
}
