//! Tests the cases of a suite against their baselines, with only as many games as each verdict needs.

use fuego_core::battle::Party;

use crate::runner::{FIRST_LOOK, extend};
use crate::series::whole_stretches;
use crate::stats::RISK;
use crate::{Difference, Match, Measure, Observer, Pair, Series, Shift, Tally, Test, Tolerances};

pub struct Case<'a> {
    pub played: Match<'a>,
    pub baseline: Option<&'a Series>,
    /// A change is being tested, so that games which repeat the baseline's never triggered it.
    pub is_tweaked: bool,
    pub tolerances: Tolerances,
    /// A band that this party's score must lie in.
    pub expect: Option<(Party, [f64; 2])>,
    pub most_games: u64,
}

pub struct Finding {
    pub tally: Tally,
    pub differences: Vec<Difference>,
    pub expected: Option<Test>,
    /// The looks that its risk was shared among.
    looks: f64,
}

impl Finding {
    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.differences.iter().filter(|each| !each.measure.is_echo()).map(|each| &each.test).chain(&self.expected)
    }

    /// The worst of its verdicts.
    pub fn verdict(&self) -> Shift {
        let worst = [Shift::Changed, Shift::Undecided, Shift::NotTriggered];
        worst.into_iter().find(|&verdict| self.tests().any(|test| test.verdict == verdict)).unwrap_or(Shift::Same)
    }
}

impl Case<'_> {
    fn measures(&self) -> Vec<Measure> {
        self.baseline.map_or(Vec::new(), |_| Measure::all([self.played.contest; 2]))
    }

    /// The games at which it looks, which are fixed in advance.
    fn looks(&self) -> Vec<u64> {
        let last = match self.baseline.map(Series::games) {
            None => self.most_games,
            // Whole stretches, so that the games pair off.
            Some(recorded) if recorded > self.most_games => recorded.min(whole_stretches(self.most_games)),
            Some(recorded) => recorded,
        };
        let doubling = std::iter::successors(Some(FIRST_LOOK), |games| Some(2 * games));
        doubling.take_while(|&games| games < last).chain([last]).collect()
    }

    /// Stops once every test is inside its band, or one is outside even after the harshest correction.
    fn examine<O: Observer>(
        &self,
        number: usize,
        tests: usize,
        before: u64,
        observer: &mut O,
    ) -> Result<Finding, O::Error> {
        let looks = self.looks();
        let (tally, risk) = (Tally::new(self.played.contest.roster()), RISK / looks.len() as f64);
        let mut finding = Finding { tally, differences: Vec::new(), expected: None, looks: looks.len() as f64 };
        for goal in looks {
            observer.expect(before + goal);
            extend(
                &self.played,
                number,
                &mut finding.tally,
                goal,
                self.baseline.is_some_and(Series::has_luck),
                observer,
            )?;
            let series = &finding.tally.series;
            if let Some(base) = self.baseline.map(|baseline| baseline.beside(series)) {
                let pair = Pair { base: &base, variant: series, is_copy: !self.is_tweaked };
                finding.differences = self
                    .measures()
                    .into_iter()
                    .map(|measure| pair.difference(measure, &self.tolerances, risk))
                    .collect();
            }
            finding.expected = self.expect.map(|(party, band)| {
                Test::new(
                    &series.mean(Measure::score(party)),
                    band,
                    [0.0, 1.0],
                    series.unfinished(),
                    series.is_long_enough(),
                    risk,
                )
            });
            let fails = finding.tests().any(|test| test.doubt * (tests as f64) < risk);
            if fails || matches!(finding.verdict(), Shift::Same | Shift::NotTriggered) {
                break;
            }
        }
        Ok(finding)
    }
}

/// Holm's bar: the chances below it can all be called outside their bands, with one risk among them.
fn holm(mut doubts: Vec<f64>) -> f64 {
    doubts.sort_by(f64::total_cmp);
    let mut bars = doubts.iter().enumerate().map(|(rank, &doubt)| (doubt, RISK / (doubts.len() - rank) as f64));
    bars.find(|(doubt, bar)| doubt >= bar).map_or(RISK, |(_, bar)| bar)
}

pub fn check<O: Observer>(cases: &[Case], observer: &mut O) -> Result<Vec<Finding>, O::Error> {
    let count = |case: &Case| {
        case.measures().iter().filter(|each| !each.is_echo()).count() + usize::from(case.expect.is_some())
    };
    let (tests, mut findings, mut played) = (cases.iter().map(count).sum(), Vec::new(), 0);
    for (number, case) in cases.iter().enumerate() {
        let later: u64 = cases[number + 1..].iter().map(|case| case.looks()[0]).sum();
        let finding = case.examine(number, tests, played + later, observer)?;
        played += finding.tally.games;
        findings.push(finding);
    }
    let bar =
        holm(findings.iter().flat_map(|finding| finding.tests().map(|test| test.doubt * finding.looks)).collect());
    for Finding { differences, expected, looks, .. } in &mut findings {
        for test in differences.iter_mut().map(|each| &mut each.test).chain(expected) {
            if test.verdict == Shift::Changed && test.doubt * *looks >= bar {
                test.verdict = Shift::Undecided;
            }
        }
    }
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_relaxes_as_it_goes_and_stops_at_the_first_that_fails() {
        let passed = |doubts: [f64; 4]| doubts.into_iter().filter(|&doubt| doubt < holm(doubts.to_vec())).count();
        assert_eq!(passed([0.01, 0.016, 0.024, 0.04]), 4);
        assert_eq!(passed([0.01, 0.02, 0.021, 0.04]), 1);
        assert_eq!(passed([0.013, 0.014, 0.015, 0.016]), 0);
    }
}
