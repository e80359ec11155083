//! What a variant changed: as a table, and in a sentence. Each function takes the variant's run.

use fuego_analysis::{Comparison, Measurability, Summary};
use fuego_batch::{Difference, ENOUGH_GAMES, Measure, Metric, Shift, Test, Verdict};
use fuego_core::battle::Party;

use crate::text;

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

fn verdict_of(run: &Summary) -> &'static str {
    let is_close = run.verdict == Verdict::Undecided && run.headlines().all(|rate| rate.results.unfinished == 0);
    if is_close { "too close to call" } else { run.verdict.name() }
}

fn owner(run: &Summary, measure: Measure) -> &str {
    measure.party.map_or("all", |party| run.name(party))
}

pub(crate) fn difference_table(run: &Summary, differences: &[Difference], judged: Party) -> String {
    let row = |difference: &Difference| {
        let (Difference { measure, test, .. }, [base, variant]) = (difference, levels(difference));
        let [metric, side, verdict] = [measure.name(), owner(run, *measure), test.verdict.name()].map(str::to_owned);
        let change = match measure.metric.is_rate() {
            true => text::change(&test.estimate),
            false => text::change_from(difference.base, &test.estimate),
        };
        [metric, side, base, variant, change, verdict]
    };
    text::table(
        &["metric", "side", ">base", ">variant", ">difference (interval)", "verdict"],
        shown(differences, judged).map(row),
    )
}

/// The measures with a verdict, such as `losses of red from 5.1 to 2.0`.
pub(crate) fn movements(run: &Summary, differences: &[Difference], judged: Party, verdict: Shift) -> Vec<String> {
    let movement = |difference: &Difference| {
        let ([base, variant], measure) = (levels(difference), difference.measure);
        let owner = measure.party.map_or(String::new(), |party| format!(" of {}", run.name(party)));
        format!("{}{owner} from {base} to {variant}", measure.name())
    };
    shown(differences, judged).filter(|difference| difference.test.verdict == verdict).map(movement).collect()
}

fn score_in_words(run: &Summary, difference: &Difference) -> String {
    let (Test { estimate, band, verdict, .. }, [base, variant]) = (difference.test, levels(difference));
    let (whose, points) = (owner(run, difference.measure), text::points(&estimate));
    let tolerance = text::amount((1000.0 * band[1]).round() / 10.0, "point");
    let moves = format!(
        "{} the score of {whose} from {base} to {variant}: {points}",
        if estimate.value > 0.0 { "raises" } else { "lowers" }
    );
    match verdict {
        Shift::Changed => format!("It {moves}."),
        Shift::Same | Shift::NotTriggered => {
            format!("It moves the score of {whose} by under {tolerance}, too little to matter: {points}.")
        }
        Shift::Undecided if difference.test.is_real() => {
            format!("It {moves}. That is real, but may be under the {tolerance} that would matter.")
        }
        Shift::Undecided => {
            format!("Its effect on the score of {whose} is {points}, which needs more games to tell from none.")
        }
    }
}

pub(crate) fn differences_in_words(base: &Summary, run: &Summary, found: &Comparison, judged: Party) -> String {
    let too_few = format!("a verdict needs at least {ENOUGH_GAMES} games.");
    let why_not = match found.measurability {
        Measurability::NotTriggered => {
            Some("it never came into play, and every game went as before. Try it on a scenario that uses it.")
        }
        Measurability::Copy => Some("this is the base over again, so every difference is exactly 0."),
        Measurability::TooFewGames => Some(&too_few[..]),
        Measurability::TooManyUnfinished | Measurability::Measured => None,
    };
    if let Some(why_not) = why_not {
        return format!("{}: {why_not}", run.variant);
    }
    let (scores, others): (Vec<Difference>, Vec<Difference>) =
        found.differences.iter().partition(|each| each.measure.metric == Metric::Score);
    let is_headline = |score: &&Difference| {
        score.measure.party == Some(judged) || run.headlines().any(|rate| Some(rate.party) == score.measure.party)
    };
    let mut lines = Vec::from_iter(shown(&scores, judged).filter(is_headline).map(|score| score_in_words(run, score)));
    if found.measurability == Measurability::TooManyUnfinished {
        lines = vec!["Too many games are unfinished to say what it does to the score.".to_owned()];
    }
    let changed = movements(run, &others, judged, Shift::Changed);
    lines.extend((!changed.is_empty()).then(|| format!("It changes how the game plays: {}.", text::list(changed))));
    let (before, after) = (verdict_of(base), verdict_of(run));
    lines.push(if before == after {
        format!("The scenario is {after} with it and without.")
    } else {
        format!("The scenario is {after} with it, and {before} without.")
    });
    format!("{}:\n  {}", run.variant, lines.join("\n  "))
}
