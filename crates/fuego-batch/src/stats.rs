//! 95% intervals.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The fewest blocks whose totals are trusted to give a variance.
pub(crate) const ENOUGH_BLOCKS: u64 = 30;
/// The chance that an interval misses the truth.
pub const RISK: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// How far the interval reaches on its longer side.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Whether a difference is surely there.
    pub fn leaves_out_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The same figure in smaller units, such as points.
    pub fn times(&self, scale: f64) -> Self {
        Self { value: scale * self.value, low: scale * self.low, high: scale * self.high }
    }

    /// The same figure for the other side.
    pub fn complement(&self) -> Self {
        Self { value: 1.0 - self.value, low: 1.0 - self.high, high: 1.0 - self.low }
    }
}

/// Wilson's interval for a share of independent trials.
pub fn wilson(share: f64, trials: u64) -> Estimate {
    if trials == 0 {
        return Estimate { value: share, low: 0.0, high: 1.0 };
    }
    wilson_by(Normal::standard().inverse_cdf(0.975), share, trials as f64)
}

/// The same with any quantile `z`, for a number of trials that need not be whole.
fn wilson_by(z: f64, share: f64, n: f64) -> Estimate {
    let centre = share + z * z / (2.0 * n);
    let reach = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + z * z / n;
    Estimate {
        value: share,
        low: ((centre - reach) / scale).clamp(0.0, share),
        high: ((centre + reach) / scale).clamp(share, 1.0),
    }
}

/// Sums over blocks of a count `x` out of `n` games, which give the variance of their ratio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockSums {
    blocks: u64,
    x: u64,
    n: u64,
    xx: u64,
    xn: u64,
    nn: u64,
}

impl BlockSums {
    pub fn of_block(x: u64, n: u64) -> Self {
        Self { blocks: u64::from(n > 0), x, n, xx: x * x, xn: x * n, nn: n * n }
    }

    pub fn merge(&mut self, other: &Self) {
        self.blocks += other.blocks;
        self.x += other.x;
        self.n += other.n;
        self.xx += other.xx;
        self.xn += other.xn;
        self.nn += other.nn;
    }

    fn share(&self, per_game: u64) -> f64 {
        self.x as f64 / (per_game * self.n).max(1) as f64
    }

    pub(crate) fn blocks(&self) -> u64 {
        self.blocks
    }

    /// The squared distances of the block totals from what their games would give on average.
    pub(crate) fn squares(&self) -> f64 {
        let ratio = self.share(1);
        self.xx as f64 - 2.0 * ratio * self.xn as f64 + ratio * ratio * self.nn as f64
    }

    /// Wilson's interval, for games that are all independent.
    pub fn by_games(&self) -> Estimate {
        wilson(self.share(1), self.n)
    }

    /// Wilson's interval for a count of up to `per_game` in each game, on the effective number of trials: that of
    /// independent games which would vary as much as the block totals do.
    ///
    /// With few blocks, or very few games on one side of the result, their spread says little. A block that shares
    /// a table then counts as a single trial.
    pub fn by_blocks(&self, per_game: u64, shared_tables: bool) -> Estimate {
        let (share, rarer) = (self.share(per_game), self.x.min(per_game * self.n - self.x));
        let (blocks, squares) = (self.blocks as f64, self.squares());
        if self.blocks < ENOUGH_BLOCKS || rarer < 10 * per_game || squares < 1e-6 {
            return wilson(share, if shared_tables { self.blocks } else { self.n });
        }
        let most = (per_game * self.n) as f64;
        // Upsets gather on a few rare tables, which a run may miss. So allow for one more, on which the sides are even.
        let unseen = if shared_tables { (most / blocks * (share - 0.5)).powi(2) } else { 0.0 };
        let error = ((squares + unseen) * blocks / (blocks - 1.0)).sqrt() / most;
        // Past this many degrees of freedom the quantile no longer moves in any digit that is shown.
        let freedom = (blocks - 1.0).min(10_000.0);
        let t = StudentsT::new(0.0, 1.0, freedom).expect("there are enough blocks").inverse_cdf(0.975);
        wilson_by(t, share, share * (1.0 - share) / (error * error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(totals: impl IntoIterator<Item = u64>) -> BlockSums {
        let mut sums = BlockSums::default();
        totals.into_iter().for_each(|total| sums.merge(&BlockSums::of_block(total, 16)));
        sums
    }

    #[test]
    fn wilson_matches_the_textbook() {
        let Estimate { low, high, .. } = wilson(0.5, 100);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
    }

    #[test]
    fn tables_that_decide_the_game_widen_the_interval() {
        // 40 tables, each won 16-0 or lost 0-16: they are worth 39 trials, and t is 2.0227.
        let lopsided = sums((0..40).map(|block| 16 * (block % 2)));
        assert!(
            (lopsided.by_blocks(1, true).margin() - 0.5 * 2.0227 / (39.0f64 + 2.0227 * 2.0227).sqrt()).abs() < 1e-4
        );
        assert!(lopsided.by_blocks(1, true).margin() > 3.9 * lopsided.by_games().margin());
    }

    #[test]
    fn intervals_hold_the_truth_in_lopsided_scenarios() {
        let mut dice = fuego_table::Stream::new(1, 0, fuego_table::Purpose::Table);
        for truth in [0.9, 0.97, 0.99] {
            // One table in five gives the weaker side three times its usual chance.
            let mut block = || {
                let upset = (1.0 - truth) * if dice.below(5) == 0 { 3.0 } else { 0.5 };
                (0..16).filter(|_| f64::from(dice.between(0.0, 1.0)) >= upset).count() as u64
            };
            let intervals = (0..2000).map(|_| sums((0..96).map(|_| block())).by_blocks(1, true));
            let covered = intervals.filter(|each| (each.low..=each.high).contains(&truth)).count();
            assert!(covered > 1880, "{truth}: {covered}");
        }
    }

    #[test]
    fn intervals_hold_the_truth_when_upsets_gather_on_rare_tables() {
        // Of 10,000 tables of a lopsided skirmish, how many gave 0, 1, 2... upsets in 16 games.
        let counts = [7504, 1909, 320, 73, 44, 40, 28, 26, 19, 6, 14, 6, 9, 0, 2];
        let tables = Vec::from_iter((0..).zip(counts).flat_map(|(upsets, count)| vec![16 - upsets; count]));
        let truth = sums(tables.clone()).share(1);
        let mut dice = fuego_table::Stream::new(1, 0, fuego_table::Purpose::Table);
        for blocks in [64, 128, 256] {
            let mut run = || sums((0..blocks).map(|_| tables[dice.below(10_000)])).by_blocks(1, true);
            let covered = (0..2000).map(|_| run()).filter(|each| (each.low..=each.high).contains(&truth)).count();
            assert!(covered > 1880, "{blocks}: {covered}");
        }
    }

    #[test]
    fn few_or_identical_blocks_never_give_false_certainty() {
        assert_eq!(sums([8; 50]).by_blocks(1, true), wilson(0.5, 50));
        assert_eq!(sums([16; 50]).by_blocks(1, false), wilson(1.0, 800));
        assert_eq!(sums([7, 9, 8]).by_blocks(1, true), wilson(0.5, 3));
    }
}
