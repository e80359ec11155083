//! Finds the candidates whose scores are nearest a target, and spends few games on the rest.

use crate::runner::extend;
use crate::stats::ENOUGH_BLOCKS;
use crate::{BLOCK, Band, Length, Match, Measure, Observer, Tally};

/// A candidate is dropped on intervals wider than 95%, because there are many chances to drop the best.
const RISK_OF_DROPPING: f64 = 0.005;

pub struct Candidate {
    pub tally: Tally,
    /// The score less the target.
    pub miss: f64,
    /// It was still in the running at the end.
    pub is_close: bool,
}

/// Doubles the games of the close candidates until one is left or they reach the length. With
/// `keep_fair`, a candidate also stays in for as long as it may be inside the band.
pub fn race<O: Observer>(
    matches: &[Match],
    band: &Band,
    length: Length,
    keep_fair: bool,
    observer: &mut O,
) -> Result<Vec<Candidate>, O::Error> {
    let entrant = |played: &Match| Candidate { tally: Tally::new(played.contest.roster()), miss: 0.0, is_close: true };
    let mut candidates: Vec<Candidate> = matches.iter().map(entrant).collect();
    let (most, precision) = match length {
        Length::Games(games) => (games, 0.0),
        Length::Precision(precision) => (u64::MAX, precision),
    };
    let mut goal = most.min(ENOUGH_BLOCKS.next_power_of_two() * BLOCK);
    loop {
        observer.expect(candidates.iter().map(|each| if each.is_close { goal } else { each.tally.games }).sum());
        let mut running = Vec::new();
        for (variant, candidate) in candidates.iter_mut().enumerate().filter(|(_, candidate)| candidate.is_close) {
            extend(&matches[variant], variant, &mut candidate.tally, goal, false, observer)?;
            if candidate.tally.series.is_futile() {
                (candidate.miss, candidate.is_close) = (f64::INFINITY, false);
                continue;
            }
            let score = candidate.tally.series.mean(Measure::score(band.party));
            candidate.miss = score.value - band.target;
            running.push((
                candidate,
                score.interval(RISK_OF_DROPPING).margin(),
                score.interval(crate::stats::RISK).margin(),
            ));
        }
        let surely_within =
            running.iter().map(|(candidate, doubt, _)| candidate.miss.abs() + doubt).fold(1.0, f64::min);
        let bar = if keep_fair { surely_within.max(band.margin) } else { surely_within };
        running.iter_mut().for_each(|(candidate, doubt, _)| candidate.is_close = candidate.miss.abs() - *doubt <= bar);
        running.retain(|(candidate, ..)| candidate.is_close);
        let hopeless =
            keep_fair && running.iter().all(|(candidate, doubt, _)| candidate.miss.abs() - doubt > band.margin);
        if running.len() <= 1 || hopeless || goal == most || running.iter().all(|&(_, _, margin)| margin <= precision) {
            return Ok(candidates);
        }
        goal = most.min(2 * goal);
    }
}
