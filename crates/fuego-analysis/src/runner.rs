//! Plays the games of a question for its monitor and its store, and gathers what every answer has.

use std::ops::Range;

use fuego_batch::{Band, Length, Match, Next, Observer, Progress, Tally, Wave, win_rates};
use fuego_core::{Contest, Side};
use serde_json::Value;

use crate::force::Force;
use crate::map::Map;
use crate::replay::{SampleGame, pick_samples};
use crate::summary::{Run, deaths};
use crate::words::party_name;
use crate::{Answer, Description, Error, Estimates, Monitor, Pairing, Store, Summary};

/// The most variants whose forces, map and deaths are given.
const MOST_DESCRIBED: usize = 4;
/// The games after which the first estimates are made. Each later wave may double the games so far.
const FIRST_ESTIMATE: u64 = 32;

pub(crate) struct Runner<'a> {
    pub monitor: &'a dyn Monitor,
    /// The monitor has been told the games of the whole stage, so those of its parts would mislead it.
    knows_total: bool,
    pub store: &'a mut dyn Store,
    /// The question can be answered from the games before it was cancelled.
    pub allows_partial: bool,
    is_partial: bool,
    runs: Vec<Summary>,
    descriptions: Vec<Description>,
    sample_games: Vec<SampleGame>,
    checksum: u64,
}

/// Stands between a batch and the monitor and store.
pub(crate) struct Relay<'a> {
    monitor: &'a dyn Monitor,
    store: &'a mut dyn Store,
    pairings: &'a [Pairing],
    knows_total: bool,
    was_cancelled: bool,
}

impl<'a> Runner<'a> {
    pub fn new(monitor: &'a dyn Monitor, store: &'a mut dyn Store, allows_partial: bool) -> Self {
        let (runs, descriptions, sample_games) = Default::default();
        Self {
            monitor,
            knows_total: false,
            store,
            allows_partial,
            is_partial: false,
            runs,
            descriptions,
            sample_games,
            checksum: 0,
        }
    }

    /// Begins the only stage of a question whose games are all known beforehand.
    pub fn begin_stage_of(&mut self, label: &str, games: u64) {
        self.monitor.begin_stage(label);
        self.monitor.expect(games);
        self.knows_total = true;
    }

    /// Does some work of [`fuego_batch`] on the matches of these pairings.
    pub fn play<T>(
        &mut self,
        pairings: &[Pairing],
        work: impl FnOnce(&[Match], &mut Relay) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut relay = Relay {
            monitor: self.monitor,
            store: self.store,
            pairings,
            knows_total: self.knows_total,
            was_cancelled: false,
        };
        let played = work(&Vec::from_iter(pairings.iter().map(Pairing::as_match)), &mut relay);
        self.is_partial |= relay.was_cancelled;
        if self.is_partial && !self.allows_partial { played.and(Err(Error::Cancelled)) } else { played }
    }

    pub fn play_one(&mut self, pairing: &Pairing, length: Length) -> Result<Tally, Error> {
        self.play(std::slice::from_ref(pairing), |matches, relay| fuego_batch::run(&matches[0], length, relay))
    }

    /// Plays the same games in every pairing, as one stage. The first is the base of the differences.
    pub fn play_paired(&mut self, pairings: &[Pairing], length: Length) -> Result<Vec<Tally>, Error> {
        let players = pairings[0].as_match().players();
        if let [alone] = pairings {
            self.monitor.begin_stage(&players);
            return Ok(vec![self.play_one(alone, length)?]);
        }
        self.play_stage(&format!("{} variants, {players}", pairings.len()), pairings, length)
    }

    /// The same, for a stage of a longer question.
    pub fn play_stage(&mut self, label: &str, pairings: &[Pairing], length: Length) -> Result<Vec<Tally>, Error> {
        self.monitor.begin_stage(label);
        self.play(pairings, |matches, relay| fuego_batch::compare(matches, length, relay))
    }

