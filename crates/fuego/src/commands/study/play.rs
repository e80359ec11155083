//! Plays the cells of a study. Each is stored as it ends, so `--resume` plays only those that are new or changed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use fuego_batch::{Band, Length, Lineup, Lookout, Match, Next, Observer, Tally, win_rates};
use fuego_core::battle::Party;
use fuego_report::{Folder, Run, save_file};
use fuego_scenario::study::{Cell, Setup};
use fuego_scenario::{Problem, Scenario};

use crate::failure::Failure;
use crate::interrupt;
use crate::options::{lineup, party};
use crate::order::{VERSION, hash_of};
use crate::output::Destination;
use crate::progress::Progress;

/// A cell that is ready to play.
pub struct Trial<'a> {
    pub cell: &'a Cell,
    pub scenario: Scenario,
    pub party: Party,
    pub games: u64,
    lineup: Lineup,
    seed: u64,
    /// The same for any two that would play the same games.
    pub key: String,
}

impl<'a> Trial<'a> {
    pub fn new(cell: &'a Cell, setup: &Setup, seed: u64) -> Result<Self, Problem> {
        let scenario = setup.load()?;
        let party = setup.side.as_deref().map_or(Ok(Band::default().party), |name| party(name, &scenario.contest))?;
        let (lineup, games) = (lineup(setup.players.as_deref(), &scenario.contest)?, setup.games);
        let players = fuego_report::players(&Match { contest: &scenario.contest, lineup: &lineup, seed });
        let key = hash_of(&format!("{VERSION} {} {players} {seed} {games}", scenario.fingerprint()));
        Ok(Self { cell, scenario, party, games, lineup, seed, key })
    }

    fn played(&self) -> Match<'_> {
        Match { contest: &self.scenario.contest, lineup: &self.lineup, seed: self.seed }
    }

    fn run(&self, tally: Tally) -> Run<'_> {
        let played = self.played();
        let rates = win_rates(&played, &tally, &Band::default());
        Run { scenario: &self.scenario.id, variant: &self.cell.name, rates, played, tally }
    }

    pub fn unplayed(&self) -> Run<'_> {
        self.run(Tally::new(self.scenario.contest.roster()))
    }
}

/// The games of some trials, counting those that are shared once.
pub fn games_of(trials: &[Trial]) -> u64 {
    let mut seen = BTreeSet::new();
    trials.iter().filter(|trial| seen.insert(&trial.key)).map(|trial| trial.games).sum()
}

struct Watch(Progress);

impl Lookout for Watch {
    fn played(&self, games: u64) {
        self.0.played(games);
    }

    fn is_stopped(&self) -> bool {
        interrupt::has_come()
    }
}

impl Observer for Watch {
    type Error = Failure;

    fn next(&mut self, _: usize, games: Range<u64>) -> Result<Next, Failure> {
        if self.is_stopped() { Err(Failure::Interrupted) } else { Ok(Next::Play { until: games.end }) }
    }
}

fn recall(path: &Path) -> Option<Tally> {
    let (check, bytes): (u32, Vec<u8>) = postcard::from_bytes(&std::fs::read(path).ok()?).ok()?;
    postcard::from_bytes(&bytes).ok().filter(|_| crc32fast::hash(&bytes) == check)
}

fn pack(tally: &Tally) -> Vec<u8> {
    let packed = postcard::to_stdvec(tally).and_then(|bytes| postcard::to_stdvec(&(crc32fast::hash(&bytes), bytes)));
    packed.expect("a tally is plain counts")
}

pub fn play<'a>(
    trials: &'a [Trial],
    title: &str,
    folder: &Folder,
    destination: &Destination,
) -> Result<Vec<Run<'a>>, Failure> {
    let (store, pool) = (Folder::open(folder.path.join(".played"))?, destination.pool()?);
    let mut watch = Watch(Progress::new(title.to_owned()));
    watch.0.expect(games_of(trials));
    interrupt::listen();
    let mut runs: Vec<Run> = Vec::new();
    for trial in trials {
        let path = store.path.join(&trial.key);
        let tally = if let Some(twin) = trials[..runs.len()].iter().position(|earlier| earlier.key == trial.key) {
            runs[twin].tally.clone()
        } else if let Some(tally) = destination.resume.then(|| recall(&path)).flatten() {
            watch.0.spare(tally.games);
            tally
        } else {
            let tally = pool.install(|| fuego_batch::run(&trial.played(), Length::Games(trial.games), &mut watch))?;
            save_file(&path, &pack(&tally))?;
            tally
        };
        runs.push(trial.run(tally));
    }
    Ok(runs)
}
