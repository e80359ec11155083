//! How the games are spread over a whole number.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{FAINT, Scale, WIDTH, frame, px};

const MOST_BARS: i64 = 60;
const FOOT: f64 = 130.0;

/// `counts` has the games for each number, and `colour` is given the number.
pub fn histogram(counts: &[(i64, f64)], across: &str, colour: impl Fn(i64) -> &'static str) -> Markup {
    let numbers = || counts.iter().map(|&(number, _)| number);
    let step = (numbers().max().unwrap_or(0) - numbers().min().unwrap_or(0)) / MOST_BARS + 1;
    let (games, mut bars) = (counts.iter().map(|&(_, count)| count).sum::<f64>().max(1.0), BTreeMap::<i64, f64>::new());
    counts
        .iter()
        .for_each(|&(number, count)| *bars.entry(number.div_euclid(step) * step).or_default() += 100.0 * count / games);
    let span = |start: i64| [start as f64 - 0.5, (start + step) as f64 - 0.5];
    let xs =
        Scale::new(bars.keys().flat_map(|&start| [start as f64, (start + step - 1) as f64]), 1.0, [62.0, WIDTH - 34.0]);
    let ys =
        Scale::new(bars.values().copied().chain([0.0]), bars.values().copied().fold(0.1, f64::max) / 3.0, [FOOT, 12.0]);
    let body = html! {
        @for (y, label) in ys.ticks() {
            line x1="42" x2=(WIDTH - 10.0) y1=(y) y2=(y) stroke=(FAINT) {}
            text x="38" y=(y + 4.0) text-anchor="end" { (label) "%" }
        }
        @for (&start, &share) in &bars {
            @let [left, right] = span(start).map(|end| xs.at(end));
            @let width = (0.88 * (right - left)).min(36.0);
            rect x=(px((left + right - width) / 2.0)) y=(ys.at(share)) width=(px(width)) height=(px(FOOT - ys.at(share))) fill=(colour(start)) {}
        }
        @for (x, label) in xs.ticks() {
            text x=(x) y=(FOOT + 16.0) text-anchor="middle" { (label) }
        }
        text x=(WIDTH / 2.0) y=(FOOT + 34.0) text-anchor="middle" { (across) }
    };
    frame(FOOT + 42.0, &format!("The share of games by {across}"), body)
}
