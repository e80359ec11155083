//! Takes the luck of the dice off a score. Luck is what each roll gave beyond its due, by the players' evaluation. It is
//! nothing on average, so any multiple of it can be taken off: that narrows an interval, and biases nothing.

use fuego_core::Side;
use fuego_core::battle::Party;

use crate::series::stretch_of;
use crate::{Figure, Measure, Series};

/// A win, in the whole numbers that luck is counted in.
const WIN: f64 = 4096.0;
/// The greatest multiple of its luck that is taken off a score.
const MOST_TAKEN: f64 = 1.5;

impl Series {
    /// `luck` is the first side's, as a share of a win.
    pub(crate) fn add_luck(&mut self, game: u64, luck: f32, ambusher: Option<Side>) {
        let luck = (f64::from(luck) * WIN).round() as i64;
        self.add_luck_of(stretch_of(game), [luck, ambusher.map_or(0, |side| [luck, -luck][side])]);
    }

    pub(crate) fn add_luck_of(&mut self, stretch: usize, [first, ambusher]: [i64; 2]) {
        self.luck.resize(self.luck.len().max(stretch + 1), [0; 2]);
        self.luck[stretch] = [self.luck[stretch][0] + first, self.luck[stretch][1] + ambusher];
    }

    pub fn has_luck(&self) -> bool {
        !self.luck.is_empty() && self.luck.len() == self.stretches.len()
    }

    /// A party's score times one factor, plus its luck times another. Each stretch can have its own factors.
    fn mixed(&self, party: Party, factors: &dyn Fn(usize) -> [f64; 2]) -> Figure {
        let stretch = |stretch: usize| {
            let [first, ambusher] = self.luck[stretch];
            let luck = match party {
                Party::Side(side) => [first, -first][side],
                Party::Ambusher => ambusher,
                Party::Ambushed => -ambusher,
            };
            let ((score, games), [of_score, of_luck]) =
                (self.stretches[stretch].ratio(Measure::score(party)), factors(stretch));
            (of_score * score + of_luck * luck as f64 / WIN, games)
        };
        Figure::ratio(&Vec::from_iter((0..self.stretches.len()).map(stretch)), true)
    }
}

/// A party's score, less that in a base if there is one, with the luck taken off. There is none unless luck was weighed, in
/// enough games.
///
/// The best multiple for the even stretches is learnt from the odd ones, and the other way round, so that no game has a say
/// in its own.
pub fn without_luck(party: Party, series: &Series, base: Option<&Series>) -> Option<Figure> {
    if !series.is_long_enough() || !base.into_iter().chain([series]).all(Series::has_luck) {
        return None;
    }
    let mixed = |factors: &dyn Fn(usize) -> [f64; 2]| {
        base.iter().fold(series.mixed(party, factors), |own, base| own.minus(&base.mixed(party, factors)))
    };
    let (score, luck) = (mixed(&|_| [1.0, 0.0]), mixed(&|_| [0.0, 1.0]));
    let taken = [0, 1].map(|half| score.share_of(&luck, |stretch| stretch % 2 != half).clamp(0.0, MOST_TAKEN));
    Some(mixed(&|stretch| [1.0, -taken[stretch % 2]]))
}

#[cfg(test)]
mod tests {
    use fuego_table::{Purpose, Stream};

    use super::*;
    use crate::{BLOCK, Totals};

    const FIRST: Party = Party::Side(Side::First);

    /// In each game one roll makes the chance of a win 10% or 90%. The evaluation puts that roll's worth at `swing`.
    fn series(seed: u64, swing: f32) -> Series {
        let (mut dice, mut series) = (Stream::new(seed, 0, Purpose::Dice), Series::default());
        for game in 0..40 * BLOCK {
            let is_lucky = dice.below(2) == 0;
            let wins = dice.fraction() < if is_lucky { 0.9 } else { 0.1 };
            series.add(
                game / BLOCK,
                &Totals { counts: [1, 1, 2 * u64::from(wins), 0, 0, 0, 0, 0, 0, 0, 0], checksum: 0 },
            );
            series.add_luck(game, if is_lucky { swing } else { -swing }, None);
        }
        series
    }

    #[test]
    fn taking_luck_off_narrows_an_interval_that_still_holds_the_truth_though_the_evaluation_is_too_sure() {
        let found =
            Vec::from_iter((0..400).map(|seed| without_luck(FIRST, &series(seed, 0.8), None).unwrap().interval(0.05)));
        let covered = found.iter().filter(|each| each.low <= 0.5 && 0.5 <= each.high).count();
        let [mean, margin] =
            [0, 1].map(|part| found.iter().map(|each| [each.value, each.margin()][part]).sum::<f64>() / 400.0);
        // What is left has a variance of 0.09 a game, where a plain count has 0.25 and a margin of 0.04.
        assert!((370..=390).contains(&covered) && (mean - 0.5).abs() < 0.002, "{covered} {mean}");
        assert!((0.023..0.026).contains(&margin), "{margin}");
    }

    #[test]
    fn luck_that_points_the_wrong_way_or_was_not_weighed_in_the_base_is_left_alone() {
        let misled = series(1, -0.4);
        assert_eq!(without_luck(FIRST, &misled, None).unwrap().value, misled.mean(Measure::score(FIRST)).value);
        let unweighed = Series { luck: Vec::new(), ..series(2, 0.4) };
        assert!(without_luck(FIRST, &series(1, 0.4), Some(&unweighed)).is_none());
    }
}