    /// Puts a run into the answer, with any further columns for its tables, and gives its position there.
    pub fn record(&mut self, run: &Run, labels: &[(String, Value)]) -> Result<usize, Error> {
        let version = self.store.version().to_owned();
        let (played, can_replay) = (run.pairing.as_match(), version == crate::VERSION);
        let mut summary = Summary { labels: labels.to_vec(), version, ..run.summary.clone() };
        if self.runs.is_empty() && can_replay {
            self.sample_games = pick_samples(run)?;
        }
        let is_known =
            |known: &Description| known.variant == summary.variant && known.case.as_deref() == summary.case();
        if self.descriptions.len() < MOST_DESCRIBED && !self.descriptions.iter().any(is_known) {
            let sides = Side::BOTH.into_iter().filter(|_| !matches!(played.contest, Contest::Politics(_)));
            self.descriptions.push(Description {
                case: summary.case().map(str::to_owned),
                variant: summary.variant.clone(),
                players: summary.players.clone(),
                forces: sides.map(|side| Force::count(played.contest, side)).collect(),
                map: played.field(0).map(|field| Map::of_all_games(&field, can_replay)),
            });
            summary.deaths = deaths(&run.tally);
        }
        Ok(self.list(run, summary))
    }

    /// The same, for one of many runs whose forces and map nobody will want.
    pub fn record_briefly(&mut self, run: &Run) {
        self.list(run, Summary { version: self.store.version().to_owned(), ..run.summary.clone() });
    }

    fn list(&mut self, run: &Run, summary: Summary) -> usize {
        self.checksum = self.checksum.rotate_left(1) ^ run.tally.checksum;
        self.runs.push(summary);
        self.runs.len() - 1
    }

    pub fn answer<F>(self, findings: F) -> Answer<F> {
        let Self { runs, descriptions, sample_games, checksum, is_partial, .. } = self;
        Answer { findings, runs, descriptions, sample_games, checksum: format!("{checksum:016x}"), is_partial }
    }
}

impl Progress for Relay<'_> {
    fn played(&self, games: u64) {
        self.monitor.played(games);
    }

    fn is_stopped(&self) -> bool {
        self.monitor.is_cancelled()
    }

    fn wants_records(&self) -> bool {
        self.store.wants_records()
    }
}

impl Observer for Relay<'_> {
    type Error = Error;

    fn expect(&self, games: u64) {
        if !self.knows_total {
            self.monitor.expect(games);
        }
    }

    fn next(&mut self, variant: usize, games: Range<u64>) -> Result<Next, Error> {
        let mut next = self.store.next(variant, games.clone())?;
        match &mut next {
            Next::Recalled(wave) => self.monitor.skipped(wave.tally.games),
            Next::Skip { until } => self.monitor.skipped(*until - games.start),
            Next::Play { .. } if self.monitor.is_cancelled() => {
                self.was_cancelled = true;
                return Err(Error::Cancelled);
            }
            Next::Play { until } if self.monitor.wants_estimates() => {
                *until = FIRST_ESTIMATE.max(2 * games.start).min(*until);
            }
            Next::Play { .. } => {}
        }
        Ok(next)
    }

    fn keep(&mut self, wave: &Wave, so_far: &Tally) -> Result<(), Error> {
        let pairing = &self.pairings[wave.variant];
        self.store.keep(wave, pairing)?;
        if self.monitor.wants_estimates() && wave.tally.games > 0 {
            let (played, names) = (pairing.as_match(), &pairing.contest.roster().names);
            let rates = win_rates(&played, so_far, &Band::default()).into_iter().filter(|rate| rate.is_headline());
            self.monitor.estimates(&Estimates {
                case: pairing.case.clone(),
                variant: pairing.variant.clone(),
                players: played.players(),
                games: so_far.series.games(),
                scores: rates.map(|rate| (party_name(names, rate.party).to_owned(), rate.score)).collect(),
            });
        }
        Ok(())
    }

    fn narrowed(&self, margin: f64) {
        self.monitor.narrowed(margin);
    }

    fn is_stop(error: &Error) -> bool {
        matches!(error, Error::Cancelled)
    }
}
