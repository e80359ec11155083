//! What happened in one game? It is told as a battle report, listed as JSON, or made ready for the viewer.

mod json;
mod log;
mod narrate;
mod narrate_rare;
mod pick;
mod plans;
mod sample;

use fuego_batch::Match;
use fuego_scenario::{Files, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use pick::pick_samples;
pub use sample::SampleGame;

use crate::players::lineup;
use crate::{Error, Layers};
pub(crate) use log::GameLog;

/// The keys that it shares with a [`Setup`](crate::Setup) mean the same.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub files: Files,
    pub scenario: String,
    pub layers: Layers,
    pub seed: u64,
    pub players: Option<String>,
    /// Its number, from 0, as in a run with the same seed and players.
    pub game: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub scenario: String,
    pub players: String,
    /// The number of the layout that it was played on.
    pub table: u64,
    /// The outcome, the stands, the features, the events and the plans.
    pub record: Map<String, Value>,
    /// The battle report, with a line for each thing that happened.
    pub commentary: String,
    /// Its heading is the scenario's title.
    pub for_viewer: SampleGame,
    pub warnings: Vec<String>,
}

impl Request {
    pub fn ask(&self) -> Result<Replay, Error> {
        let changes = self.layers.changes();
        let scenario = Scenario::load_from(&self.files, &self.scenario, &changes)?;
        let (contest, mut warnings) =
            (&scenario.contest, scenario.warnings_with(&self.files, &self.scenario, &changes));
        let played =
            Match { contest, lineup: &lineup(self.players.as_deref(), contest, &mut warnings)?, seed: self.seed };
        let (replayed, players) = (played.replay(self.game)?, played.players());
        let (log, caption) =
            (GameLog::of(contest, &replayed), format!("The seed is {}, and the players are {players}.", self.seed));
        Ok(Replay {
            table: played.table_of(self.game),
            record: log.to_json(),
            commentary: log.to_text(),
            for_viewer: SampleGame::new(contest, &replayed, &scenario.title, caption),
            scenario: scenario.id,
            players,
            warnings,
        })
    }
}
