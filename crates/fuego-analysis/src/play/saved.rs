//! A game as it is kept in `NAME.game.json`. It is shown from what is stored, so any later version can show it.

use fuego_core::Side;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value, json};

use super::{LiveGame, Progress, Terms};
use crate::map::Map;
use crate::replay::{Replay, SampleGame};
use crate::{Error, VERSION, hash_of};

const FORMAT: u64 = 1;

/// What a list of games shows of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    pub format: u64,
    pub version: String,
    pub title: String,
    pub scenario_id: String,
    pub sides: [String; 2],
    /// The player of each side, or none for a person.
    pub players: [Option<String>; 2],
    pub practice: bool,
    /// The first side's score, once the game is over.
    pub score: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(flatten)]
    pub heading: Heading,
    scenario: Terms,
    progress: Progress,
    /// Only the version that made them is sure to be able to read them.
    choices: Value,
    events: Value,
    /// The rest of what the viewer takes.
    script: Object<String, Value>,
    map: Map,
    commentary: String,
    /// Of all the rest.
    #[serde(default)]
    checksum: String,
}

/// It is the same however the file is laid out, and whatever the order of its keys.
fn checksum(mut file: Value) -> String {
    file["checksum"] = Value::Null;
    file.sort_all_objects();
    hash_of(&file.to_string())
}

impl SavedGame {
    pub fn of(game: &LiveGame) -> Self {
        let (log, scenario) = (game.log(&[]), &game.scenario);
        let Value::Object(mut script) = log.script() else { unreachable!("a script is an object") };
        let score = |winner: Option<Side>| winner.map_or(0.5, |side| f64::from(u8::from(side == Side::First)));
        let heading = Heading {
            format: FORMAT,
            version: VERSION.to_owned(),
            title: scenario.title.clone(),
            scenario_id: scenario.id.clone(),
            sides: scenario.contest.roster().names.clone(),
            players: game.terms.players.clone(),
            practice: game.progress.practice,
            score: game.session().outcome().map(|outcome| score(outcome.winner)),
        };
        Self {
            heading,
            scenario: game.terms.clone(),
            progress: game.progress.clone(),
            choices: json!(game.session().transcript().choices),
            events: script.shift_remove("events").unwrap_or_default(),
            script,
            map: Map::of_field(game.session().field().expect("a battle has one")),
            commentary: log.to_text(),
            checksum: String::new(),
        }
    }

    pub fn to_text(&self) -> String {
        let mut file = json!(self);
        file["checksum"] = checksum(file.clone()).into();
        format!("{file}\n")
    }

    pub fn read(name: &str, text: &str) -> Result<Self, Problem> {
        let damaged =
            |cause: &dyn std::fmt::Display| Problem::new(format!("{name} is damaged, or is not a saved game: {cause}"));
        let file: Value = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        match file["format"].as_u64() {
            Some(FORMAT) if file["checksum"] == checksum(file.clone()) => {
                Self::deserialize(file).map_err(|error| damaged(&error))
            }
            Some(FORMAT) => Err(damaged(&"it does not match its checksum")),
            Some(other) => Err(Problem::new(format!(
                "{name} is in format {other}, and this version of Fuego reads format {FORMAT}"
            ))),
            None => Err(damaged(&"it has no `format`")),
        }
    }

    /// It goes on only if its choices still lead to its events.
    pub fn resume(self, name: &str) -> Result<LiveGame, Error> {
        let Self { heading, scenario, progress, choices, events, .. } = self;
        let kinds = |events: &Value| {
            Vec::from_iter(
                events
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|event| ["event", "at", "dice", "die"].map(|key| event[key].clone())),
            )
        };
        let resumed = serde_json::from_value::<Vec<_>>(choices)
            .ok()
            .and_then(|choices| LiveGame::resume(scenario, progress, &choices).ok());
        resumed.filter(|game| kinds(&game.log(&[]).to_json()["events"]) == kinds(&events)).ok_or_else(|| {
            Problem::new(format!(
                "{name} was played with Fuego {}, whose rules or dice differ, so it cannot go on",
                heading.version
            ))
            .help(format!("`fuego replay {name}` shows it"))
            .into()
        })
    }

    pub fn seed(&self) -> u64 {
        self.scenario.seed
    }

    pub fn replay(self) -> Replay {
        let Self { heading, scenario, events, mut script, map, commentary, .. } = self;
        let seat =
            |side: usize| format!("{}={}", heading.sides[side], heading.players[side].as_deref().unwrap_or("person"));
        let players = [0, 1].map(seat).join(",");
        script.insert("events".to_owned(), events);
        let caption =
            format!("The players are {players}.{}", if heading.practice { " It was a practice game." } else { "" });
        let warning = heading.score.is_none().then(|| "the game is not over, and this shows what is hidden".to_owned());
        let for_viewer =
            SampleGame::of_script(&heading.title, caption, scenario.game, Some(map), &script.clone().into());
        Replay {
            scenario: heading.scenario_id,
            players,
            table: 0,
            record: script,
            commentary,
            for_viewer,
            warnings: warning.into_iter().collect(),
        }
    }
}
