//! How far a result depends on who is playing.

use fuego_batch::{Rate, Verdict};

use crate::{Run, text};

/// The first row of each headline pair: the first side's, and the ambusher's where roles are diced.
fn leading_rows<'a>(run: &'a Run) -> Vec<&'a Rate> {
    run.headlines().step_by(2).collect()
}

/// The result under each pairing, and its spread. `None` for a single line-up.
pub fn spread(runs: &[Run]) -> Option<String> {
    let first = runs.first().filter(|_| runs.len() > 1)?;
    let parties: Vec<&str> = leading_rows(first).iter().map(|rate| first.name(rate.party)).collect();
    let scores: Vec<String> = parties.iter().map(|party| format!(">score of {party}")).collect();
    let headings: Vec<&str> =
        ["players"].into_iter().chain(scores.iter().map(String::as_str)).chain(["verdict"]).collect();
    let row = |run: &Run| {
        let scores = leading_rows(run).into_iter().map(|rate| text::estimate(&rate.score));
        [run.players()].into_iter().chain(scores).chain([run.verdict().name().to_owned()]).collect::<Vec<_>>()
    };
    let range = |(column, party): (usize, &&str)| {
        let scores = runs.iter().map(|run| leading_rows(run)[column].score.value);
        let (low, high) = (scores.clone().fold(1.0, f64::min), scores.fold(0.0, f64::max));
        let [from, to] = [low, high].map(|score| text::percent(score, 0));
        format!(
            "The score of {party} runs from {from} to {to} over the pairings, a spread of {:.0} points.",
            100.0 * (high - low)
        )
    };
    let ranges: Vec<String> = parties.iter().enumerate().map(range).collect();
    Some(format!("By players:\n{}\n\n{}", text::table(&headings, runs.iter().map(row)), ranges.join("\n")))
}

/// A warning if two pairings reach opposite verdicts on some score.
pub fn flip(runs: &[Run]) -> Option<String> {
    let first = runs.first()?;
    (0..leading_rows(first).len()).find_map(|column| {
        let finding = |run: &Run| {
            let rate = leading_rows(run)[column];
            match rate.verdict {
                Verdict::Undecided => None,
                Verdict::Fair | Verdict::Drawish => Some("fair"),
                Verdict::Unbalanced if rate.score.value > rate.target => Some("too high"),
                Verdict::Unbalanced => Some("too low"),
            }
        };
        let mut decided = runs.iter().filter_map(|run| Some((finding(run)?, run.players())));
        let (one, its_players) = decided.next()?;
        let (other, their_players) = decided.find(|(other, _)| *other != one)?;
        let party = first.name(leading_rows(first)[column].party);
        Some(format!("the verdict depends on the players: the score of {party} is {one} with {its_players}, but {other} with {their_players}"))
    })
}
