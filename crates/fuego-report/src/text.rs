//! Numbers and tables for the terminal.

use comfy_table::{CellAlignment, Table, presets};
pub use fuego_analysis::words::{list, percent};
use fuego_batch::stats::Estimate;
pub use fuego_scenario::spelling::several;

/// A number with its thousands apart.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The decimal places of a percentage that an interval supports.
pub fn places(estimate: &Estimate) -> usize {
    [0.02, 0.002].into_iter().filter(|&limit| estimate.margin() < limit).count()
}

/// Such as `48.9-51.2%`.
pub fn interval(estimate: &Estimate) -> String {
    let places = places(estimate);
    format!("{:.places$}-{}", 100.0 * estimate.low, percent(estimate.high, places))
}

/// Such as `50.1% (48.9-51.2%)`.
pub fn estimate(estimate: &Estimate) -> String {
    format!("{} ({})", percent(estimate.value, places(estimate)), interval(estimate))
}

/// A difference, such as `-6.1 (-7.5 to -4.7)`, times a scale and to the digits that its interval supports.
pub fn change(estimate: &Estimate, scale: f64) -> String {
    let places = [2.0, 0.2].into_iter().filter(|&limit| scale * estimate.margin() < limit).count();
    // Adding zero turns a rounded -0 into 0.
    let unit = 10f64.powi(places as i32);
    let [value, low, high] =
        [estimate.value, estimate.low, estimate.high].map(|each| (each * scale * unit).round() / unit + 0.0);
    format!("{value:+.places$} ({low:+.places$} to {high:+.places$})")
}

/// A difference in a rate, such as `-6.1 points (-7.5 to -4.7)`.
pub fn points(estimate: &Estimate) -> String {
    change(estimate, 100.0).replacen(" (", " points (", 1)
}

/// A table with no borders. A heading that starts with `>` is of a column set to the right.
pub fn table<R: IntoIterator<Item = String>>(headings: &[&str], rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table.add_rows(rows.into_iter().map(Vec::from_iter));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A clause as a sentence. A side's name keeps its own case.
pub fn sentence(clause: &str, sides: &[String; 2]) -> String {
    let mut letters = clause.chars();
    match letters.next().filter(|_| !sides.iter().any(|side| clause.starts_with(side))) {
        Some(first) => format!("{}{}.", first.to_uppercase(), letters.as_str()),
        None => format!("{clause}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_follow_the_width_of_the_interval() {
        let around = |margin| estimate(&Estimate { value: 0.51234, low: 0.51234 - margin, high: 0.51234 + margin });
        assert_eq!(around(0.05), "51% (46-56%)");
        assert_eq!(around(0.01), "51.2% (50.2-52.2%)");
        assert_eq!(around(0.001), "51.23% (51.13-51.33%)");
        assert_eq!(count(1_234_567), "1,234,567");
    }
}
