//! The results of a command as they are saved, which is all that a report is made from.

use std::fs::File;
use std::path::Path;

use fuego_analysis::Description;
use fuego_analysis::replay::SampleGame;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replacement::{Replacement, files_of};
use crate::format::{FORMAT, MANIFEST, REPORT_DATA};
use crate::frames::{Row, Table, parquet};

/// What a report shows besides the tables. It is saved as `report.json`, since a later version could not play the
/// same games again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportData {
    pub format: u32,
    pub title: String,
    pub conclusion: String,
    pub warnings: Vec<String>,
    /// What repeats the run.
    pub command: String,
    #[serde(rename = "portraits")]
    pub descriptions: Vec<Description>,
    #[serde(rename = "films")]
    pub sample_games: Vec<SampleGame>,
}

pub struct Saved {
    /// `run.json`
    pub manifest: Value,
    pub tables: Vec<Table>,
    pub data: ReportData,
}

/// The different values among some, in the order that they first come.
pub(crate) fn distinct<T: Ord + Clone>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}

impl Saved {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let _turn = Replacement::begin(folder).map_err(|error| error.to_string())?;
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
        let (manifest, mut tables, mut data) = (json(MANIFEST)?, Vec::new(), ReportData::default());
        for name in files_of(&manifest) {
            match name.strip_suffix(".parquet") {
                Some("games") => {}
                Some(table) => {
                    let frame = File::open(folder.join(name))
                        .and_then(parquet::read)
                        .map_err(|cause| unreadable(name, &cause))?;
                    tables.push(Table { name: table.to_owned(), frame });
                }
                None if name == REPORT_DATA => {
                    data = serde_json::from_value(json(name)?).map_err(|cause| unreadable(name, &cause))?
                }
                None => {}
            }
        }
        if tables.iter().all(|table| table.name != "win_rates") {
            return Err(unreadable(MANIFEST, &"it lists no win_rates.parquet"));
        }
        Ok(Self { manifest, tables, data })
    }

    /// Some text in `run.json`.
    pub(crate) fn noted(&self, key: &str) -> &str {
        self.manifest[key].as_str().unwrap_or_default()
    }

    pub(crate) fn rows(&self, table: &str) -> impl Iterator<Item = Row<'_>> + Clone + use<'_> {
        self.tables.iter().find(|each| each.name == table).into_iter().flat_map(Table::rows)
    }

    pub(crate) fn rows_of(&self, table: &str, described: &Description) -> Vec<Row<'_>> {
        self.rows(table).filter(|row| row.is_of(described)).collect()
    }
}
