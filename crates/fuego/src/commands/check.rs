//! `fuego check`

use std::path::PathBuf;

use fuego_analysis::check::{Baseline, Findings, Request};
use fuego_batch::Shift;
use fuego_report::files::baseline;
use fuego_scenario::Files;

use crate::ask::Prepared;
use crate::failure::Failure;
use crate::numbers::game_count;
use crate::options::{Layers, Output, Tolerances};
use crate::printout::Printout;
use crate::stderr::note;

#[derive(clap::Args)]
pub struct Args {
    /// A suite file.
    suite: PathBuf,
    /// Record today's results beside the suite, as its baseline.
    #[arg(long, conflicts_with = "with")]
    bless: bool,
    /// The change to test: KEY=VALUE, several joined by `;`, or a house rule. May be given more than once.
    #[arg(long, value_name = "CHANGE")]
    with: Vec<String>,
    /// The most games for a case. [default: the suite's]
    #[arg(long, value_name = "N", value_parser = game_count)]
    games: Option<u64>,
    /// [default: the baseline's, or else the suite's, or else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays every battle. [default: the suite's, or else standard]
    #[arg(long, value_name = "NAME")]
    players: Option<String>,
    #[command(flatten)]
    layers: Layers,
    #[command(flatten)]
    tolerances: Tolerances,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    let path = Baseline::path_for(&args.suite);
    let request = Request {
        files: Files::on_disk(),
        suite: args.suite.clone(),
        baseline: if args.bless { None } else { baseline::read(&path)? },
        bless: args.bless,
        with: args.with.clone(),
        games: args.games,
        seed: args.seed,
        players: args.players.clone(),
        layers: args.layers.request(),
        tolerance: args.tolerances.tolerance.clone(),
    };
    let prepared = Prepared::typed(&request, &args.output)?;
    if args.bless {
        baseline::try_writing(&path)?;
    }
    let played = prepared.play(&args.output.destination, None)?;
    let exit_code = match &played.answer.findings {
        Findings::Blessed(blessed) => {
            if let Some(earlier) = baseline::write(&blessed.baseline, &path, &played.folder)? {
                note(format_args!("The earlier baseline is now {}", earlier.display()));
            }
            0
        }
        Findings::Checked(checked) => match checked.verdict {
            Shift::Same | Shift::NotTriggered => 0,
            Shift::Changed => 1,
            Shift::Undecided => 3,
        },
    };
    Ok(played.save()?.with_exit_code(exit_code))
}
