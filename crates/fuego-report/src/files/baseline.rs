//! The file of a suite's recorded results, which is TOML and is meant to be kept under version control.

use std::fs;
use std::path::{Path, PathBuf};

use fuego_analysis::check::Baseline;
use fuego_scenario::Problem;

use super::draft::{Draft, WriteError, save_file};
use super::folder::Folder;

const HEADING: &str = "# Recorded by `fuego check --bless`. Each `summary` is for reading. Checks use the `stretches`, whose lines\n\
# are the totals of consecutive games, in the order of `columns`, and the `luck` that the dice gave in each.\n";

/// There is none if there is no such file.
pub fn read(path: &Path) -> Result<Option<Baseline>, Problem> {
    if !path.exists() {
        return Ok(None);
    }
    let unreadable = |cause: String| Problem::new(format!("cannot read {}: {cause}", path.display()));
    let text = fuego_scenario::read_saved(path)?;
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| unreadable(error.to_string()))?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(newer) if newer > Baseline::FORMAT.into() => Err(unreadable(format!(
            "it is in format {newer}, and this version of Fuego reads format {}",
            Baseline::FORMAT
        ))),
        _ => toml::from_str(&text).map(Some).map_err(|error| unreadable(error.to_string())),
    }
}

/// Replaces the file in one step. A different baseline that was there is first copied into `keep_in`,
/// and its new path is returned.
pub fn write(baseline: &Baseline, path: &Path, keep_in: &Folder) -> Result<Option<PathBuf>, WriteError> {
    let text = format!("{HEADING}{}", toml::to_string_pretty(baseline).expect("it holds only text and small numbers"));
    let earlier = fs::read(path).ok().filter(|earlier| earlier != text.as_bytes());
    let mut copies = (1..).map(|number| keep_in.path.join(format!("earlier-{number}.baseline.toml")));
    let copy = earlier.as_ref().and_then(|_| copies.find(|copy| !copy.exists()));
    for (path, bytes) in copy.as_deref().zip(earlier.as_deref()).into_iter().chain([(path, text.as_bytes())]) {
        save_file(path, bytes)?;
    }
    Ok(copy)
}

/// Fails now if the file could not be written later.
pub fn try_writing(path: &Path) -> Result<(), WriteError> {
    Draft::new(path.to_owned()).map(drop)
}
