//! The error budget, and the alternatives that it comes from.

use maud::{Markup, html};

use super::scores::{fair_axis, judged};
use super::table;
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::plot::{Axis, Tree, forest};
use crate::text;

/// Rows that each have a `difference`, under some label.
pub(super) fn shifts<'r>(
    rows: impl Iterator<Item = Row<'r>> + Clone,
    label: impl Fn(Row) -> String,
    title: &str,
) -> Markup {
    let tree = |row: Row| {
        let shift = row.estimate(["difference", "low", "high"]);
        let colour = if shift.leaves_out_zero() { 1 } else { 5 };
        Tree { label: label(row), estimate: shift.times(100.0), note: text::change(&shift), colour }
    };
    html! {
        @for side in distinct(rows.clone().map(|row| row.text("side"))) {
            @let axis = Axis { title: format!("{title} {side}"), mark: Some(0.0), band: None };
            (forest(&Vec::from_iter(rows.clone().filter(|row| row.text("side") == side).map(tree)), &axis))
        }
    }
}

pub(super) fn audit(saved: &Saved) -> Markup {
    if saved.rows("error_budget").next().is_none() {
        return html! {};
    }
    let allowance = |row: Row| {
        let (score, source) = (row.estimate(["score", "low", "high"]), row.text("source"));
        let label = match source {
            "dice" => "The luck of the dice",
            "players" => "Other sound players",
            "spacing" => "The spacing of spots",
            "rulings" => "Other readings of assumed rules",
            _ => "All together",
        };
        Tree {
            label: label.to_owned(),
            estimate: score.times(100.0),
            note: text::interval(&score),
            colour: usize::from(source != "all"),
        }
    };
    let sides = distinct(
        [judged(saved)]
            .into_iter()
            .chain(saved.rows("rulings").chain(saved.rows("alternatives")).map(|row| row.text("side"))),
    );
    let readings = distinct(
        saved.rows("rulings").map(|row| ["rule", "change", "about"].map(|column| row.text(column).to_owned())),
    );
    html! {
        h2 #budget { "How far the score could move" }
        p.aside { "More games would narrow only the first line. A verdict holds if the last is wholly inside the band, or wholly outside it." }
        @for side in sides {
            @let trees = saved.rows("error_budget").filter(|row| row.text("side") == side).map(allowance);
            (forest(&Vec::from_iter(trees), &fair_axis(saved, side, side == judged(saved))))
        }
        @if !readings.is_empty() {
            h3 { "If your club reads a rule otherwise" }
            (shifts(saved.rows("rulings"), |row| format!("{}: {}", row.text("rule"), row.text("change").trim_start_matches("rules.").replace('=', " = ")), "Points of score for"))
            (table(&["Rule", "The other reading", "What the setting means"], readings))
        }
        @if saved.rows("alternatives").next().is_some() {
            h3 { "With other players, and closer spots" }
            (shifts(saved.rows("alternatives"), |row| row.text("change").to_owned(), "Points of score for"))
        }
    }
}
