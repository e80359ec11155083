//! Plays the same games in a base and in each of its variants.

use crate::runner::{FIRST_LOOK, extend, forecast, next_look};
use crate::stats::RISK;
use crate::{Length, Match, Measure, Metric, Observer, Pair, Tally};

/// A tally for each match, of which the first is the base. A precision is that of every difference in score.
pub fn compare<O: Observer>(matches: &[Match], length: Length, observer: &mut O) -> Result<Vec<Tally>, O::Error> {
    let mut tallies: Vec<Tally> = matches.iter().map(|played| Tally::new(played.contest.roster())).collect();
    let (variants, mut goal) =
        (matches.len() as u64, if let Length::Games(games) = length { games } else { FIRST_LOOK });
    observer.expect(variants * goal);
    loop {
        for (variant, tally) in tallies.iter_mut().enumerate() {
            extend(&matches[variant], variant, tally, goal, observer)?;
        }
        let Length::Precision(precision) = length else { return Ok(tallies) };
        let margins = |(played, tally): (&Match, &Tally)| {
            let pair = Pair { base: &tallies[0].series, variant: &tally.series, is_copy: false };
            let scored = [&tallies[0], tally].iter().all(|tally| !tally.series.is_futile());
            let scores = Measure::all([matches[0].contest, played.contest]).into_iter();
            let scores = scores.filter(|measure| scored && measure.metric == Metric::Score);
            scores.map(|measure| pair.gap(measure).interval(RISK).margin()).fold(0.0, f64::max)
        };
        let widest = matches.iter().zip(&tallies).skip(1).map(margins).fold(0.0, f64::max);
        if widest <= precision {
            return Ok(tallies);
        }
        observer.expect(variants.saturating_mul(forecast(goal, widest / precision)));
        goal = next_look(goal);
    }
}
