//! Writes sheets as CSV for spreadsheets.

use std::fs::File;
use std::io;

use crate::Sheet;
use crate::sheet::Values;

/// Puts `'` before whatever a spreadsheet would take for a formula. Where the separator is `;`, one starts a cell too.
fn inert(text: &str) -> String {
    let part =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    text.split_inclusive([';', '\n', '\t']).map(part).collect()
}

pub(crate) struct Writer(csv::Writer<File>);

impl Writer {
    /// Starts a file with the columns of this sheet, and none of its rows.
    pub fn new(file: File, like: &Sheet) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(like.columns.iter().map(|(name, _)| inert(name)))?;
        writer.flush().map(|()| Self(writer))
    }

    pub fn write(&mut self, sheet: &Sheet) -> io::Result<()> {
        for row in 0..sheet.height {
            let cell = |(_, values): &(String, Values)| match values {
                Values::Text(texts) => texts[row].as_deref().map(inert),
                Values::Whole(numbers) => numbers[row].map(|number| number.to_string()),
                Values::Fraction(numbers) => {
                    numbers[row].filter(|number| number.is_finite()).map(|number| number.to_string())
                }
            };
            self.0.write_record(sheet.columns.iter().map(|column| cell(column).unwrap_or_default()))?;
        }
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_could_be_a_formula_is_marked() {
        let texts = ["=1+1", " @SUM(A1)", "a=1;-2", "a=1;b=-2", "regular-army"];
        assert_eq!(texts.map(super::inert), ["'=1+1", "' @SUM(A1)", "a=1;'-2", "a=1;b=-2", "regular-army"]);
    }
}
