//! Takes from the `run.json` of an earlier run each option that has not been typed again.

use fuego_batch::Observed;
use fuego_scenario::Files;
use serde_json::Value;

use crate::options::{Format, Games, Options};

/// It is null if the scenario is not a `run.json`.
pub struct EarlierRun(Value);

impl EarlierRun {
    pub fn named_by(games: &Games, files: &Files) -> Self {
        Self(files.manifest(&games.scenario).unwrap_or_default())
    }

    /// As `--players` takes them.
    fn players(&self) -> Option<String> {
        match (self.0["scenario"]["kind"].as_str()?, &self.0["players"].as_array()?[..]) {
            ("battle", [only]) => only.as_str().map(str::to_owned),
            ("battle", _) => Some("all".to_owned()),
            // The other ways to play the cards are in the scenario.
            ("politics", [Value::String(only)]) if only.contains("random") => {
                let seats = only.split(',').filter(|seat| *seat == "random" || seat.ends_with("=random"));
                Some(Vec::from_iter(seats).join(",")).filter(|seats| !seats.is_empty())
            }
            _ => None,
        }
    }

    pub fn games(&self, typed: &Games) -> Games {
        let seed = self.0["seed_text"].as_str().and_then(|text| text.parse().ok()).or(self.0["seed"].as_u64());
        Games { seed: typed.seed.or(seed), players: typed.players.clone().or(self.players()), ..typed.clone() }
    }

    pub fn options(&self, typed: &Options) -> Options {
        let mut options = Options { source: self.games(&typed.source), ..typed.clone() };
        if typed.games.is_none() && typed.precision.is_none() {
            options.precision = self.0["precision"].as_f64();
            options.games = self.0["games"].as_u64().filter(|_| options.precision.is_none());
        }
        if typed.side.is_none() {
            options.side = self.0["side"].as_str().map(str::to_owned);
            options.target = typed.target.or(self.0["target"].as_f64());
        }
        options.margin = typed.margin.or(self.0["margin"].as_f64());
        let has = |name: &str| fuego_report::files::files_of(&self.0).any(|file| file == name);
        options.output.keep_games |= has("games.parquet");
        if has("win_rates.csv") {
            options.output.destination.format = Format::Csv;
        }
        options
    }

    pub fn observed(&self) -> Option<Observed> {
        let record = &self.0["observed"];
        Some(Observed { wins: record[0].as_u64()?, draws: record[1].as_u64(), losses: record[2].as_u64()? })
    }
}
