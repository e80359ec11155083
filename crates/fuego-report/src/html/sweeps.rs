//! How the score moves over the keys of `--vary`: a curve for a number, and a heat map for a grid.

use maud::{Markup, html};

use super::scores::{fair_axis, has_lineups, judged, judged_rows, keys};
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::plot::{Curve, Tree, curves, forest, heat};
use crate::text;

const MOST_PLOTS: usize = 12;
const MOST_CURVES: usize = 5;

fn plot(saved: &Saved, rows: &[Row], down: Option<&str>, across: &str) -> Markup {
    let axis = fair_axis(saved, judged(saved), true);
    let value = |row: &Row, key: Option<&str>| key.map_or(String::new(), |key| row.shown(key));
    let [lines, columns] = [down, Some(across)].map(|key| distinct(rows.iter().map(|row| value(row, key))));
    let curve = |line: &String| {
        let own = rows.iter().filter(|row| value(row, down) == *line);
        let mut points = Vec::from_iter(own.map(|row| (row.number(across), row.score().times(100.0))));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Curve { label: format!("{} = {line}", down.unwrap_or_default()), points }
    };
    let tree = |row: &Row| Tree {
        label: row.shown(across),
        estimate: row.score().times(100.0),
        note: text::estimate(&row.score()),
        colour: 0,
    };
    let is_number = rows.iter().all(|row| row.get(across).is_number());
    html! {
        @if let Some(down) = down {
            @let title = crate::plot::Axis { title: format!("Score of {}, %", judged(saved)), ..axis.clone() };
            // The last key varies fastest.
            (heat([&lines, &columns], [down, across], &title, |line, column| Some(100.0 * rows.get(line * columns.len() + column)?.number("score"))))
        }
        @if is_number && lines.len() <= MOST_CURVES {
            (curves(&Vec::from_iter(lines.iter().map(curve)), across, &axis))
        } @else if down.is_none() {
            (forest(&Vec::from_iter(rows.iter().take(super::MOST_ROWS).map(tree)), &axis))
        }
    }
}

pub(super) fn sweep(saved: &Saved) -> Markup {
    let (mut keys, rows) = (keys(saved), judged_rows(saved, "win_rates"));
    let (Some(across), down) = (keys.pop(), keys.pop()) else { return html! {} };
    let heading = |row: &Row| {
        let settings = keys.iter().map(|key| format!("{key} = {}", row.shown(key)));
        Vec::from_iter(settings.chain(has_lineups(saved).then(|| row.text("players").to_owned()))).join(", ")
    };
    let panels = Vec::from_iter(rows.chunk_by(|a, b| heading(a) == heading(b)));
    html! {
        @for panel in panels.iter().take(MOST_PLOTS) {
            @if panels.len() > 1 { h3 { (heading(&panel[0])) } }
            (plot(saved, panel, down, across))
        }
        @if panels.len() > MOST_PLOTS { p.aside { "The rest are in win_rates.parquet." } }
    }
}
