//! Plays the same games in a base and in each of its variants.

use crate::runner::{extend, forecast, next_look};
use crate::stats::RISK;
use crate::{BLOCK, Length, Match, Measure, Metric, Observer, Pair, Tally};

const FIRST_ROUND: u64 = 16 * BLOCK;
/// Luck is taken off the differences, so they may be precise enough as soon as there are the blocks to tell.
const FIRST_LOOK: u64 = 32 * BLOCK;
/// The variants after this many keep only a few sample games, since a sweep may have thousands.
const FULLY_SAMPLED: usize = 100;

/// A tally for each match, of which the first is the base. A precision is that of every difference in score.
pub fn compare<O: Observer>(matches: &[Match], length: Length, observer: &mut O) -> Result<Vec<Tally>, O::Error> {
    let mut tallies: Vec<Tally> = matches.iter().map(|played| Tally::new(played.contest.roster())).collect();
    // The variants go forward in rounds, so that a run that is stopped has the same games of each.
    let (variants, mut goal) =
        (matches.len() as u64, if let Length::Games(games) = length { games.min(FIRST_ROUND) } else { FIRST_LOOK });
    observer.expect(variants.saturating_mul(if let Length::Games(games) = length { games } else { goal }));
    loop {
        let mut longer = tallies.clone();
        match longer
            .iter_mut()
            .enumerate()
            .try_for_each(|(variant, tally)| extend(&matches[variant], variant, tally, goal, true, observer))
        {
            Err(error) if O::is_stop(&error) && tallies[0].games > 0 => return Ok(tallies),
            extended => tallies = extended.map(|()| longer)?,
        }
        tallies.iter_mut().skip(FULLY_SAMPLED).for_each(|tally| {
            tally.samples.truncate(2 * BLOCK as usize);
            tally.samples.shrink_to_fit();
        });
        let margins = |(played, tally): (&Match, &Tally)| {
            let pair = Pair { base: &tallies[0].series, variant: &tally.series, is_copy: false };
            let scored = [&tallies[0], tally].iter().all(|tally| !tally.series.is_futile());
            let scores = Measure::all([matches[0].contest, played.contest]).into_iter();
            let scores = scores.filter(|measure| scored && measure.metric == Metric::Score);
            scores.map(|measure| pair.gap(measure).interval(RISK).margin()).fold(0.0, f64::max)
        };
        let widest = matches.iter().zip(&tallies).skip(1).map(margins).fold(0.0, f64::max);
        observer.narrowed(widest);
        let precision = match length {
            Length::Precision(precision) => precision,
            Length::Games(games) if goal == games => return Ok(tallies),
            Length::Games(games) => {
                goal = games.min(2 * goal);
                continue;
            }
        };
        if widest <= precision {
            return Ok(tallies);
        }
        observer.expect(variants.saturating_mul(forecast(goal, widest / precision)));
        goal = next_look(goal);
    }
}
