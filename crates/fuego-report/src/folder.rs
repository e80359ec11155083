//! The folder that results go in. Files get their names only once all are complete, and the results
//! of other inputs are moved aside, never overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::parquet::Writer;
use crate::{GamesFile, Sheet, journal};

const DRAFT: &str = ".unfinished-";
pub(crate) const MANIFEST: &str = "run.json";
pub const EXHIBITS: &str = "report.json";
pub const REPORT: &str = "report.html";

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> WriteError {
    |cause| WriteError::new(path, cause)
}

/// A file that does not have its name yet, and vanishes if it never gets it.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: PathBuf) -> Result<Self, WriteError> {
        // Unlike the default for a temporary file, this is as readable as any other that the user makes.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = tempfile::Builder::new().prefix(DRAFT).make_in(folder, create).map_err(failure(&path))?;
        // The lock tells it from the draft of a run that was killed.
        journal::claim(file.as_file());
        Ok(Self { file, path })
    }

    fn holding(path: PathBuf, bytes: &[u8]) -> Result<Self, WriteError> {
        let draft = Self::new(path)?;
        draft.with(|mut file| file.write_all(bytes)).map(|()| draft)
    }

    pub fn name(self) -> Result<(), WriteError> {
        self.file.persist(&self.path).map(drop).map_err(|error| failure(&self.path)(error.error))
    }

    pub fn failure(&self, cause: io::Error) -> WriteError {
        failure(&self.path)(cause)
    }

    pub fn with<T>(&self, write: impl FnOnce(File) -> io::Result<T>) -> Result<T, WriteError> {
        self.file.as_file().try_clone().and_then(write).map_err(failure(&self.path))
    }
}

/// Writes a file whole, or not at all.
pub fn save_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    match path.exists() && !path.is_file() {
        // A pipe or a device cannot be replaced.
        true => fs::write(path, bytes).map_err(failure(path)),
        false => Draft::holding(path.to_owned(), bytes)?.name(),
    }
}

pub struct Folder {
    pub path: PathBuf,
}

impl Folder {
    /// Makes the folder and tries it, so that a run does not fail after its games are played.
    pub fn open(path: PathBuf) -> Result<Self, WriteError> {
        fs::create_dir_all(&path).map_err(failure(&path))?;
        let folder = Self { path };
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
        let mut drafts = Vec::from_iter(games.map(GamesFile::finish).transpose()?);
        for sheet in sheets {
            let draft = self.draft(&format!("{}.parquet", sheet.name))?;
            draft.with(|file| {
                let mut writer = Writer::new(file, sheet)?;
                writer.write(sheet)?;
                writer.finish()
            })?;
            drafts.push(draft);
        }
        for (name, text) in texts {
            drafts.push(Draft::holding(self.path.join(name), text.as_bytes())?);
        }
        manifest["files"] = json!(Vec::from_iter(drafts.iter().filter_map(|draft| draft.path.file_name()?.to_str())));
        drafts.push(Draft::holding(self.path.join(MANIFEST), format!("{manifest:#}\n").as_bytes())?);
        let moved = self.move_aside(&manifest)?;
        drafts.into_iter().try_for_each(Draft::name)?;
        Ok(moved)
    }

    fn move_aside(&self, manifest: &Value) -> Result<Option<PathBuf>, WriteError> {
        let Ok(text) = fs::read(self.path.join(MANIFEST)) else { return Ok(None) };
        let earlier: Value = serde_json::from_slice(&text).unwrap_or_default();
        let is_same = |key: &str| earlier[key] == manifest[key];
        let is_outgrown = earlier["partial"] == true && manifest["partial"].is_null();
        if is_same("inputs") && is_same("files") && (is_same("checksum") || is_outgrown) {
            return Ok(None);
        }
        let free = (1..)
            .map(|number| self.path.join(format!("earlier-{number}")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        fs::create_dir(&free).map_err(failure(&free))?;
        let listed = [&earlier, manifest]
            .into_iter()
            .filter_map(|each| each["files"].as_array())
            .flatten()
            .filter_map(Value::as_str);
        for name in listed.chain([MANIFEST]).filter_map(|name| Path::new(name).file_name()) {
            if self.path.join(name).is_file() {
                fs::rename(self.path.join(name), free.join(name)).map_err(failure(&free))?;
            }
        }
        Ok(Some(free))
    }
}
