//! `fuego replay`

use std::path::PathBuf;

use fuego_batch::Match;
use fuego_report::replay::{Film, Replay};
use fuego_report::{html, save_over_its_like};
use serde_json::json;

use super::Answer;
use crate::failure::Failure;
use crate::options::{Games, lineup};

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

pub fn run(Args { games, game, html: page }: &Args) -> Result<Answer, Failure> {
    let scenario = games.layers.load(&games.scenario)?;
    let played = Match {
        contest: &scenario.contest,
        lineup: &lineup(games.players.as_deref(), &scenario.contest)?,
        seed: games.seed,
    };
    let (field, events) = played.replay(*game)?;
    let replay =
        Replay { contest: &scenario.contest, table: field.as_ref().map(|field| &field.table), events: &events };
    let players = fuego_report::players(&played);
    let mut json = json!({ "scenario": scenario.id, "seed": games.seed, "players": players, "game": game, "table": played.table_of(*game) });
    replay.to_json().into_iter().for_each(|(key, value)| json[key] = value);
    if let Some(path) = page {
        let film = Film::shoot(
            &played,
            *game,
            &scenario.title,
            format!("The seed is {}, and the players are {players}.", games.seed),
        )?;
        save_over_its_like(path, html::viewer(&film).as_bytes())?;
        return Ok(Answer::new(format!("The game is in {}. Open it in a browser.", path.display()), json));
    }
    let key =
        if field.is_some() { "\nPlaces are in inches from the south-west corner; dice are in [brackets]." } else { "" };
    let text =
        format!("{}: game {game}, seed {}, players {players}{key}\n\n{}", scenario.title, games.seed, replay.to_text());
    Ok(Answer::new(text, json))
}
