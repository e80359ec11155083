//! `fuego replay`

use fuego_batch::Match;
use fuego_report::replay::Replay;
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
}

pub fn run(Args { games, game }: &Args) -> Result<Answer, Failure> {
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
    let key =
        if field.is_some() { "\nPlaces are in inches from the south-west corner; dice are in [brackets]." } else { "" };
    let text =
        format!("{}: game {game}, seed {}, players {players}{key}\n\n{}", scenario.title, games.seed, replay.to_text());
    Ok(Answer::new(text, json))
}
