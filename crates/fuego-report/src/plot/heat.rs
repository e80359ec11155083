//! A grid of figures, blue above the mark and orange below it.

use maud::{Markup, html};

use super::{Axis, COLOURS, LINE, WIDTH, frame, px, wrap};

/// About the width of a character.
const LETTER: f64 = 6.4;

/// `titles` says what the rows are, and then the columns. `value` is given a row and a column.
pub fn heat(
    [rows, columns]: [&[String]; 2],
    titles: [&str; 2],
    axis: &Axis,
    value: impl Fn(usize, usize) -> Option<f64>,
) -> Markup {
    let longest =
        |labels: &[String]| labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) as f64 * LETTER;
    let left = (longest(rows) + 12.0).min(170.0);
    let width = ((WIDTH - left - 6.0) / columns.len() as f64).min(80.0);
    let height = (600.0 / rows.len() as f64).min(30.0);
    let is_upright = longest(columns) > width - 4.0;
    let top = 26.0 + if is_upright { longest(columns).min(170.0) + 4.0 } else { 14.0 };
    // Where labels would overlap, only some are written.
    let [every_row, every_column] = [height, width].map(|room| (13.0 / room).ceil() as usize);
    let cells = Vec::from_iter((0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| (row, column))));
    let mark = axis.mark.unwrap_or(0.0);
    let reach = cells
        .iter()
        .filter_map(|&(row, column)| value(row, column))
        .fold(10.0, |most, each| (each - mark).abs().max(most));
    let foot = top + height * rows.len() as f64;
    let outline = if axis.band.is_some() { " Outlined cells are in the fair band." } else { "" };
    let key = wrap(
        &format!("Rows: {}. Columns: {}. Orange is over {mark:.0} and blue under.{outline}", titles[0], titles[1]),
        LINE,
    );
    let body = html! {
        text x="6" y="16" { (axis.title) }
        @for (column, label) in columns.iter().enumerate().step_by(every_column) {
            @let x = px(left + width * (column as f64 + 0.5));
            @if is_upright {
                text transform={ "translate(" (x + 4.0) " " (px(top - 4.0)) ") rotate(-90)" } { (label) }
            } @else {
                text x=(x) y=(px(top - 5.0)) text-anchor="middle" { (label) }
            }
        }
        @for (row, label) in rows.iter().enumerate().step_by(every_row) {
            text x=(px(left - 6.0)) y=(px(top + height * (row as f64 + 0.5) + 4.0)) text-anchor="end" { (label) }
        }
        @for &(row, column) in &cells {
            @if let Some(value) = value(row, column) {
                @let (x, y) = (left + width * column as f64, top + height * row as f64);
                @let is_fair = axis.band.is_some_and(|[low, high]| (low..=high).contains(&value));
                rect x=(px(x + 0.05 * width)) y=(px(y + 0.05 * height)) width=(px(0.9 * width)) height=(px(0.9 * height))
                    fill=(COLOURS[usize::from(value < mark)]) fill-opacity={ (format!("{:.2}", 0.7 * (value - mark).abs() / reach)) }
                    stroke=[is_fair.then_some("#222")] {}
                @if width >= 20.0 && height >= 14.0 {
                    text x=(px(x + width / 2.0)) y=(px(y + height / 2.0 + 4.0)) text-anchor="middle" { (format!("{value:.0}")) }
                }
            }
        }
        @for (number, line) in key.iter().enumerate() {
            text x="6" y=(px(foot + 18.0 + 14.0 * number as f64)) { (line) }
        }
    };
    frame(foot + 14.0 * key.len() as f64 + 12.0, &axis.title, body)
}
