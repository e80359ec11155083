//! The reasons for a tilt, and how the games go.

use fuego_analysis::map::Map;
use maud::{Markup, html};

use super::audit::shifts;
use super::scores::{fair_axis, judged};
use super::{overlays, table};
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::plot::{Axis, Curve, Tree, curves, forest};
use crate::text;

fn plans(saved: &Saved) -> Markup {
    html! {
        h2 #plans { "Which openings work" }
        p.aside { "An opening is where a side's first moves go. The players choose them, so a good score may come from the position that invited one." }
        @for (number, side) in distinct(saved.rows("plans").map(|row| row.text("side"))).into_iter().enumerate() {
            @let tree = |row: Row| {
                let label = format!("{} ({} of games)", row.text("plan"), text::percent(row.number("share"), 0));
                Tree { label, estimate: row.score().times(100.0), note: text::estimate(&row.score()), colour: number }
            };
            (forest(&Vec::from_iter(saved.rows("plans").filter(|row| row.text("side") == side).map(tree)), &fair_axis(saved, side, side == judged(saved))))
        }
    }
}

fn chances(saved: &Saved) -> Markup {
    html! {
        h2 #chances { "How early games are decided" }
        p.aside { "The line is the middle game, and each bar holds half of the games. The sooner the bars open out, the sooner games are decided." }
        @for side in distinct(saved.rows("chances").map(|row| row.text("side"))).into_iter().step_by(2) {
            @let point = |row: Row| (row.number("initiative"), row.estimate(["median", "low", "high"]).times(100.0));
            @let curve = Curve { label: side.to_owned(), points: saved.rows("chances").filter(|row| row.text("side") == side).map(point).collect() };
            (curves(&[curve], "Initiative", &Axis { title: format!("The chance of a win for {side}, %"), mark: Some(50.0), band: None }))
        }
    }
}

pub(super) fn explain(saved: &Saved, map: Option<&Map>) -> Markup {
    let objectives = Vec::from_iter(saved.rows("features").filter(|row| !row.get("held_at_end").is_null()));
    let objective = |row: &Row| {
        let rates = ["reached", "taken", "retaken", "held_at_end"].map(|rate| text::percent(row.number(rate), 0));
        [row.shown("feature"), row.shown("side")]
            .into_iter()
            .chain(rates)
            .chain([format!("{:.1}", row.number("stands_lost"))])
    };
    html! {
        @if saved.rows("reasons").next().is_some() {
            h2 #reasons { "Why" }
            p.aside { "Each cause was taken away alone, and fresh games were played. The effects overlap, so they do not add up." }
            (shifts(saved.rows("reasons"), |row| format!("{}. {}", row.shown("rank"), row.text("text")), "Without it, points of score for"))
        }
        @if let Some(map) = map { (overlays::tracks(saved, map)) }
        @if !objectives.is_empty() {
            h2 #objectives { "How objectives change hands" }
            @if let Some(map) = map { div.pair { (overlays::holders(&objectives, map)) div {} } }
            (table(&["Objective", "Side", ">Reached", ">Taken", ">Retaken", ">Held at the end", ">Stands lost"], objectives.iter().map(objective)))
        }
        @if saved.rows("plans").next().is_some() { (plans(saved)) (chances(saved)) }
    }
}
