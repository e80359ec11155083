//! How figures move with a number.

use fuego_batch::stats::Estimate;
use maud::{Markup, html};

use super::{Axis, BAND, COLOURS, FAINT, INK, LINE, Scale, WIDTH, frame, px, wrap};

/// Curves differ in their dashes as well as their colours.
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const FOOT: f64 = 230.0;

pub struct Curve {
    pub label: String,
    pub points: Vec<(f64, Estimate)>,
}

pub fn curves(curves: &[Curve], across: &str, axis: &Axis) -> Markup {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let least_step = if points().all(|(x, _)| x.fract() == 0.0) { 1.0 } else { 0.01 };
    let xs = Scale::new(points().map(|&(x, _)| x), least_step, [52.0, WIDTH - 20.0]);
    let ys = Scale::along(axis, points().flat_map(|(_, estimate)| [estimate.low, estimate.high]), [FOOT, 30.0]);
    let mut foot = FOOT + 42.0;
    let keys = Vec::from_iter(curves.iter().map(|curve| {
        let (lines, top) = (if curves.len() > 1 { wrap(&curve.label, LINE - 10) } else { Vec::new() }, foot + 14.0);
        foot += 16.0 * lines.len() as f64;
        (lines, top)
    }));
    let body = html! {
        text x="6" y="16" { (axis.title) }
        @if let Some([low, high]) = axis.band {
            rect x="42" y=(ys.at(high)) width=(WIDTH - 52.0) height=(px(ys.at(low) - ys.at(high))) fill=(BAND) {}
        }
        @for (y, label) in ys.ticks() {
            line x1="42" x2=(WIDTH - 10.0) y1=(y) y2=(y) stroke=(FAINT) {}
            text x="36" y=(y + 4.0) text-anchor="end" { (label) }
        }
        @if let Some(mark) = axis.mark {
            line x1="42" x2=(WIDTH - 10.0) y1=(ys.at(mark)) y2=(ys.at(mark)) stroke=(INK) {}
        }
        @for (x, label) in xs.ticks() {
            text x=(x) y=(FOOT + 17.0) text-anchor="middle" { (label) }
        }
        text x=(WIDTH / 2.0) y=(FOOT + 35.0) text-anchor="middle" { (across) }
        @for (number, (curve, (lines, top))) in curves.iter().zip(&keys).enumerate() {
            @let (colour, dashes) = (COLOURS[number % COLOURS.len()], DASHES[number % DASHES.len()]);
            @let path = String::from_iter(curve.points.iter().map(|(x, y)| format!("{},{} ", xs.at(*x), ys.at(y.value))));
            polyline points=(path) fill="none" stroke=(colour) stroke-width="2" stroke-dasharray=(dashes) {}
            @for (x, estimate) in &curve.points {
                line x1=(xs.at(*x)) x2=(xs.at(*x)) y1=(ys.at(estimate.low)) y2=(ys.at(estimate.high)) stroke=(colour) {}
                circle cx=(xs.at(*x)) cy=(ys.at(estimate.value)) r="3" fill=(colour) {}
            }
            @if !lines.is_empty() {
                line x1="10" x2="44" y1=(top - 4.0) y2=(top - 4.0) stroke=(colour) stroke-width="2.5" stroke-dasharray=(dashes) {}
            }
            @for (row, line) in lines.iter().enumerate() {
                text x="52" y=(top + 16.0 * row as f64) { (line) }
            }
        }
    };
    frame(foot + 6.0, &format!("{} by {across}", axis.title), body)
}
