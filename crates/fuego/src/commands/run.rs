//! `fuego run`

use fuego_analysis::run::Request;
use fuego_batch::Observed;
use fuego_scenario::Files;

use crate::ask::ask;
use crate::failure::Failure;
use crate::numbers::record;
use crate::options::Options;
use crate::printout::Printout;
use crate::repeat::EarlierRun;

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
    let files = Files::on_disk();
    let earlier = EarlierRun::named_by(&args.options.source, &files);
    let observed = args.observed.or(earlier.observed().filter(|_| args.options.side.is_none()));
    let args = Args { options: earlier.options(&args.options), observed, ..*args };
    ask(&args.request(files), &args.options)
}
