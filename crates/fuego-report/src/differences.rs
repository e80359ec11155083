//! What a variant changed: as the `differences` table, on the terminal, and in a sentence.

use fuego_batch::{Difference, Measure, Metric, Shift, Test, Verdict};
use fuego_core::battle::Party;

use crate::{Builder, Run, text};

fn scale(measure: Measure) -> f64 {
    if measure.metric.is_rate() { 100.0 } else { 1.0 }
}

/// The figure in the base, and in the variant.
fn levels(difference: &Difference) -> [String; 2] {
    let (measure, estimate) = (difference.measure, difference.test.estimate);
    let level = |value: f64| match measure.metric.is_rate() {
        true => text::percent(value.max(0.0), text::places(&estimate).min(1)),
        false => format!("{:.1}", value.max(0.0)),
    };
    [difference.base, difference.base + estimate.value].map(level)
}

/// The rows to show: of two scores that add up to 100%, that of the judged party or else the first.
fn shown(differences: &[Difference], judged: Party) -> impl Iterator<Item = &Difference> {
    let is_role = |party: Option<Party>| !matches!(party, Some(Party::Side(_)));
    differences.iter().filter(move |Difference { measure, .. }| match measure.metric {
        Metric::Score if is_role(measure.party) == is_role(Some(judged)) => measure.party == Some(judged),
        _ => !measure.is_echo(),
    })
}

fn standing(run: &Run) -> &'static str {
    if run.verdict() == Verdict::Undecided { "too close to call" } else { run.verdict().name() }
}

/// Each of these is called on the variant's run.
impl Run<'_> {
    fn owner(&self, measure: Measure) -> &str {
        measure.party.map_or("all", |party| self.name(party))
    }

    pub fn differences<'r>(&self, differences: &'r [Difference]) -> Builder<'r, Difference> {
        self.sheet("differences", differences)
            .text("side", |row| self.owner(row.measure))
            .text("metric", |row| row.measure.metric.name())
            .fraction("difference", |row| row.test.estimate.value)
            .fraction("low", |row| row.test.estimate.low)
            .fraction("high", |row| row.test.estimate.high)
            .text("verdict", |row| row.test.verdict.name())
            .fraction("base", |row| row.base)
            .fraction("tolerance", |row| row.test.band[1])
            .whole("games", |_| self.tally.games)
            .text("cause", |row| if row.measure.is_losses_to_fire() { "fire" } else { "all" })
    }

    pub fn difference_table(&self, differences: &[Difference], judged: Party) -> String {
        let row = |difference: &Difference| {
            let (Difference { measure, test, .. }, [base, variant]) = (difference, levels(difference));
            let [metric, side, verdict] =
                [measure.name(), self.owner(*measure), test.verdict.name()].map(str::to_owned);
            [metric, side, base, variant, text::change(&test.estimate, scale(*measure)), verdict]
        };
        text::table(
            &["metric", "side", ">base", ">variant", ">difference (interval)", "verdict"],
            shown(differences, judged).map(row),
        )
    }

    /// The measures with a verdict, such as `losses of red from 5.1 to 2.0`.
    pub fn movements(&self, differences: &[Difference], judged: Party, verdict: Shift) -> Vec<String> {
        let movement = |difference: &Difference| {
            let ([base, variant], measure) = (levels(difference), difference.measure);
            let owner = measure.party.map_or(String::new(), |party| format!(" of {}", self.name(party)));
            format!("{}{owner} from {base} to {variant}", measure.name())
        };
        shown(differences, judged).filter(|difference| difference.test.verdict == verdict).map(movement).collect()
    }

    fn score_in_words(&self, difference: &Difference) -> String {
        let (Test { estimate, band, verdict, .. }, [base, variant]) = (difference.test, levels(difference));
        let (whose, points) = (self.owner(difference.measure), text::points(&estimate));
        let tolerance = format!("{}", (1000.0 * band[1]).round() / 10.0);
        let moves = format!(
            "{} the score of {whose} from {base} to {variant}: {points}",
            if estimate.value > 0.0 { "raises" } else { "lowers" }
        );
        match verdict {
            Shift::Changed => format!("It {moves}."),
            Shift::Same | Shift::NotTriggered => {
                format!("It moves the score of {whose} by under {tolerance} points, too little to matter: {points}.")
            }
            Shift::Undecided if estimate.low > 0.0 || estimate.high < 0.0 => {
                format!("It {moves}. That is real, but may be under the {tolerance} points that matter.")
            }
            Shift::Undecided => {
                format!("Its effect on the score of {whose} is {points}, which needs more games to tell from none.")
            }
        }
    }

    pub fn differences_in_words(&self, base: &Run, differences: &[Difference], judged: Party) -> String {
        match differences[0].test.verdict {
            Shift::NotTriggered => {
                return format!(
                    "{}: it never came into play, and every game went as before. Try it on a scenario that uses it.",
                    self.variant
                );
            }
            Shift::Same if base.tally.series == self.tally.series => {
                return format!("{}: this is the base over again, so every difference is exactly 0.", self.variant);
            }
            _ if !self.tally.series.is_long_enough() => {
                return format!("{}: a verdict needs at least 480 games.", self.variant);
            }
            _ => {}
        }
        let (scores, others): (Vec<Difference>, Vec<Difference>) =
            differences.iter().partition(|each| each.measure.metric == Metric::Score);
        let is_headline = |score: &&Difference| {
            score.measure.party == Some(judged) || self.headlines().any(|rate| Some(rate.party) == score.measure.party)
        };
        let mut lines =
            Vec::from_iter(shown(&scores, judged).filter(is_headline).map(|score| self.score_in_words(score)));
        if self.tally.series.unfinished() + base.tally.series.unfinished() > differences[0].test.band[1] {
            lines = vec!["Too many games are unfinished to say what it does to the score.".to_owned()];
        }
        let changed = self.movements(&others, judged, Shift::Changed);
        lines.extend((!changed.is_empty()).then(|| format!("It changes how the game plays: {}.", text::list(changed))));
        let (before, after) = (standing(base), standing(self));
        lines.push(if before == after {
            format!("The scenario is {after} with it and without.")
        } else {
            format!("The scenario is {after} with it, and {before} without.")
        });
        format!("{}:\n  {}", self.variant, lines.join("\n  "))
    }
}
