//! What each variant changed, as forest plots.

use maud::{Markup, html};

use super::scores::{has_lineups, judged, label};
use super::{MOST_ROWS, left_out};
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::plot::{Axis, Tree, forest};
use crate::text;

fn plot(saved: &Saved, rows: &[Row], title: String) -> Markup {
    let scale = if ["length", "losses"].contains(&rows[0].text("metric")) { 1.0 } else { 100.0 };
    let several_sides = rows.iter().any(|row| row.text("side") != rows[0].text("side"));
    let tree = |row: &Row| {
        let change = row.estimate(["difference", "low", "high"]);
        let name = row.optional_text("change").map_or_else(|| label(*row, has_lineups(saved)), str::to_owned);
        let players = if row.get("change").is_string() && has_lineups(saved) {
            format!(", {}", row.text("players"))
        } else {
            String::new()
        };
        let in_words =
            if scale == 1.0 { text::change_from(row.number("base"), &change) } else { text::change(&change) };
        let side = if several_sides { format!(": {}", row.text("side")) } else { String::new() };
        Tree {
            label: name + &players + &side,
            estimate: change.times(scale),
            note: format!("{in_words} {}", row.text("verdict")),
            colour: usize::from(row.text("verdict") == "changed"),
        }
    };
    let tolerance = Some(scale * rows[0].number("tolerance"))
        .filter(|_| rows.iter().all(|row| row.get("tolerance") == rows[0].get("tolerance")));
    let axis = Axis { title, mark: Some(0.0), band: tolerance.map(|tolerance| [-tolerance, tolerance]) };
    let mut trees = Vec::from_iter(rows.iter().take(MOST_ROWS).map(tree));
    if rows[0].get("change").is_string() {
        trees.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
    }
    html! { (forest(&trees, &axis)) (left_out(rows.len(), "differences")) }
}

pub(super) fn differences(saved: &Saved) -> Markup {
    let of_metric = |metric: &str, cause: &str| {
        Vec::from_iter(
            saved.rows("differences").filter(|row| row.text("metric") == metric && row.text("cause") == cause),
        )
    };
    let mut scores = of_metric("score", "all");
    if scores.is_empty() {
        return html! {};
    }
    let (is_worth, is_suite) = (scores[0].get("change").is_string(), scores[0].get("case").is_string());
    if !is_worth {
        // Of two scores that add up to 100%, one says it all.
        let pick = |pair: &[Row<'_>]| {
            usize::from(pair.last().is_some_and(|row| row.text("side") == judged(saved)) && !is_suite)
        };
        scores = scores.chunks(2).map(|pair| pair[pick(pair) % pair.len()]).collect();
    }
    let others = [
        ("draws", "all", "Draws, in points"),
        ("time_outs", "all", "Games that ran out of time, in points"),
        ("length", "all", "Initiatives in a game"),
        ("losses", "all", "Stands lost in a game"),
        ("losses", "fire", "Stands lost to fire in a game, by both sides"),
    ];
    let others = Vec::from_iter(
        others
            .into_iter()
            .map(|(metric, cause, title)| (of_metric(metric, cause), title))
            .filter(|(rows, _)| !rows.is_empty()),
    );
    let has_moved = others.iter().any(|(rows, _)| rows.iter().any(|row| row.text("verdict") == "changed"));
    html! {
        h2 #differences { "What changes" }
        p.aside { "Each is the variant less its base, over the same dice. A change inside the shaded band is too small to matter." }
        @if is_suite { (plot(saved, &scores, "Points of score".to_owned())) } @else {
            @for side in distinct(scores.iter().map(|row| row.text("side"))) {
                (plot(saved, &Vec::from_iter(scores.iter().copied().filter(|row| row.text("side") == side)), format!("Points of score for {side}")))
            }
        }
        @if !others.is_empty() {
            details open[has_moved && scores.len() < 4] {
                summary { "Draws, length and losses" @if has_moved { ", some of which changed" } }
                @for (rows, title) in &others { (plot(saved, rows, (*title).to_owned())) }
            }
        }
    }
}
