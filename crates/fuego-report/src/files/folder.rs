//! The folder that results go in. Files get their names only once all are complete, and the results
//! of other inputs are moved aside, never overwritten.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::draft::{DRAFT, Draft, WriteError, claim, failure};
use super::replacement::{Replacement, manifest_in};
use crate::format::MANIFEST;
use crate::frames::{Table, csv, parquet};

/// What a folder holds whose names start this way, in order.
pub(super) fn files_in(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|entry| entry.path()),
    );
    files.sort();
    files
}

pub struct Folder {
    pub path: PathBuf,
    /// Each table is written as CSV too.
    pub with_csv: bool,
}

impl Folder {
    /// Makes the folder and tries it, so that a run does not fail after its games are played.
    pub fn open(path: PathBuf) -> Result<Self, WriteError> {
        fs::create_dir_all(&path).map_err(failure(&path))?;
        Replacement::begin(&path)?;
        let folder = Self { path, with_csv: false };
        folder.draft(MANIFEST)?;
        Ok(folder)
    }

    /// The version of Fuego that played the results that are here, if there are any.
    pub fn version(&self) -> Option<String> {
        manifest_in(&self.path)["version"].as_str().map(str::to_owned)
    }

    /// Removes the files whose names start this way, unless a run is using them.
    pub(super) fn remove_unused(&self, prefix: &str) {
        for path in files_in(&self.path, prefix) {
            if File::open(&path).is_ok_and(|file| claim(&file)) {
                _ = fs::remove_file(path);
            }
        }
    }

    /// Removes the half-written files of runs that were killed.
    pub(super) fn remove_drafts(&self) {
        self.remove_unused(DRAFT);
    }

    pub(crate) fn draft(&self, name: &str) -> Result<Draft, WriteError> {
        Draft::new(self.path.join(name))
    }

    /// Writes a result: some files that are already drafted, the tables, some texts by name, and last `run.json`.
    /// Says where any earlier results were moved to.
    pub(crate) fn save(
        &self,
        mut drafts: Vec<Draft>,
        tables: &[Table],
        texts: &[(String, String)],
        mut manifest: Value,
    ) -> Result<Option<PathBuf>, WriteError> {
        for Table { name, frame } in tables {
            let draft = self.draft(&format!("{name}.parquet"))?;
            draft.with(|file| parquet::write(file, frame))?;
            drafts.push(draft);
            if self.with_csv {
                let draft = self.draft(&format!("{name}.csv"))?;
                draft.with(|file| csv::write(file, frame, true))?;
                drafts.push(draft);
            }
        }
        for (name, text) in texts {
            drafts.push(Draft::holding(self.path.join(name), text.as_bytes())?);
        }
        manifest["files"] = json!(Vec::from_iter(drafts.iter().filter_map(|draft| draft.path.file_name()?.to_str())));
        drafts.push(Draft::holding(self.path.join(MANIFEST), format!("{manifest:#}\n").as_bytes())?);
        Replacement::begin(&self.path)?.put(drafts)
    }
}
