//! The results of a command as they are saved, which is all that a report is made from.

use std::fs::File;
use std::path::Path;

use fuego_batch::stats::Estimate;
use serde_json::{Map, Value};

use crate::exhibits::{Exhibits, Portrait};
use crate::folder::{EXHIBITS, MANIFEST};
use crate::handover::{Handover, files_of};
use crate::{FORMAT, parquet};

pub struct Saved {
    /// `run.json`
    pub manifest: Value,
    /// The rows of each table, by its name.
    pub tables: Map<String, Value>,
    pub exhibits: Exhibits,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a>(pub &'a Value);

impl<'a> Row<'a> {
    pub fn text(self, column: &str) -> &'a str {
        self.0[column].as_str().unwrap_or_default()
    }

    pub fn number(self, column: &str) -> f64 {
        self.0[column].as_f64().unwrap_or_default()
    }

    /// Whatever is in a column, in words.
    pub fn shown(self, column: &str) -> String {
        self.0[column].as_str().map_or_else(|| self.0[column].to_string(), str::to_owned)
    }

    pub fn estimate(self, [value, low, high]: [&str; 3]) -> Estimate {
        Estimate { value: self.number(value), low: self.number(low), high: self.number(high) }
    }

    pub fn score(self) -> Estimate {
        self.estimate(["score", "score_low", "score_high"])
    }

    pub fn is_of(self, portrait: &Portrait) -> bool {
        self.0["case"].as_str() == portrait.case.as_deref()
            && self.text("variant") == portrait.variant
            && self.text("players") == portrait.players
    }
}

/// The different values among some, in the order that they first come.
pub(crate) fn distinct<T: Ord + Clone>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}

impl Saved {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let _turn = Handover::begin(folder).map_err(|error| error.to_string())?;
        let unreadable =
            |name: &str, cause: &dyn std::fmt::Display| format!("cannot read {}: {cause}", folder.join(name).display());
        let json = |name: &str| -> Result<Value, String> {
            let text = fuego_scenario::read_saved(&folder.join(name)).map_err(|problem| problem.summary())?;
            let json: Value = serde_json::from_str(&text).map_err(|cause| unreadable(name, &cause))?;
            match json["format"].as_u64() {
                Some(format) if format <= FORMAT.into() => Ok(json),
                _ => Err(unreadable(
                    name,
                    &format!("this version of Fuego reads format {FORMAT}, not {}", json["format"]),
                )),
            }
        };
        let (manifest, mut tables, mut exhibits) = (json(MANIFEST)?, Map::new(), Exhibits::default());
        for name in files_of(&manifest) {
            match name.strip_suffix(".parquet") {
                Some("games") => {}
                Some(table) => {
                    let rows = File::open(folder.join(name))
                        .and_then(parquet::read)
                        .map_err(|cause| unreadable(name, &cause))?;
                    tables.insert(table.to_owned(), rows);
                }
                None if name == EXHIBITS => {
                    exhibits = serde_json::from_value(json(name)?).map_err(|cause| unreadable(name, &cause))?
                }
                None => {}
            }
        }
        if !tables.contains_key("win_rates") {
            return Err(unreadable(MANIFEST, &"it lists no win_rates.parquet"));
        }
        Ok(Self { manifest, tables, exhibits })
    }

    pub(crate) fn rows(&self, table: &str) -> impl Iterator<Item = Row<'_>> + Clone + use<'_> {
        self.tables.get(table).and_then(Value::as_array).into_iter().flatten().map(Row)
    }

    pub(crate) fn rows_of(&self, table: &str, portrait: &Portrait) -> Vec<Row<'_>> {
        self.rows(table).filter(|row| row.is_of(portrait)).collect()
    }
}
