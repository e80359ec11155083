//! A result table. Its Parquet, its CSV and its JSON all come from one frame, so they agree.

use fuego_analysis::Source;
use polars::prelude::{Column, DataFrame, Float64Chunked, Int64Chunked, IntoColumn, NewChunkedArray, StringChunked};
use serde_json::Value;

use super::Row;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// Each column is of text, 64-bit whole numbers or 64-bit fractions, and may have nulls.
    pub frame: DataFrame,
}

/// Builds a table one column at a time, each from the same rows.
pub(crate) struct Builder<'r, R> {
    name: &'static str,
    pub rows: &'r [R],
    columns: Vec<Column>,
}

// These are not generic, so that polars is compiled once for all the columns.
fn text_column(name: &str, values: &mut dyn Iterator<Item = Option<&str>>) -> Column {
    StringChunked::from_iter_options(name.into(), values).into_column()
}

fn whole_column(name: &str, values: &mut dyn Iterator<Item = Option<i64>>) -> Column {
    Int64Chunked::from_iter_options(name.into(), values).into_column()
}

fn fraction_column(name: &str, values: &mut dyn Iterator<Item = Option<f64>>) -> Column {
    Float64Chunked::from_iter_options(name.into(), values).into_column()
}

impl<'r, R> Builder<'r, R> {
    pub fn new(name: &'static str, rows: &'r [R]) -> Self {
        Self { name, rows, columns: Vec::new() }
    }

    /// Some names come from a user's file, such as a key that is varied. One that is taken gets a number.
    fn push(&mut self, column: Column) {
        let name = column.name().to_string();
        let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}.{number}")));
        let free = names.find(|name| self.columns.iter().all(|earlier| earlier.name() != name)).unwrap_or_default();
        self.columns.push(column.with_name(free.into()));
    }

    pub fn text(self, name: &str, value: impl Fn(&'r R) -> &'r str) -> Self {
        self.optional_text(name, |row| Some(value(row)))
    }

    pub fn optional_text(mut self, name: &str, value: impl Fn(&'r R) -> Option<&'r str>) -> Self {
        self.push(text_column(name, &mut self.rows.iter().map(value)));
        self
    }

    pub fn whole<T: TryInto<i64>>(self, name: &str, value: impl Fn(&R) -> T) -> Self {
        self.optional_whole(name, |row| Some(value(row)))
    }

    pub fn optional_whole<T: TryInto<i64>>(mut self, name: &str, value: impl Fn(&R) -> Option<T>) -> Self {
        self.push(whole_column(name, &mut self.rows.iter().map(|row| value(row)?.try_into().ok())));
        self
    }

    pub fn fraction(self, name: &str, value: impl Fn(&R) -> f64) -> Self {
        self.optional_fraction(name, |row| Some(value(row)))
    }

    pub fn optional_fraction(mut self, name: &str, value: impl Fn(&R) -> Option<f64>) -> Self {
        self.push(fraction_column(name, &mut self.rows.iter().map(value)));
        self
    }

    /// Adds a column for each of some labels, of the type that its value has. Every row has the same labels.
    pub fn labels(self, like: &[(String, Value)], of: impl Fn(&'r R) -> &'r [(String, Value)]) -> Self {
        like.iter().enumerate().fold(self, |mut table, (index, (name, like))| {
            let values = table.rows.iter().map(|row| &of(row)[index].1);
            table.push(match like {
                _ if like.is_i64() => whole_column(name, &mut values.map(Value::as_i64)),
                Value::Number(_) => fraction_column(name, &mut values.map(Value::as_f64)),
                _ => text_column(name, &mut values.map(Value::as_str)),
            });
            table
        })
    }

    pub fn done(self) -> Table {
        let frame = DataFrame::new(self.rows.len(), self.columns).expect("no two columns have one name");
        Table { name: self.name.to_owned(), frame }
    }
}

impl Table {
    /// Adds a column that has the same text in every row.
    fn mark(&mut self, name: &str, text: &str) {
        let column = text_column(name, &mut std::iter::repeat_n(Some(text), self.frame.height()));
        self.frame.with_column(column).expect("it has the height of the frame");
    }

    pub(crate) fn mark_partial(&mut self) {
        self.mark("status", "partial");
    }

    /// The seed is text, as no column of numbers holds every seed exactly.
    pub(crate) fn mark_source(&mut self, Source { seed, settings }: &Source) {
        self.mark("seed", &seed.to_string());
        self.mark("settings", settings);
    }

    /// The bytes of its file with this ending, which is `csv` or `parquet`.
    pub fn to_file(&self, ending: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        match ending {
            "csv" => super::csv::write(&mut bytes, &self.frame, true).ok()?,
            "parquet" => super::parquet::write(&mut bytes, &self.frame).ok()?,
            _ => return None,
        }
        Some(bytes)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.frame.height()).map(|index| Row { frame: &self.frame, index })
    }
}
