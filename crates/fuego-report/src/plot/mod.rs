//! Plots as SVG, narrow enough to read on a phone. Each stands alone, so it serves in HTML and in Markdown alike.

mod curves;
mod forest;
mod heat;
mod histogram;

use maud::{Markup, html};

pub use curves::{Curve, curves};
pub use forest::{Tree, forest};
pub use heat::heat;
pub use histogram::histogram;

/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. The first two are the sides'.
pub const COLOURS: [&str; 7] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const INK: &str = "#222";
const FAINT: &str = "#ddd";
const BAND: &str = "#e9e9dc";
const WIDTH: f64 = 420.0;
/// The characters of a label that fit across a plot.
const LINE: usize = 62;

/// What the figures of a plot are measured along.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub title: String,
    /// Where there is no effect, or a fair score.
    pub mark: Option<f64>,
    /// What counts as fair, or as the same.
    pub band: Option<[f64; 2]>,
}

/// To a tenth of a unit of the drawing.
fn px(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// Lays a range of figures, widened to round numbers, along a stretch of the drawing.
struct Scale {
    low: f64,
    high: f64,
    step: f64,
    ends: [f64; 2],
}

impl Scale {
    fn new(values: impl IntoIterator<Item = f64>, least_step: f64, ends: [f64; 2]) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) =
            finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let rough = ((high - low) / 6.0).max(least_step);
        let unit = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|&times| times * unit >= rough).unwrap_or(10.0) * unit;
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, ends }
    }

    fn along(axis: &Axis, values: impl IntoIterator<Item = f64>, ends: [f64; 2]) -> Self {
        Self::new(values.into_iter().chain(axis.mark).chain(axis.band.into_iter().flatten()), 0.01, ends)
    }

    fn at(&self, value: f64) -> f64 {
        px(self.ends[0] + (self.ends[1] - self.ends[0]) * (value - self.low) / (self.high - self.low))
    }

    /// Each with its place and its label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> + '_ {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let values = (0..=((self.high - self.low) / self.step).round() as u32)
            .map(|tick| self.low + f64::from(tick) * self.step);
        values.map(move |value| (self.at(value), format!("{:.places$}", if value.abs() < 1e-9 { 0.0 } else { value })))
    }
}

/// A text in lines of at most so many characters, broken at a space or a semicolon if one is near.
fn wrap(text: &str, most: usize) -> Vec<String> {
    let (mut rest, mut lines) = (Vec::from_iter(text.chars()), Vec::new());
    while rest.len() > most {
        let gap = rest[..most].iter().rposition(|character| " ;,".contains(*character)).filter(|&gap| gap > most / 3);
        lines.push(String::from_iter(rest.drain(..gap.map_or(most, |gap| gap + 1))));
    }
    lines.push(String::from_iter(rest));
    lines
}

/// It has its own white ground, so that it shows on a dark page too.
fn frame(height: f64, description: &str, body: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="plot" viewBox={ "0 0 " (WIDTH) " " (px(height)) } width=(px(1.3 * WIDTH))
            role="img" aria-label=(description) font-family="system-ui, sans-serif" font-size="12" fill=(INK) {
            rect width=(WIDTH) height=(px(height)) fill="#fff" {}
            (body)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_covers_its_figures_in_round_steps() {
        let labels =
            |values: [f64; 2]| Vec::from_iter(Scale::new(values, 0.01, [0.0, 1.0]).ticks().map(|(_, label)| label));
        assert_eq!(labels([-13.2, 3.0]), ["-15", "-10", "-5", "0", "5"]);
        assert_eq!(labels([0.11, 0.38]), ["0.10", "0.15", "0.20", "0.25", "0.30", "0.35", "0.40"]);
        assert_eq!(labels([f64::NAN, 0.0]), ["0.00", "0.01"]);
    }

    #[test]
    fn wrapping_loses_nothing() {
        let text = "side.red.morale=green;side.blue.morale=veteran;áéíóúáéíóúáéíóúáéíóúáéíóúáéíóú";
        assert!(wrap(text, 25).concat() == text && wrap(text, 25).iter().all(|line| line.chars().count() <= 25));
    }
}
