//! The part of a request that every question about one scenario has.

use std::path::PathBuf;

use fuego_batch::{Band, Length};
use fuego_core::Contest;
use fuego_scenario::{Change, Changes, Files, Problem};
use serde::{Deserialize, Serialize};

use crate::players::party;

pub const MOST_GAMES: u64 = 1_000_000_000_000;

/// What is laid over a scenario before any variant is made of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layers {
    /// House-rule files, or the names of built-in house rules.
    pub rules: Vec<PathBuf>,
    /// Each is `KEY=VALUE`.
    pub set: Vec<String>,
}

impl Layers {
    pub fn changes(&self) -> Changes {
        Changes(self.rules.iter().cloned().map(Change::Rules).collect()).then(&Changes::set(&self.set))
    }

    /// As `--with` would take them, after any that were made earlier.
    pub(crate) fn after(&self, earlier: &str) -> String {
        let rules = self.rules.iter().map(|file| file.to_string_lossy().into_owned());
        let all = [earlier.to_owned()].into_iter().chain(rules).chain(self.set.iter().cloned());
        Vec::from_iter(all.filter(|each| !each.is_empty())).join(";")
    }
}

/// Which games are played, and what counts as fair. Packs and shards store it, so its keys must not change.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub files: Files,
    /// The name of a built-in, or the path of a scenario or a `run.json` among the files.
    pub scenario: String,
    pub layers: Layers,
    pub seed: u64,
    /// `NAME`, `SIDE=NAME,SIDE=NAME` or `all`. Without it, `standard` plays both sides.
    pub players: Option<String>,
    /// The games of each variant. Without it, they go on until the interval is within `precision` either way.
    pub games: Option<u64>,
    /// This, the target and the margin are fractions. Each question has a usual precision.
    pub precision: Option<f64>,
    /// The side or role whose score is judged. Without it, the first side.
    pub side: Option<String>,
    pub target: f64,
    pub margin: f64,
}

impl Default for Setup {
    fn default() -> Self {
        Self::of("")
    }
}

pub(crate) fn check_games(games: u64) -> Result<u64, Problem> {
    Some(games)
        .filter(|games| (1..=MOST_GAMES).contains(games))
        .ok_or_else(|| Problem::new("`games` is from 1 to a million million"))
}

impl Setup {
    /// The usual setup for a scenario, with no files.
    pub fn of(scenario: &str) -> Self {
        let Band { target, margin, .. } = Band::default();
        Self {
            files: Files::default(),
            scenario: scenario.to_owned(),
            layers: Layers::default(),
            seed: 0,
            players: None,
            games: None,
            precision: None,
            side: None,
            target,
            margin,
        }
    }

    pub(crate) fn length(&self, usual_precision: f64) -> Result<Length, Problem> {
        match (self.games, self.precision) {
            (Some(_), Some(_)) => Err(Problem::new("give a number of games or a precision, but not both")),
            (Some(games), None) => check_games(games).map(Length::Games),
            (None, None) => Ok(Length::Precision(usual_precision)),
            (None, Some(precision)) if precision >= 1e-5 => Ok(Length::Precision(precision)),
            (None, Some(_)) => Err(Problem::new("the precision must be at least 0.001 points")),
        }
    }

    pub(crate) fn band(&self, contest: &Contest) -> Result<Band, Problem> {
        if ![self.target, self.margin].iter().all(|fraction| (0.0..=1.0).contains(fraction)) {
            return Err(Problem::new("the target and the margin are fractions from 0 to 1"));
        }
        let judged = self.side.as_deref().map(|name| party(name, contest)).transpose()?;
        Ok(Band { party: judged.unwrap_or(Band::default().party), target: self.target, margin: self.margin })
    }
}
