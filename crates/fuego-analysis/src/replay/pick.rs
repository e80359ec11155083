//! Picks the games of a run that are worth watching.

use std::collections::BTreeMap;

use fuego_batch::{Fault, Sample};
use fuego_core::Ending;
use fuego_core::battle::Party;

use super::sample::SampleGame;
use crate::summary::Run;
use crate::words::percent;

fn margin(sample: &Sample) -> i32 {
    (sample.outcome.points[0] - sample.outcome.points[1]).abs()
}

/// The game whose length, losses and margin rank nearest the middle.
fn most_ordinary<'s>(samples: &[&'s Sample]) -> Option<&'s Sample> {
    let measures = |sample: &Sample| {
        [sample.outcome.initiatives.into(), sample.outcome.losses.iter().sum::<u16>().into(), i64::from(margin(sample))]
    };
    let sorted = [0, 1, 2].map(|measure| {
        let mut values = Vec::from_iter(samples.iter().map(|sample| measures(sample)[measure]));
        values.sort_unstable();
        values
    });
    let from_middle = |(values, own): (&Vec<i64>, i64)| {
        let (below, not_above) =
            (values.partition_point(|&each| each < own), values.partition_point(|&each| each <= own));
        below.abs_diff(values.len() - not_above)
    };
    samples.iter().copied().min_by_key(|sample| sorted.iter().zip(measures(sample)).map(from_middle).sum::<usize>())
}

/// A typical game, a close one and an upset, from among the first, so far as there are such.
pub(crate) fn pick_samples(Run { pairing, tally, summary }: &Run) -> Result<Vec<SampleGame>, Fault> {
    let Some(underdog) = summary.headlines().min_by(|a, b| a.score.value.total_cmp(&b.score.value)) else {
        return Ok(Vec::new());
    };
    let side_of = |party: Party, sample: &Sample| party.side(sample.ambusher.unwrap_or_default());
    let is_upset = |sample: &&Sample| sample.outcome.winner == Some(side_of(underdog.party, sample));
    let finished = Vec::from_iter(tally.samples.iter().filter(|sample| sample.outcome.ending != Ending::Unfinished));
    let kind = |sample: &Sample| (is_upset(&sample), sample.outcome.winner.is_some(), sample.outcome.ending);
    let expected = Vec::from_iter(finished.iter().copied().filter(|sample| !is_upset(sample)));
    let mut counts = BTreeMap::new();
    expected.iter().for_each(|sample| *counts.entry(kind(sample)).or_insert(0) += 1);
    let commonest = expected.iter().map(|sample| kind(sample)).max_by_key(|each| counts[each]);
    let typical =
        most_ordinary(&Vec::from_iter(expected.iter().copied().filter(|sample| Some(kind(sample)) == commonest)));
    let upset = most_ordinary(&Vec::from_iter(finished.iter().copied().filter(is_upset)));
    // Where no points are scored, losses tell how near it was.
    let nearness = |sample: &&Sample| {
        let [first, second] = sample.outcome.losses;
        (margin(sample), first.abs_diff(second), std::cmp::Reverse(first + second))
    };
    let close =
        finished.iter().copied().filter(|&sample| ![typical, upset].contains(&Some(sample))).min_by_key(nearness);
    let underdog = format!("{}, whose score is {}", summary.name(underdog.party), percent(underdog.score.value, 0));
    let picks = [
        (
            typical,
            "A typical game",
            "It has the favourite's commonest result, and a middling length and cost.".to_owned(),
        ),
        (close, "A close game", "It is the hardest fought of those that ended nearest to level.".to_owned()),
        (upset, "An upset", format!("It is a win for {underdog}.")),
    ];
    let mut games = Vec::new();
    for (sample, heading, caption) in picks {
        let Some(sample) = sample else { continue };
        games.push(SampleGame::new(&pairing.contest, &pairing.as_match().replay(sample.game)?, heading, caption));
    }
    Ok(games)
}
