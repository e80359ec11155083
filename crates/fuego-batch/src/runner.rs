//! Plays a run, wave by wave, until it is long enough.

use std::cell::LazyCell;
use std::ops::Range;

use crate::chart::Chart;
use crate::{BLOCK, Band, Fault, Match, Progress, Tally, Wave, win_rates};

/// The most records in a wave, which bounds the memory that they take.
const MOST_RECORDS: u64 = 512 * BLOCK;
/// The first checkpoint of a run that stops for precision.
pub(crate) const FIRST_LOOK: u64 = 64 * BLOCK;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Games(u64),
    /// Until every headline interval is within this fraction either way.
    Precision(f64),
}

/// Where the next games of a run come from.
pub enum Next {
    Play {
        until: u64,
    },
    /// They have been played before.
    Recalled(Box<Wave>),
    /// They are another shard's.
    Skip {
        until: u64,
    },
}

/// Follows a run as it goes. Given the same waves, a run asks for the same games in the same order.
pub trait Observer: Progress {
    type Error: From<Fault>;

    /// The run now expects to play this many games in all.
    fn expect(&self, _games: u64) {}

    /// How to come by the first of these games of the match with this number.
    fn next(&mut self, _variant: usize, games: Range<u64>) -> Result<Next, Self::Error> {
        Ok(Next::Play { until: games.end })
    }

    /// A wave has come in. `so_far` counts all the games of its match, this wave's too.
    fn keep(&mut self, _wave: &Wave, _so_far: &Tally) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Every variant has had the same games, and no difference in score is in doubt by more than this fraction either way.
    fn narrowed(&self, _margin: f64) {}

    /// Whether an error only means that the run was stopped, so that the games so far are good.
    fn is_stop(_error: &Self::Error) -> bool {
        false
    }
}

impl Observer for () {
    type Error = Fault;
}

/// If it is stopped, the tally is of the games up to there.
pub fn run<O: Observer>(played: &Match, length: Length, observer: &mut O) -> Result<Tally, O::Error> {
    play_to(played, length, false, observer)
}

/// The same for games that others will be compared with later, so that their luck is wanted too.
pub fn record<O: Observer>(played: &Match, games: u64, observer: &mut O) -> Result<Tally, O::Error> {
    play_to(played, Length::Games(games), true, observer)
}

fn play_to<O: Observer>(
    played: &Match,
    length: Length,
    weighs_luck: bool,
    observer: &mut O,
) -> Result<Tally, O::Error> {
    let mut tally = Tally::new(played.contest.roster());
    let mut goal = if let Length::Games(games) = length { games } else { FIRST_LOOK };
    observer.expect(goal);
    loop {
        match extend(played, 0, &mut tally, goal, weighs_luck, observer) {
            Err(error) if O::is_stop(&error) && tally.games > 0 => return Ok(tally),
            extended => extended?,
        }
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
    weighs_luck: bool,
    observer: &mut O,
) -> Result<(), O::Error> {
    let chart = LazyCell::new(|| Chart::new(played.contest));
    while tally.games < goal {
        let most = if observer.wants_records() { tally.games + MOST_RECORDS } else { goal };
        let wave = match observer.next(variant, tally.games..goal)? {
            Next::Play { until } => {
                Wave::play(played, chart.as_ref(), variant, tally.games..until.min(most), weighs_luck, observer)?
            }
            Next::Recalled(wave) => *wave,
            Next::Skip { until } => {
                tally.games = until;
                continue;
            }
        };
        tally.merge(&wave.tally);
        observer.keep(&wave, tally)?;
    }
    Ok(())
}
