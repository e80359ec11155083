//! The totals of a run, stretch by stretch, from which two variants' games are compared in pairs.
//!
//! The first stretches are single blocks, and later ones grow, so that a series stays small however long
//! the run. Their bounds never depend on its length, so a short run lines up with the start of a long one.

use fuego_core::battle::Party;
use fuego_core::{Ending, Outcome, Side};

use crate::figure::Figure;
use crate::stats::ENOUGH_BLOCKS;
use crate::{BLOCK, Measure, Metric, Results};

/// The fewest games that can give a verdict on a difference.
pub const ENOUGH_GAMES: u64 = ENOUGH_BLOCKS * BLOCK;

/// The stretches in each doubling of a run.
const PER_DOUBLING: u64 = 64;

/// A block's stretch has two to the power of this many blocks.
fn level_of(block: u64) -> u32 {
    (block / PER_DOUBLING).max(1).ilog2()
}

pub(crate) fn stretch_of(game: u64) -> usize {
    let block = game / BLOCK;
    (u64::from(level_of(block)) * PER_DOUBLING + (block >> level_of(block))) as usize
}

/// The games in the whole stretches that fit a number of games, or else in the first.
pub(crate) fn whole_stretches(games: u64) -> u64 {
    let blocks = (games / BLOCK).max(1);
    (blocks >> level_of(blocks) << level_of(blocks)) * BLOCK
}

/// The sums over the games of one stretch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Totals {
    /// In the order of [`Self::NAMES`].
    pub counts: [u64; 11],
    pub checksum: u64,
}

impl Totals {
    /// Half points are two for a win and one for a draw.
    pub const NAMES: [&str; 11] = [
        "games",
        "finished",
        "first_half_points",
        "ambusher_half_points",
        "draws",
        "time_outs",
        "initiatives",
        "first_losses",
        "second_losses",
        "ambusher_losses",
        "losses_to_fire",
    ];

    #[inline(always)]
    pub(crate) fn of_game(outcome: &Outcome, ambusher: Option<Side>, melee_losses: u16) -> Self {
        let finished = outcome.ending != Ending::Unfinished;
        let half_points = |side| outcome.winner.map_or(u64::from(finished), |winner| 2 * u64::from(winner == side));
        let counts = [
            1,
            finished.into(),
            half_points(Side::First),
            ambusher.map_or(0, half_points),
            (finished && outcome.winner.is_none()).into(),
            (outcome.ending == Ending::TimeOut).into(),
            outcome.initiatives.into(),
            outcome.losses[0].into(),
            outcome.losses[1].into(),
            ambusher.map_or(0, |side| outcome.losses[side].into()),
            (outcome.losses[0] + outcome.losses[1] - melee_losses).into(),
        ];
        Self { counts, checksum: 0 }
    }

    #[inline]
    pub(crate) fn with_initiatives(mut self, initiatives: u64) -> Self {
        self.counts[6] = initiatives;
        self
    }

    /// As the first side sees them.
    #[inline]
    pub(crate) fn results(&self) -> Results {
        let [games, finished, half_points, _, draws, ..] = self.counts;
        let wins = (half_points - draws) / 2;
        Results { wins, draws, losses: finished - wins - draws, unfinished: games - finished }
    }

    #[inline]
    pub fn games(&self) -> u64 {
        self.counts[0]
    }

