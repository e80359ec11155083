//! Writes frames as CSV for spreadsheets.

use std::io;

use polars::prelude::{Column, CsvWriter, DataFrame, IntoColumn, SerWriter};

/// Puts `'` before whatever a spreadsheet would take for a formula. Where the separator is `;`, one starts a cell too.
fn inert(text: &str) -> String {
    let part =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    text.split_inclusive([';', '\n', '\t']).map(part).collect()
}

fn inert_column(column: &Column) -> Column {
    let values = column.str().map_or_else(
        |_| column.clone(),
        |texts| texts.apply_into_string_amortized(|text, cell| *cell += &inert(text)).into_column(),
    );
    values.with_name(inert(column.name()).into())
}

/// Adds the rows of a frame to a file, after its headings if they are wanted.
pub(crate) fn write(file: impl io::Write, frame: &DataFrame, with_headings: bool) -> io::Result<()> {
    let frame = DataFrame::new(frame.height(), frame.columns().iter().map(inert_column).collect());
    let mut writer = CsvWriter::new(file).include_header(with_headings).with_float_scientific(Some(false)).n_threads(1);
    frame.and_then(|mut frame| writer.finish(&mut frame)).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_could_be_a_formula_is_marked() {
        let texts = ["=1+1", " @SUM(A1)", "a=1;-2", "a=1;b=-2", "regular-army"];
        assert_eq!(texts.map(super::inert), ["'=1+1", "' @SUM(A1)", "a=1;'-2", "a=1;b=-2", "regular-army"]);
    }
}
