//! The recorded results of a suite. Its serde form is that of the baseline file, so its keys must not change.

use std::path::{Path, PathBuf};

use fuego_batch::{Measure, Series, Totals};
use serde::{Deserialize, Serialize};

use crate::VERSION;
use crate::summary::Run;
use crate::words::percent;

/// One case's games.
#[derive(Clone, Debug, Deserialize, Serialize)]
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
    /// For a battle, the luck of the first side and of the ambusher in each stretch.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    luck: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Baseline {
    format: u32,
    pub version: String,
    columns: Vec<String>,
    pub case: Vec<Recorded>,
}

impl Recorded {
    pub(super) fn new(name: &str, run: &Run) -> Self {
        let (series, contest) = (&run.tally.series, &run.pairing.contest);
        let figure = |measure: Measure| {
            let (value, owner) = (
                series.mean(measure).value,
                measure.party.map_or(String::new(), |party| format!(" of {}", run.summary.name(party))),
            );
            let value = if measure.metric.is_rate() { percent(value, 1) } else { format!("{value:.2}") };
            format!("{}{owner}: {value}", measure.name())
        };
        let line = |totals: &Totals| {
            format!("{} {:016x}\n", totals.counts.map(|count| count.to_string()).join(" "), totals.checksum)
        };
        Self {
            name: name.to_owned(),
            players: run.summary.players.clone(),
            sides: contest.roster().names.clone(),
            is_ambush: contest.is_ambush(),
            seed: run.pairing.seed.to_string(),
            games: series.games(),
            summary: Measure::all([contest; 2]).into_iter().map(figure).collect(),
            stretches: series.stretches.iter().map(line).collect(),
            luck: Vec::from_iter(series.luck.as_flattened().iter().map(i64::to_string)).join(" "),
        }
    }

    /// Its seed and its games, or `None` if they are damaged.
    pub(super) fn unpack(&self) -> Option<(u64, Series)> {
        let totals = |line: &str| {
            let (counts, checksum) = line.trim().rsplit_once(' ')?;
            let counts: Vec<u64> = counts
                .split_whitespace()
                .map(|count| count.parse().ok().filter(|&count| count < 1 << 52))
                .collect::<Option<_>>()?;
            Some(Totals { counts: counts.try_into().ok()?, checksum: u64::from_str_radix(checksum, 16).ok()? })
        };
        let luck = self
            .luck
            .split_whitespace()
            .map(|luck| luck.parse().ok().filter(|luck: &i64| luck.unsigned_abs() < 1 << 52));
        let luck = luck.collect::<Option<Vec<_>>>()?;
        let series = Series {
            stretches: self.stretches.trim().lines().map(totals).collect::<Option<_>>()?,
            luck: luck.as_chunks().0.to_vec(),
        };
        let is_sound = series.is_whole() && series.games() == self.games && (luck.is_empty() || series.has_luck());
        Some((self.seed.parse().ok()?, series)).filter(|_| is_sound)
    }
}

impl Baseline {
    pub const FORMAT: u32 = 1;

    pub(super) fn new(case: Vec<Recorded>) -> Self {
        let columns = Totals::NAMES.into_iter().chain(["checksum"]).map(str::to_owned).collect();
        Self { format: Self::FORMAT, version: VERSION.to_owned(), columns, case }
    }

    pub fn path_for(suite: &Path) -> PathBuf {
        suite.with_extension("baseline.toml")
    }
}
