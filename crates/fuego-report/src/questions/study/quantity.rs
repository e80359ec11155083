//! The figures of a study, as they are written.

use fuego_analysis::study::{Piece, Quantity, Unit};
use fuego_batch::stats::Estimate;

use crate::text;

pub(super) fn in_table(quantity: &Quantity) -> String {
    match (quantity.unit, quantity.estimate) {
        (_, None) => "not measurable".to_owned(),
        (Unit::Rate, Some(rate)) => text::estimate(&rate),
        (Unit::Difference, Some(points)) => text::change(&points),
        (Unit::Ratio, Some(Estimate { value, low, high })) => {
            format!("{value:.1} ({low:.1} to {high:.1})").replace("-0.0", "0.0")
        }
        (Unit::Mean, Some(mean)) => format!("{:.2}", mean.value),
    }
}

pub(super) fn in_prose(quantity: &Quantity) -> String {
    match (quantity.unit, quantity.estimate) {
        (Unit::Difference, Some(points)) if points.low > 0.0 => text::points(&points).replace('+', ""),
        (Unit::Difference, Some(points)) => text::points(&points),
        _ => in_table(quantity),
    }
}

pub(super) fn prose(pieces: &[Piece]) -> String {
    let written = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Figure(quantity) => in_prose(quantity),
    };
    pieces.iter().map(written).collect()
}
