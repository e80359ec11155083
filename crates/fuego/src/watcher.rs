//! Shows progress, and streams the games to the ledger and to their file.

use std::ops::Range;

use fuego_batch::{Lookout, Match, Next, Observer, Wave};
use fuego_report::GamesFile;

use crate::failure::Failure;
use crate::interrupt;
use crate::ledger::Ledger;
use crate::progress::Progress;

pub struct Watcher<'a> {
    pub variants: &'a [(&'a str, Match<'a>)],
    pub progress: Progress,
    pub games: Option<&'a mut GamesFile>,
    pub ledger: &'a mut Ledger,
    pub keeps_games: bool,
    pub was_stopped: bool,
}

impl Lookout for Watcher<'_> {
    fn played(&self, games: u64) {
        self.progress.played(games);
    }

    fn is_stopped(&self) -> bool {
        interrupt::has_come()
    }

    fn wants_records(&self) -> bool {
        self.keeps_games
    }
}

impl Observer for Watcher<'_> {
    type Error = Failure;

    fn expect(&self, games: u64) {
        self.progress.expect(games);
    }

    fn next(&mut self, variant: usize, games: Range<u64>) -> Result<Next, Failure> {
        let next = self.ledger.next(variant, games.clone());
        match &next {
            Ok(Next::Recalled(wave)) => self.progress.spare(wave.tally.games),
            Ok(Next::Skip { until }) => self.progress.spare(until - games.start),
            Ok(Next::Play { .. }) => {}
            Err(failure) => self.was_stopped = Self::is_stop(failure),
        }
        next
    }

    fn keep(&mut self, wave: &Wave) -> Result<(), Failure> {
        self.ledger.keep(wave)?;
        let (label, played) = &self.variants[wave.variant];
        Ok(self.games.as_mut().map_or(Ok(()), |file| file.write(played, label, &wave.records))?)
    }

    fn is_stop(failure: &Failure) -> bool {
        matches!(failure, Failure::Interrupted)
    }
}
