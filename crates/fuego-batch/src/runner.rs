//! Plays a run on every thread of the current rayon pool.

use std::ops::Range;

use rayon::prelude::*;

use crate::tally::Counter;
use crate::{BLOCK, Band, Fault, Match, Record, Tally, win_rates};

/// The games between two hand-overs of records, which bounds the memory that they take.
const WAVE: u64 = 4096 * BLOCK;
/// The first checkpoint of a run that stops for precision.
pub(crate) const FIRST_LOOK: u64 = 64 * BLOCK;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Games(u64),
    /// Until every headline interval is within this fraction either way.
    Precision(f64),
}

/// Follows a run as it goes.
pub trait Observer: Sync {
    type Error: From<Fault>;

    /// The run now expects to play this many games in all.
    fn expect(&self, _games: u64) {}

    /// Called from any thread as games finish.
    fn played(&self, _games: u64) {}

    fn wants_records(&self) -> bool {
        false
    }

    /// The next games, in order, of the match with this number.
    fn keep(&mut self, _variant: usize, _records: &[Record]) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl Observer for () {
    type Error = Fault;
}

pub fn run<O: Observer>(played: &Match, length: Length, observer: &mut O) -> Result<Tally, O::Error> {
    let mut tally = Tally::new(played.contest.roster());
    let mut goal = if let Length::Games(games) = length { games } else { FIRST_LOOK };
    observer.expect(goal);
    loop {
        extend(played, 0, &mut tally, goal, observer)?;
        let Length::Precision(precision) = length else { return Ok(tally) };
        let rates = win_rates(played, &tally, &Band::default());
        let scored = rates.iter().filter(|rate| rate.is_headline() && rate.results.finished() > 0);
        let widest = scored.map(|rate| rate.score.margin().max(rate.win_rate.margin())).fold(0.0, f64::max);
        if widest <= precision || tally.series.is_futile() {
            return Ok(tally);
        }
        observer.expect(forecast(goal, widest / precision));
        goal = next_look(goal);
    }
}

/// The checkpoints are fixed in advance, a quarter apart, whatever the results.
pub(crate) fn next_look(games: u64) -> u64 {
    games + (games / 4).next_multiple_of(BLOCK)
}

/// The checkpoint at which an interval that is now too wide by some factor should be narrow enough.
pub(crate) fn forecast(games: u64, too_wide: f64) -> u64 {
    let needed = (games as f64 * too_wide * too_wide).min(1e15) as u64;
    std::iter::successors(Some(next_look(games)), |&look| Some(next_look(look)))
        .find(|&look| look >= needed)
        .unwrap_or(needed)
}

/// Plays on from a whole number of blocks until a tally has this many games.
pub(crate) fn extend<O: Observer>(
    played: &Match,
    variant: usize,
    tally: &mut Tally,
    goal: u64,
    observer: &mut O,
) -> Result<(), O::Error> {
    while tally.games < goal {
        let games = tally.games..goal.min(tally.games + WAVE);
        let (wave, records) = play_wave(played, games, observer.wants_records(), &|games| observer.played(games))?;
        tally.merge(&wave);
        observer.keep(variant, &records)?;
    }
    Ok(())
}

/// Not generic, so that the engine is compiled once, in this crate.
fn play_wave(
    played: &Match,

    games: Range<u64>,
    keep: bool,
    on_played: &(dyn Fn(u64) + Sync),
) -> Result<(Tally, Vec<Record>), Fault> {
    let roster = played.contest.roster();
    (games.start / BLOCK..games.end.div_ceil(BLOCK))
        .into_par_iter()
        .try_fold(
            // Boxed, since the fold moves it for every block.
            || (Box::new(Counter::new(played.contest)), Vec::new()),
            |(mut counter, mut records), block| {
                let range = block * BLOCK..games.end.min((block + 1) * BLOCK);

                played.play(played.field(range.start).as_ref(), range.clone(), &mut *counter, |counter, record| {
                    counter.count(&record);
                    records.extend(keep.then_some(record));
                })?;
                counter.end_block();
                on_played(range.end - range.start);
                Ok((counter, records))
            },
        )
        .map(|part| part.map(|(counter, records)| (counter.tally, records)))
        .try_reduce(
            || (Tally::new(roster), Vec::new()),
            |(mut tally, mut records), (later, later_records)| {
                tally.merge(&later);
                records.extend(later_records);
                Ok((tally, records))
            },
        )
}
