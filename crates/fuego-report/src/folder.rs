//! The folder that results go in. Files get their names only once all are complete, and the results
//! of other inputs are moved aside, never overwritten.

use std::fs::{self, File};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::draft::{DRAFT, Draft, WriteError, failure};
use crate::handover::Handover;
use crate::{GamesFile, Sheet, csv, journal, parquet};

pub(crate) const MANIFEST: &str = "run.json";
pub const EXHIBITS: &str = "report.json";
pub const REPORT: &str = "report.html";

pub struct Folder {
    pub path: PathBuf,
    /// Each table is written as CSV too.
    pub with_csv: bool,
}

impl Folder {
    /// Makes the folder and tries it, so that a run does not fail after its games are played.
    pub fn open(path: PathBuf) -> Result<Self, WriteError> {
        fs::create_dir_all(&path).map_err(failure(&path))?;
        Handover::begin(&path)?;
        let folder = Self { path, with_csv: false };
        folder.draft(MANIFEST)?;
        Ok(folder)
    }

    /// The files whose names start this way.
    pub fn files(&self, prefix: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut files = Vec::from_iter(
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|entry| entry.path()),
        );
        files.sort();
        files
    }

    /// Removes those of them that no run is using.
    pub fn sweep(&self, prefix: &str) {
        for path in self.files(prefix) {
            if File::open(&path).is_ok_and(|file| journal::claim(&file)) {
                _ = fs::remove_file(path);
            }
        }
    }

    /// Removes the half-written files of runs that were killed.
    pub fn sweep_drafts(&self) {
        self.sweep(DRAFT);
    }

    pub(crate) fn draft(&self, name: &str) -> Result<Draft, WriteError> {
        Draft::new(self.path.join(name))
    }

    /// Writes a run whose manifest has its `inputs` hash, with some further files by name. Says where any earlier results were moved to.
    pub fn save(
        &self,
        sheets: &[Sheet],
        games: Option<GamesFile>,
        texts: &[(String, String)],
        mut manifest: Value,
    ) -> Result<Option<PathBuf>, WriteError> {
        let mut drafts = games.map(GamesFile::finish).transpose()?.unwrap_or_default();
        for sheet in sheets {
            let draft = self.draft(&format!("{}.parquet", sheet.name))?;
            draft.with(|file| {
                let mut writer = parquet::Writer::new(file, sheet)?;
                writer.write(sheet)?;
                writer.finish()
            })?;
            drafts.push(draft);
            if self.with_csv {
                let draft = self.draft(&format!("{}.csv", sheet.name))?;
                draft.with(|file| csv::Writer::new(file, sheet)?.write(sheet))?;
                drafts.push(draft);
            }
        }
        for (name, text) in texts {
            drafts.push(Draft::holding(self.path.join(name), text.as_bytes())?);
        }
        manifest["files"] = json!(Vec::from_iter(drafts.iter().filter_map(|draft| draft.path.file_name()?.to_str())));
        drafts.push(Draft::holding(self.path.join(MANIFEST), format!("{manifest:#}\n").as_bytes())?);
        Handover::begin(&self.path)?.put(drafts)
    }
}
