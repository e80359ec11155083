//! How far a result depends on who is playing.

use fuego_analysis::Summary;
use fuego_analysis::run::{Disagreement, Tilt};
use fuego_batch::Rate;

use crate::text;

/// The first row of each headline pair: the first side's, and the ambusher's where roles are diced.
fn leading_rows(run: &Summary) -> Vec<&Rate> {
    run.headlines().step_by(2).collect()
}

/// The result under each pairing, and its spread. `None` for a single line-up.
pub(crate) fn spread(runs: &[Summary]) -> Option<String> {
    let first = runs.first().filter(|_| runs.len() > 1)?;
    let parties: Vec<&str> = leading_rows(first).iter().map(|rate| first.name(rate.party)).collect();
    let scores: Vec<String> = parties.iter().map(|party| format!(">score of {party}")).collect();
    let headings: Vec<&str> =
        ["players"].into_iter().chain(scores.iter().map(String::as_str)).chain(["verdict"]).collect();
    let row = |run: &Summary| {
        let scores = leading_rows(run).into_iter().map(|rate| text::estimate(&rate.score));
        [run.players.clone()].into_iter().chain(scores).chain([run.verdict.name().to_owned()]).collect::<Vec<_>>()
    };
    let range = |(column, party): (usize, &&str)| {
        let scores = runs.iter().map(|run| leading_rows(run)[column].score.value);
        let (low, high) = (scores.clone().fold(1.0, f64::min), scores.fold(0.0, f64::max));
        let [from, to] = [low, high].map(|score| text::percent(score, 0));
        format!(
            "The score of {party} runs from {from} to {to} over the pairings, a spread of {}.",
            text::whole_points(high - low)
        )
    };
    let ranges: Vec<String> = parties.iter().enumerate().map(range).collect();
    Some(format!("By players:\n{}\n\n{}", text::table(&headings, runs.iter().map(row)), ranges.join("\n")))
}

pub(crate) fn disagreement(found: &Disagreement, runs: &[Summary]) -> String {
    let [one, other] = found.runs.map(|(run, tilt)| {
        let tilt = match tilt {
            Tilt::Fair => "fair",
            Tilt::TooHigh => "too high",
            Tilt::TooLow => "too low",
        };
        format!("{tilt} with {}", runs[run].players)
    });
    format!("the verdict depends on the players: the score of {} is {one}, but {other}", runs[0].name(found.party))
}
