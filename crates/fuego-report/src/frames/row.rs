//! One row of a result table, read where it lies.

use fuego_analysis::Description;
use fuego_batch::stats::Estimate;
use polars::prelude::{AnyValue, Column, DataFrame};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) frame: &'a DataFrame,
    pub(super) index: usize,
}

impl<'a> Row<'a> {
    fn column(self, name: &str) -> Option<&'a Column> {
        self.frame.columns().iter().find(|column| column.name().as_str() == name)
    }

    fn cell(self, column: &Column) -> Value {
        match column.get(self.index).unwrap_or(AnyValue::Null) {
            AnyValue::Int64(whole) => json!(whole),
            AnyValue::Float64(fraction) => json!(fraction),
            other => json!(other.get_str()),
        }
    }

    pub fn to_json(self) -> Value {
        self.frame.columns().iter().map(|column| (column.name().as_str(), self.cell(column))).collect()
    }

    pub(crate) fn column_names(self) -> impl Iterator<Item = &'a str> {
        self.frame.columns().iter().map(|column| column.name().as_str())
    }

    /// It is null if there is no such column.
    pub(crate) fn get(self, column: &str) -> Value {
        self.column(column).map_or(Value::Null, |column| self.cell(column))
    }

    pub(crate) fn optional_text(self, column: &str) -> Option<&'a str> {
        self.column(column)?.try_str()?.get(self.index)
    }

    pub(crate) fn text(self, column: &str) -> &'a str {
        self.optional_text(column).unwrap_or_default()
    }

    pub(crate) fn number(self, column: &str) -> f64 {
        self.get(column).as_f64().unwrap_or_default()
    }

    /// Whatever is in a column, in words.
    pub(crate) fn shown(self, column: &str) -> String {
        self.optional_text(column).map_or_else(|| self.get(column).to_string(), str::to_owned)
    }

    pub(crate) fn estimate(self, [value, low, high]: [&str; 3]) -> Estimate {
        Estimate { value: self.number(value), low: self.number(low), high: self.number(high) }
    }

    pub(crate) fn score(self) -> Estimate {
        self.estimate(["score", "score_low", "score_high"])
    }

    pub(crate) fn is_of(self, described: &Description) -> bool {
        self.text("variant") == described.variant
            && self.text("players") == described.players
            && self.optional_text("case") == described.case.as_deref()
    }
}
