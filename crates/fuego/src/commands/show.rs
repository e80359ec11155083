//! `fuego show`

use std::path::PathBuf;

use fuego_analysis::map::Map;
use fuego_core::Battle;
use fuego_report::files::save_over_its_like;
use fuego_report::map::to_svg;
use fuego_report::terminal::show::describe;
use fuego_scenario::Problem;

use crate::failure::Failure;
use crate::options::Layers;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of a built-in.
    scenario: String,
    #[command(flatten)]
    layers: Layers,
    /// Also draw the table, with its names, a scale and the deployment zones.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw a generated table as it is in this game of a run.
    #[arg(long, default_value_t = 0, value_name = "N", requires = "svg")]
    game: u64,
    /// The seed of that run.
    #[arg(long, default_value_t = 0, value_name = "N", requires = "svg")]
    seed: u64,
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    let scenario = args.layers.load(&args.scenario)?;
    let (mut parts, json) = describe(&scenario);
    if let Some(path) = &args.svg {
        let map = Map::of_game(&scenario.contest, args.seed, args.game)
            .ok_or_else(|| Problem::new(format!("{} is not a battle, so it has no table to draw", scenario.id)))?;
        save_over_its_like(path, to_svg(&map, &scenario.title).as_bytes())?;
        let which = match scenario.contest.battle().is_some_and(Battle::layouts_vary) {
            true => format!(" It is that of game {}; --game picks another.", args.game),
            false => String::new(),
        };
        parts.push(format!("The map is in {}.{which}", path.display()));
    }
    Ok(Printout::new(parts.join("\n\n"), json))
}
