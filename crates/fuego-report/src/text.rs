//! Numbers and tables for the terminal.

use comfy_table::{CellAlignment, Table, presets};
pub use fuego_analysis::words::{list, percent};
use fuego_batch::stats::Estimate;
pub use fuego_scenario::spelling::{amount, printable, several};

/// A number with its thousands apart.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Such as `1 game` or `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    amount(count(number), noun)
}

/// The decimal places that an interval supports, if it reaches this many units either way.
fn places_for(margin: f64) -> usize {
    let most = if margin > 0.0 { 10 } else { 2 };
    (0..most).take_while(|&place| margin < 2.0 / 10f64.powi(place)).count()
}

/// The same, for a percentage.
pub fn places(estimate: &Estimate) -> usize {
    places_for(100.0 * estimate.margin())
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

/// A number with its sign. One that would round to nothing gets one more digit, and then if it still does, no sign.
fn signed(number: f64, places: usize) -> String {
    let written = [places, places + 1].map(|places| format!("{number:+.places$}"));
    let has_size = |text: &String| text.contains(|digit| ('1'..='9').contains(&digit));
    written.into_iter().find(has_size).unwrap_or_else(|| format!("{:.places$}", 0.0))
}

/// A difference and its interval. An interval that reaches as far as `useless` says nothing, so it is not given.
fn change_in_parts(estimate: &Estimate, useless: f64) -> [String; 2] {
    let places = places_for(estimate.margin());
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|each| signed(each, places));
    [value, if estimate.margin() < useless { format!("({low} to {high})") } else { "(too few games)".to_owned() }]
}

/// A difference in a rate, in points, such as `-6.1 (-7.5 to -4.7)`.
pub fn change(estimate: &Estimate) -> String {
    change_in_parts(&estimate.times(100.0), 100.0).join(" ")
}

/// The same in any other unit, for something that was `base` before.
pub fn change_from(base: f64, estimate: &Estimate) -> String {
    change_in_parts(estimate, base.max(base + estimate.value).max(1.0)).join(" ")
}

/// A difference in a rate, such as `-6.1 points (-7.5 to -4.7)`.
pub fn points(estimate: &Estimate) -> String {
    let [value, interval] = change_in_parts(&estimate.times(100.0), 100.0);
    format!("{} {interval}", amount(value, "point"))
}

/// The size of a difference in a rate, such as `6 points`.
pub fn whole_points(difference: f64) -> String {
    amount(format!("{:.0}", 100.0 * difference), "point")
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
        assert_eq!(estimate(&fuego_batch::stats::wilson(1.0, 1_000_000)), "100.0000% (99.9996-100.0000%)");
    }

    #[test]
    fn a_difference_keeps_its_sign_and_its_grammar() {
        let around = |value: f64, margin| Estimate { value, low: value - margin, high: value + margin };
        assert_eq!(points(&around(-0.0029, 0.05)), "-0.3 points (-5 to +5)");
        assert_eq!(points(&around(0.01, 0.03)), "+1 point (-2 to +4)");
        assert_eq!(change(&around(0.0001, 0.05)), "0 (-5 to +5)");
        assert_eq!(change_from(40.0, &around(4.0, 885.0)), "+4 (too few games)");
        assert_eq!([0.012, 0.02].map(whole_points), ["1 point", "2 points"]);
    }
}
