//! Plays a stretch of games on every thread of the current rayon pool.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::counter::Counter;
use crate::{BLOCK, Fault, Match, Record, Tally};

/// A wave ends after this long, so that it can be saved, but not before a thread has had enough portions
/// to make the wait for the slowest one small.
const LONGEST: Duration = Duration::from_secs(2);
const LEAST_PORTIONS: u32 = 8;

/// Some games in a row of one variant. Where waves end changes no result.
///
/// Shards store waves field by field, so a change to this or to any of its parts needs a new format of shard.
#[derive(Debug, Serialize, Deserialize)]
pub struct Wave {
    pub variant: usize,
    pub start: u64,
    pub tally: Tally,
    /// In order, if they were wanted.
    pub records: Vec<Record>,
}

/// What the threads share with whoever is watching.
pub trait Progress: Sync {
    /// Called from any thread as games finish.
    fn played(&self, _games: u64) {}

    /// No more games are to be started.
    fn is_stopped(&self) -> bool {
        false
    }

    fn wants_records(&self) -> bool {
        false
    }
}

impl Progress for () {}

impl Wave {
    /// As a checkpoint or a shard stores it. It may hold thousands of records, so this is in an optimised crate.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self, &self.tally.series.luck)).expect("a wave is plain counts")
    }

    /// Up to format 3, no luck follows it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, postcard::Error> {
        let (mut wave, luck): (Self, _) = postcard::take_from_bytes(bytes)?;
        if !luck.is_empty() {
            wave.tally.series.luck = postcard::from_bytes(luck)?;
        }
        Ok(wave)
    }

    /// Plays the games, or as many of the first as there is time for.
    pub(crate) fn play(
        played: &Match,
        chart: Option<&Chart>,
        variant: usize,
        games: Range<u64>,
        weighs_luck: bool,
        progress: &dyn Progress,
    ) -> Result<Self, Fault> {
        let (threads, keep, began) = (rayon::current_num_threads(), progress.wants_records(), Instant::now());
        // A block of battles has a field of its own. Other games are so quick that a thread takes many at once.
        let portion = if played.contest.battle().is_some() {
            BLOCK
        } else if chart.is_some() {
            1024 * BLOCK
        } else {
            8 * BLOCK
        };
        let portion = portion.min((games.end - games.start).div_ceil(threads as u64).next_multiple_of(BLOCK));
        let (next, is_late) = (AtomicU64::new(games.start), AtomicBool::new(false));
        let parts = (0..threads).into_par_iter().map(|_| {
            let (mut counter, mut counts, mut portions) =
                (Counter::new(played.contest, keep), chart.map(Chart::counts), 0);
            while !is_late.load(Relaxed)
                && !progress.is_stopped()
                && let start = next.fetch_add(portion, Relaxed)
                && start < games.end
            {
                let end = games.end.min(start + portion);
                match chart.zip(counts.as_mut()) {
                    Some((chart, counts)) => chart.play(played.seed, start..end, counts, &mut counter),
                    None => played.play(start..end, weighs_luck, &mut counter)?,
                }
                progress.played(end - start);
                portions += 1;
                if portions >= LEAST_PORTIONS && began.elapsed() > LONGEST {
                    is_late.store(true, Relaxed);
                }
            }
            chart.zip(counts).into_iter().for_each(|(chart, counts)| chart.retell(counts, &mut counter));
            Ok(counter.finish())
        });
        let mut wave =
            Self { variant, start: games.start, tally: Tally::new(played.contest.roster()), records: Vec::new() };
        for (tally, records) in parts.collect::<Result<Vec<_>, Fault>>()? {
            wave.tally.merge(&tally);
            wave.records.extend(records);
        }
        wave.records.sort_by_key(|record| record.game);
        Ok(wave)
    }
}