    #[inline(always)]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, count)| *sum += count);
        self.checksum = self.checksum.wrapping_add(other.checksum);
    }

    /// The sum of a measure, and the games that it is over.
    pub(crate) fn ratio(&self, Measure { metric, party }: Measure) -> (f64, f64) {
        let [
            games,
            finished,
            first,
            ambusher,
            draws,
            time_outs,
            initiatives,
            first_lost,
            second_lost,
            ambusher_lost,
            shot,
        ] = self.counts.map(|count| count as f64);
        let by_party = |[first, second, ambusher, ambushed]: [f64; 4]| match party {
            None | Some(Party::Side(Side::First)) => first,
            Some(Party::Side(Side::Second)) => second,
            Some(Party::Ambusher) => ambusher,
            Some(Party::Ambushed) => ambushed,
        };
        match metric {
            Metric::Score => {
                (by_party([first, 2.0 * finished - first, ambusher, 2.0 * finished - ambusher]) / 2.0, finished)
            }
            Metric::Draws => (draws, finished),
            Metric::TimeOuts => (time_outs, finished),
            Metric::Length => (initiatives, games),
            Metric::Losses if party.is_none() => (shot, games),
            Metric::Losses => {
                (by_party([first_lost, second_lost, ambusher_lost, first_lost + second_lost - ambusher_lost]), games)
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Series {
    pub stretches: Vec<Totals>,
    /// For each stretch, what the dice gave the first side and the ambusher beyond their due, in small parts of a win. It is empty
    /// if that was not weighed.
    #[serde(skip)]
    pub luck: Vec<[i64; 2]>,
}

impl Series {
    fn reach(&mut self, stretches: usize) {
        self.stretches.resize(self.stretches.len().max(stretches), Totals::default());
    }

    pub(crate) fn add(&mut self, block: u64, totals: &Totals) {
        let stretch = stretch_of(block * BLOCK);
        self.reach(stretch + 1);
        self.stretches[stretch].merge(totals);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.reach(other.stretches.len());
        self.stretches.iter_mut().zip(&other.stretches).for_each(|(totals, other)| totals.merge(other));
        other.luck.iter().enumerate().for_each(|(stretch, &luck)| self.add_luck_of(stretch, luck));
    }

    /// Whether every game went the same way in both.
    pub fn repeats(&self, other: &Self) -> bool {
        self.stretches == other.stretches
    }

    pub fn games(&self) -> u64 {
        self.stretches.iter().map(Totals::games).sum()
    }

    /// Whether it has the blocks that a verdict needs.
    pub fn is_long_enough(&self) -> bool {
        self.stretches.len() as u64 >= ENOUGH_BLOCKS
    }

    /// The share of games that hit the cap, and so could have gone any way.
    pub fn unfinished(&self) -> f64 {
        1.0 - self.stretches.iter().map(|totals| totals.counts[1]).sum::<u64>() as f64 / self.games().max(1) as f64
    }

    /// So many games hit the cap that no more of them could give a verdict.
    pub fn is_futile(&self) -> bool {
        self.unfinished() > 0.5
    }

    /// Whether it has the stretches that a run of its length would have.
    pub fn is_whole(&self) -> bool {
        let mut next = 0u64;
        let fits = |(index, totals): (usize, &Totals)| {
            let first = next;
            next = next.saturating_add(totals.counts[0]);
            next > first && stretch_of(first) == index && stretch_of(next - 1) == index
        };
        !self.stretches.is_empty() && self.stretches.iter().enumerate().all(fits)
    }

    /// The stretches that a shorter series also has.
    pub fn beside(&self, shorter: &Self) -> Self {
        let mut start = self.clone();
        start.stretches.truncate(shorter.stretches.len());
        start.luck.truncate(shorter.stretches.len());
        start
    }

    pub fn mean(&self, measure: Measure) -> Figure {
        Figure::ratio(
            &Vec::from_iter(self.stretches.iter().map(|totals| totals.ratio(measure))),
            measure.metric.is_rate(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_follow_one_another_and_stay_few() {
        let stretches: Vec<usize> = (0..5000).map(|block| stretch_of(block * BLOCK)).collect();
        assert!(stretches.windows(2).all(|pair| pair[1] - pair[0] <= 1));
        assert_eq!([stretches[127], stretches[128], stretches[129], stretches[256]], [127, 128, 128, 192]);
        assert!(stretch_of(1_000_000_000_000) < 2000);
    }

    #[test]
    fn a_run_of_whole_stretches_ends_where_one_does() {
        assert_eq!([1, 100, 2048, 10_000].map(whole_stretches), [16, 96, 2048, 9984]);
        for games in (1..100_000).step_by(7).map(whole_stretches) {
            assert_eq!(stretch_of(games), stretch_of(games - 1) + 1);
        }
    }
}
