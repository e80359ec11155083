//! `fuego replay`

use std::path::PathBuf;

use fuego_analysis::play::SavedGame;
use fuego_analysis::replay::{Replay, Request};
use fuego_report::files::save_over_its_like;
use fuego_report::html;
use fuego_scenario::{Files, Problem, read_saved};
use fuego_workbench::SAVED_GAME;
use serde_json::json;

use crate::failure::Failure;
use crate::options::Games;
use crate::printout::Printout;
use crate::repeat::EarlierRun;
use crate::stderr::warn;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// The game's number, from 0, as in a run with the same seed and players.
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 62))]
    game: u64,
    /// Write the game as a page to watch, in place of telling it.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The replay, and the seed of its game.
fn replay(Args { games, game, .. }: &Args) -> Result<(Replay, u64), Failure> {
    let Games { scenario, seed, players, layers } = games;
    if !scenario.ends_with(SAVED_GAME) {
        let files = Files::on_disk();
        let Games { scenario, seed, players, .. } = EarlierRun::named_by(games, &files).games(games);
        let seed = seed.unwrap_or_default();
        return Ok((Request { files, scenario, layers: layers.request(), seed, players, game: *game }.ask()?, seed));
    }
    if seed.is_some() || *game != 0 || players.is_some() || !layers.changes().0.is_empty() {
        return Err(Problem::new("a saved game keeps its own players, seed and rules")
            .help("give only its name")
            .into());
    }
    let saved = SavedGame::read(scenario, &read_saved(scenario.as_ref())?)?;
    let seed = saved.seed();
    Ok((saved.replay(), seed))
}

pub fn run(args: &Args) -> Result<Printout, Failure> {
    let (Replay { scenario, players, table, record, commentary, for_viewer, warnings }, seed) = replay(args)?;
    let (game, page) = (for_viewer.game, &args.html);
    warnings.iter().for_each(warn);
    let mut json = json!({ "scenario": scenario, "seed": seed, "players": players, "game": game, "table": table });
    json["seed_text"] = json!(seed.to_string());
    record.into_iter().for_each(|(key, value)| json[key] = value);
    if let Some(path) = page {
        save_over_its_like(path, html::viewer(&for_viewer).as_bytes())?;
        return Ok(Printout::new(format!("The game is in {}. Open it in a browser.", path.display()), json));
    }
    let key =
        for_viewer.map.map_or("", |_| "\nPlaces are in inches from the south-west corner; dice are in [brackets].");
    let title = for_viewer.heading;
    Ok(Printout::new(format!("{title}: game {game}, seed {seed}, players {players}{key}\n\n{commentary}"), json))
}
