//! How far each source of error could move a score, and what all of them together leave of the verdict.

use fuego_batch::Rate;
use fuego_batch::stats::Estimate;
use fuego_core::battle::Party;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Dice,
    Players,
    Spacing,
    Rulings,
    All,
}

impl Source {
    pub fn name(self) -> &'static str {
        ["dice", "players", "spacing", "rulings", "all"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    pub source: Source,
    pub party: Party,
    pub score: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fair,
    Depends,
    Unbalanced,
}

/// Doubts that have nothing to do with each other add up as their squares do.
fn together(reaches: impl IntoIterator<Item = [f64; 2]>) -> [f64; 2] {
    reaches.into_iter().fold([0.0; 2], |sum, reach| [sum[0].hypot(reach[0]), sum[1].hypot(reach[1])])
}

/// Each doubt is one thing that could be otherwise, with the shift in score that each of its alternatives makes.
pub(super) fn budget(rate: &Rate, doubts: &[(Source, Vec<f64>)]) -> Vec<Allowance> {
    let Estimate { value, low, high } = rate.score;
    let reach = |shifts: &[f64]| [-1.0, 1.0].map(|way| shifts.iter().map(|shift| way * shift).fold(0.0, f64::max));
    let of = |source| together(doubts.iter().filter(|(each, _)| *each == source).map(|(_, shifts)| reach(shifts)));
    let mut reaches = vec![(Source::Dice, [value - low, high - value])];
    reaches.extend([Source::Players, Source::Spacing, Source::Rulings].map(|source| (source, of(source))));
    reaches.push((Source::All, together(reaches.iter().map(|&(_, reach)| reach))));
    let score = |[down, up]: [f64; 2]| Estimate { value, low: (value - down).max(0.0), high: (value + up).min(1.0) };
    reaches.into_iter().map(|(source, reach)| Allowance { source, party: rate.party, score: score(reach) }).collect()
}

pub(super) fn verdict(score: Estimate, target: f64, margin: f64) -> Verdict {
    match [score.low - target, score.high - target] {
        [low, high] if -margin <= low && high <= margin => Verdict::Fair,
        [low, high] if high < -margin || margin < low => Verdict::Unbalanced,
        _ => Verdict::Depends,
    }
}

#[cfg(test)]
mod tests {
    use fuego_batch::{Group, Results};

    use super::*;

    #[test]
    fn alternatives_give_their_farthest_and_separate_doubts_add_as_squares() {
        let score = Estimate { value: 0.7, low: 0.7, high: 0.7 };
        let (party, results, undecided) = (Party::Ambusher, Results::default(), fuego_batch::Verdict::Undecided);
        let rate = Rate { group: Group::Role, party, results, win_rate: score, score, target: 0.5, verdict: undecided };
        let doubts = [
            (Source::Players, vec![-0.12, -0.05, 0.01]),
            (Source::Rulings, vec![-0.03]),
            (Source::Rulings, vec![-0.04]),
        ];
        let budget = budget(&rate, &doubts);
        let ends = Vec::from_iter(
            budget.iter().map(|each| [each.score.low, each.score.high].map(|end| (100.0 * end).round())),
        );
        assert_eq!(ends, [[70.0, 70.0], [58.0, 71.0], [70.0, 70.0], [65.0, 70.0], [57.0, 71.0]]);
        let verdicts =
            [(0.5, 0.05), (0.55, 0.05), (0.65, 0.1)].map(|(target, margin)| verdict(budget[4].score, target, margin));
        assert_eq!(verdicts, [Verdict::Unbalanced, Verdict::Depends, Verdict::Fair]);
    }
}
