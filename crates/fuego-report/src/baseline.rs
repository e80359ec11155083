//! The recorded results of a suite, as a TOML file that is meant to be kept under version control.

use std::fs;
use std::path::{Path, PathBuf};

use fuego_batch::{Measure, Series, Totals};
use serde::{Deserialize, Serialize};

use crate::{FORMAT, Folder, Run, WriteError};

const HEADING: &str = "# Recorded by `fuego check --bless`. Each `summary` is for reading. Checks use the `stretches`, whose lines\n\
# are the totals of consecutive games, in the order of `columns`.\n";

#[derive(Deserialize, Serialize)]
pub struct Recorded {
    pub name: String,
    pub players: String,
    pub sides: [String; 2],
    pub is_ambush: bool,
    /// As text, since TOML has no room for the largest.
    seed: String,
    games: u64,
    summary: Vec<String>,
    stretches: String,
}

#[derive(Deserialize, Serialize)]
pub struct Baseline {
    format: u32,
    pub version: String,
    columns: Vec<String>,
    pub case: Vec<Recorded>,
}

impl Recorded {
    pub fn new(name: &str, run: &Run) -> Self {
        let (series, contest) = (&run.tally.series, run.played.contest);
        let figure = |measure: Measure| {
            let (value, owner) = (
                series.mean(measure).value,
                measure.party.map_or(String::new(), |party| format!(" of {}", run.name(party))),
            );
            let value = if measure.metric.is_rate() { crate::text::percent(value, 1) } else { format!("{value:.2}") };
            format!("{}{owner}: {value}", measure.name())
        };
        let line = |totals: &Totals| {
            format!("{} {:016x}\n", totals.counts.map(|count| count.to_string()).join(" "), totals.checksum)
        };
        Self {
            name: name.to_owned(),
            players: run.players(),
            sides: contest.roster().names.clone(),
            is_ambush: contest.battle().is_some_and(|battle| battle.is_ambush()),
            seed: run.played.seed.to_string(),
            games: series.games(),
            summary: Measure::all([contest; 2]).into_iter().map(figure).collect(),
            stretches: series.0.iter().map(line).collect(),
        }
    }

    /// Its seed and its games, or `None` if they are damaged.
    pub fn unpack(&self) -> Option<(u64, Series)> {
        let totals = |line: &str| {
            let (counts, checksum) = line.trim().rsplit_once(' ')?;
            let counts: Vec<u64> = counts
                .split_whitespace()
                .map(|count| count.parse().ok().filter(|&count| count < 1 << 52))
                .collect::<Option<_>>()?;
            Some(Totals { counts: counts.try_into().ok()?, checksum: u64::from_str_radix(checksum, 16).ok()? })
        };
        let series = Series(self.stretches.trim().lines().map(totals).collect::<Option<_>>()?);
        Some((self.seed.parse().ok()?, series)).filter(|(_, series)| series.is_whole() && series.games() == self.games)
    }
}

impl Baseline {
    pub fn new(case: Vec<Recorded>) -> Self {
        let columns = Totals::NAMES.into_iter().chain(["checksum"]).map(str::to_owned).collect();
        Self { format: FORMAT, version: env!("CARGO_PKG_VERSION").to_owned(), columns, case }
    }

    pub fn path_for(suite: &Path) -> PathBuf {
        suite.with_extension("baseline.toml")
    }

    /// `None` if there is no such file. An error says what is wrong with it.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        if !path.exists() {
            return Ok(None);
        }
        let text = fuego_scenario::read_saved(path).map_err(|problem| problem.summary())?;
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(newer) if newer > FORMAT.into() => {
                Err(format!("it is in format {newer}, and this version of Fuego reads format {FORMAT}"))
            }
            _ => toml::from_str(&text).map(Some).map_err(|error| error.to_string()),
        }
    }

    /// Replaces the file in one step. A different baseline that was there is first copied into `keep_in`,
    /// and its new path is returned.
    pub fn write(&self, path: &Path, keep_in: &Folder) -> Result<Option<PathBuf>, WriteError> {
        let text = format!("{HEADING}{}", toml::to_string_pretty(self).expect("it holds only text and small numbers"));
        let earlier = fs::read(path).ok().filter(|earlier| earlier != text.as_bytes());
        let mut copies = (1..).map(|number| keep_in.path.join(format!("earlier-{number}.baseline.toml")));
        let copy = earlier.as_ref().and_then(|_| copies.find(|copy| !copy.exists()));
        for (path, bytes) in copy.as_deref().zip(earlier.as_deref()).into_iter().chain([(path, text.as_bytes())]) {
            crate::save_file(path, bytes)?;
        }
        Ok(copy)
    }

    /// Fails now if the file could not be written later.
    pub fn try_writing(path: &Path) -> Result<(), WriteError> {
        crate::draft::Draft::new(path.to_owned()).map(drop)
    }
}
